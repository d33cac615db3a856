// The rule explorer's work, away from the page and the board.
import { nearbyRules, RuleCard, RuleTile, surprise } from "../../../pkg/lifelab.js";
import { attempt, type Look, type World } from "../../board/protocol.ts";
import { serve } from "../../board/serving.ts";

export interface TileSource {
  world: World;
  /** The cells to start from, in the stored form. */
  specimen?: Uint8Array;
}

const tiles = new Map<number, RuleTile>();
let card: RuleCard | undefined;

const EXPLORING = {
  surprise,
  nearbyRules,

  /** A tile that cannot be shown has no picture, and does not spoil the others. */
  play(wanted: { id: number; frames: number; source?: TileSource }[], gone: number[], look: Look) {
    for (const id of gone) {
      tiles.get(id)?.free();
      tiles.delete(id);
    }
    const play = ({ id, frames, source }: (typeof wanted)[number]) => {
      if (source) tiles.set(id, new RuleTile(source.world, source.specimen));
      return tiles.get(id)?.play(frames, look);
    };
    return wanted.map((tile) => attempt(() => play(tile)).value);
  },

  fillCard(specimen: Uint8Array, milliseconds: number, look: Look) {
    card ??= new RuleCard(specimen);
    return card.fill(milliseconds, look);
  },
};

export type Exploring = typeof EXPLORING;

serve(EXPLORING);
