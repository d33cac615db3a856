// The population plot, and the slider under it that goes back in time.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { PlotStatus, Status } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { ActionButton } from "../controls/button.tsx";
import { driver, now, publish, status } from "../state/board.ts";
import { changeSettings, settings } from "../state/settings.ts";
import { count, counted } from "../wording.ts";

/** A longer timeline than this moves by more than a generation to a notch. */
const MOST_NOTCHES = 1_000_000n;
const [WIDTH, HEIGHT] = [300, 100];

// One way rounds up and the other down, so that a notch's generation leads back to that notch.
const notchesOf = ({ first, end }: Status) => (end - first < MOST_NOTCHES ? end - first : MOST_NOTCHES);
const notchOf = (at: Status) =>
  at.end > at.first ? Number(((at.generation - at.first) * notchesOf(at)) / (at.end - at.first)) : 0;
const generationAt = (notch: number, at: Status) =>
  at.first + ((at.end - at.first) * BigInt(notch) + notchesOf(at) - 1n) / notchesOf(at);

/** A jump passes generations without counting them. Those stretches are dashed, and not filled. */
function trace({ samples, countedTo }: PlotStatus, { first, end }: Status, peak: number) {
  const scale = settings.value.logScale ? Math.log1p : Number;
  const length = Math.max(1, Number(end - first));
  const paths = { line: "", area: "", gaps: "" };
  let previous: { at: number; point: string } | undefined;
  for (const [at, population] of samples) {
    const x = ((at / length) * WIDTH).toFixed(1);
    const point = `${x},${(HEIGHT - 1 - (scale(population) / (scale(peak) || 1)) * HEIGHT * 0.93).toFixed(1)}`;
    const isGap = !previous || (at > countedTo - first && at - previous.at > Math.max(1, length / 40));
    paths.line += `${isGap ? "M" : "L"}${point}`;
    paths.area += isGap ? `${previous ? `V${HEIGHT}z` : ""}M${x},${HEIGHT}L${point}` : `L${point}`;
    if (isGap && previous) paths.gaps += `M${previous.point}L${point}`;
    previous = { at, point };
  }
  return { ...paths, area: paths.area && `${paths.area}V${HEIGHT}z` };
}

export default function Timeline() {
  useEffect(() => {
    driver.do({ type: "setPlotting", on: true });
    return () => driver.do({ type: "setPlotting", on: false });
  }, []);
  // Where the slider is being held, which the board may take a while to reach.
  const held = useSignal<number>();
  const shown = status.value;
  const { first, end, generation, plot = { samples: [], countedTo: first } } = shown;
  const peak = Math.max(0, ...plot.samples.map(([, population]) => population));
  const { line, area, gaps } = trace(plot, shown, peak);
  const target = useSignal<number>();
  const position = held.value ?? (shown.isMoving && shown.busy ? target.value : undefined) ?? notchOf(shown);

  const scrub = (notch: number) => {
    if (end === first) return;
    [driver.playing, held.value, target.value] = [false, notch, notch];
    driver.do({ type: "scrub", generation: generationAt(notch, shown) });
  };
  const finish = async () => {
    const notch = held.value;
    await driver.run({ type: "finishScrub" }).catch(driver.onError);
    publish(now());
    if (held.value === notch) held.value = undefined;
  };
  const pick = ({ currentTarget, clientX }: MouseEvent & { currentTarget: Element }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    scrub(Math.max(0, Math.round(((clientX - left) / width) * Number(notchesOf(shown)))));
    finish();
  };
  return (
    <>
      <h2>Timeline</h2>
      <div class="row spread note">
        <span id="plot-peak">{end > first ? `Highest seen: ${counted(peak, "cell")}` : "Play to draw the plot."}</span>
        <label class="check">
          <input
            type="checkbox"
            checked={settings.value.logScale}
            onChange={({ currentTarget }) => changeSettings({ logScale: currentTarget.checked })}
          />
          Log scale
        </label>
      </div>
      <svg
        id="plot"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Plot of live cells over time"
        onPointerUp={pick}
      >
        <path id="plot-area" d={area} />
        <path id="plot-line" d={line} />
        <path id="plot-gaps" d={gaps} />
        <path
          id="plot-now"
          d={`M${(Number(generation - first) / Math.max(1, Number(end - first))) * WIDTH},0V${HEIGHT}`}
        />
      </svg>
      <input
        type="range"
        min="0"
        max={`${notchesOf(shown)}`}
        value={position}
        aria-label="Timeline position"
        aria-valuetext={`generation ${generation}`}
        onInput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)}
        onChange={finish}
        onPointerUp={finish}
      />
      <div class="row spread note">
        <span>Generation {count(first)}</span>
        <span>{count(end)}</span>
      </div>
      <ActionButton action={actions.startHere} class="outlined" />
    </>
  );
}
