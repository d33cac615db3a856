// The population plot, and the slider under it that goes back in time.
import type { Status } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { byId, count, field, setText } from "./dom.ts";
import { panel } from "./layout.ts";
import { changeSettings, settings } from "./settings.ts";

/** A longer timeline than this moves by more than a generation to a notch. */
const MOST_NOTCHES = 1_000_000n;

const notches = ({ first, end }: Status) => (end - first < MOST_NOTCHES ? end - first : MOST_NOTCHES);

function draw(samples: Float64Array, { first, end, generation }: Status) {
  const scale = (population: number) => (settings.logScale ? Math.log1p(population) : population);
  const peak = Math.max(0, ...samples.filter((_, index) => index % 2 === 1));
  const x = (at: number) => (((at - Number(first)) / Math.max(1, Number(end - first))) * 300).toFixed(1);
  // A jump passes generations without counting them. Those stretches are dashed, and not filled.
  const widestMeasured = Math.max(1, Number(end - first) / 40);
  let [line, area, gaps, previous] = ["", "", "", { at: -Infinity, point: "" }];
  for (let index = 0; index < samples.length; index += 2) {
    const at = samples[index] ?? 0;
    const point = `${x(at)},${(99 - (scale(samples[index + 1] ?? 0) / (scale(peak) || 1)) * 93).toFixed(1)}`;
    const isGap = at - previous.at > widestMeasured;
    line += `${isGap ? "M" : "L"}${point}`;
    area += isGap ? `${area && "V100z"}M${x(at)},100L${point}` : `L${point}`;
    if (isGap && previous.point) gaps += `M${previous.point}L${point}`;
    previous = { at, point };
  }
  byId("plot-line").setAttribute("d", line);
  byId("plot-area").setAttribute("d", area && `${area}V100z`);
  byId("plot-gaps").setAttribute("d", gaps);
  byId("plot-now").setAttribute("d", `M${x(Number(generation))},0V100`);
  setText("plot-peak", end > first ? `Highest seen: ${count(peak)} cells` : "Play to draw the plot.");
}

export function setUpTimeline({ driver }: App) {
  const slider = field("scrub");
  let isScrubbing = false;
  const update = (status: Status) => {
    if (!status.plot) return;
    const { first, end, generation } = status;
    draw(status.plot, status);
    setText("plot-first", `Generation ${count(first)}`);
    setText("plot-end", count(end));
    slider.ariaValueText = `generation ${generation}`;
    if (isScrubbing || status.replaying) return;
    slider.max = `${notches(status)}`;
    slider.value = `${end > first ? ((generation - first) * notches(status)) / (end - first) : 0}`;
  };
  driver.onFrame.add(update);
  for (const type of ["open", "close"])
    byId("timeline").addEventListener(type, () => driver.do("setPlotting", panel === "timeline"));

  const scrub = () => {
    const { status } = driver;
    if (!status || status.end === status.first) return;
    [driver.playing, isScrubbing] = [false, true];
    driver.do("scrub", status.first + ((status.end - status.first) * BigInt(slider.value)) / BigInt(slider.max));
  };
  const finish = () => driver.call("command", "finishScrub").then(() => (isScrubbing = false), driver.onError);
  slider.oninput = scrub;
  slider.onchange = finish;
  slider.onpointerup = finish;
  byId("plot").onclick = (event) => {
    const { left, width } = byId("plot").getBoundingClientRect();
    slider.valueAsNumber = ((event.clientX - left) / width) * Number(slider.max);
    scrub();
    finish();
  };

  field("log-scale").checked = settings.logScale;
  field("log-scale").onchange = () => {
    changeSettings({ logScale: field("log-scale").checked });
    driver.refresh();
  };
}
