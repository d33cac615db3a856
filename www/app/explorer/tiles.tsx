// Live pictures of rules. One thread plays all that are in sight, and the others rest.
import { useEffect, useRef } from "preact/hooks";
import { drawPicture } from "../picture.ts";
import { prefersStillness } from "../state/media.ts";
import { showError } from "../state/messages.ts";
import { look } from "../state/settings.ts";
import type { TileSource } from "./explorer.ts";
import { startThread } from "./threads.ts";

const FRAME_MS = 80;
/** Under reduced motion a tile is a still of this frame. */
const STILL_FRAME = 40;
/** Starting one takes longer than playing it, and the first pictures should not wait for the last. */
const MOST_STARTED_AT_ONCE = 4;

interface Shown {
  id: number;
  source: TileSource;
  isInSight: boolean;
  /** The look of its picture, once it has one. */
  look?: unknown;
}

const shown = new Map<HTMLCanvasElement, Shown>();
const gone: number[] = [];
let [lastId, isPlaying] = [0, false];

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries)
    Object.assign(shown.get(target as HTMLCanvasElement) ?? {}, { isInSight: isIntersecting });
});

async function playWhileShown() {
  const thread = startThread();
  isPlaying = true;
  try {
    while (shown.size > 0) {
      const [started, isStill, colours] = [performance.now(), prefersStillness.peek(), look.peek()];
      let starting = 0;
      const due = [...shown].filter(
        ([, tile]) =>
          tile.isInSight && (tile.look ? !isStill || tile.look !== colours : starting++ < MOST_STARTED_AT_ONCE),
      );
      const wanted = due.map(([, { id, source, look }]) =>
        look ? { id, frames: isStill ? 0 : 1 } : { id, frames: isStill ? STILL_FRAME : 0, source },
      );
      const pictures = due.length > 0 ? await thread.ask("play", wanted, gone.splice(0), colours) : [];
      // It rests for at least as long as it has worked, and there are no frames in a hidden tab.
      const spent = performance.now() - started;
      await new Promise(requestAnimationFrame);
      due.forEach(([canvas, tile], index) => {
        tile.look = colours;
        if (pictures[index] && shown.get(canvas) === tile) drawPicture(canvas, pictures[index]);
      });
      await new Promise((resolve) => setTimeout(resolve, starting > 0 ? 0 : Math.max(FRAME_MS - spent, spent)));
    }
  } finally {
    isPlaying = false;
    thread.end();
  }
}

export function LiveTile({ world, specimen }: TileSource) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const [canvas, id] = [ref.current as HTMLCanvasElement, ++lastId];
    shown.set(canvas, { id, source: { world, specimen }, isInSight: false });
    watcher.observe(canvas);
    if (!isPlaying) playWhileShown().catch(showError);
    return () => {
      watcher.unobserve(canvas);
      shown.delete(canvas);
      gone.push(id);
    };
  }, [world.rule, world.percent, specimen]);
  return <canvas ref={ref} class="tile" width={1} height={1} />;
}
