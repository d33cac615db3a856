// Rules as moving pictures: the visitor's own, and the presets.
import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Status } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { setRule } from "../actions/rules.ts";
import { useLoaded } from "../controls/hooks.ts";
import { LiveTile } from "../explorer/tiles.tsx";
import { isWorld, openWorld } from "../explorer/worlds.ts";
import { driver, now, useStatus } from "../state/board.ts";
import { attempt, showNotice } from "../state/messages.ts";
import { type NamedWorld, namedRules } from "../storage/named-rules.ts";
import { shelfChanges } from "../storage/tab.ts";
import { OwnRules } from "./own-rules.tsx";

type Listed = NamedWorld & { about?: string };

/** Someone who has opened a pattern is not asked, but may have meant to run that. */
function isOpenedPattern({ population, name, storage: { provenance } }: Status) {
  const isOurs = isWorld(provenance.board) || name === actions.welcome.label;
  return population > 0n && provenance.ownership !== "own" && !isOurs;
}

async function open({ name, rule, percent, about = rule }: Listed) {
  const hadCells = isOpenedPattern(now()) && !now().practice;
  await openWorld({ rule, percent }, name);
  const { board } = now().storage.provenance;
  const takeEarlierCells = async () => {
    driver.playing = false;
    // Playing it has been a step of its own.
    while (now().storage.provenance.board === board && now().canUndo) await driver.run({ type: "undo" });
    await setRule(rule);
  };
  if (hadCells) showNotice("It has its own start.", { label: "Use my cells", run: takeEarlierCells });
  else showNotice(about);
}

/** For a board with someone's work on it. */
function Choice({ world, done }: { world: Listed; done(): void }) {
  const first = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    first.current?.focus({ preventScroll: true });
    first.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);
  const choosing = (action: () => unknown) => () => {
    (first.current?.parentElement?.previousElementSibling as HTMLElement | null)?.focus();
    done();
    attempt(action);
  };
  return (
    <fieldset class="choice" aria-label={`Use ${world.name}`}>
      <button ref={first} type="button" class="outlined" onClick={choosing(() => setRule(world.rule))}>
        With my cells
      </button>
      <button type="button" class="outlined" onClick={choosing(() => open(world))}>
        With its own start
      </button>
    </fieldset>
  );
}

export function Presets() {
  const spelling = useStatus(({ rule }) => rule.spelling);
  const presets = useLoaded(() => driver.ask({ type: "presets" }), []);
  const kept = useLoaded(() => namedRules().catch(() => []), [shelfChanges.value]);
  const worlds: Listed[] = presets && kept ? [...kept, ...presets] : [];
  const asked = useSignal<Listed>();
  const choose = (world: Listed) => {
    const { storage, population, practice } = now();
    const isUntouched = !practice && (storage.provenance.ownership !== "own" || population === 0n);
    asked.value = isUntouched || asked.value === world ? undefined : world;
    if (isUntouched) attempt(() => open(world));
  };
  return (
    <>
      <div id="named-rules" class="tiles">
        {worlds.map((world) => (
          <Fragment key={`${world.name} ${world.rule} ${world.percent}`}>
            <button
              type="button"
              title={world.about ?? world.rule}
              aria-pressed={asked.value ? asked.value === world : world.rule === spelling}
              onClick={() => choose(world)}
            >
              <LiveTile world={{ rule: world.rule, percent: world.percent }} />
              {world.name}
            </button>
            {asked.value === world && <Choice world={world} done={() => (asked.value = undefined)} />}
          </Fragment>
        ))}
      </div>
      <OwnRules spelling={spelling} />
    </>
  );
}
