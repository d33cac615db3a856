// Export's choices for a picture or a film, with a preview.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Look, PictureArea, Snapshot, Theme } from "../../board/protocol.ts";
import { savePicture } from "../actions/export.ts";
import { drawPicture } from "../picture.ts";
import { now } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { THEMES } from "../state/settings.ts";
import { counted } from "../wording.ts";
import type { Order, Outcome } from "./exporter.ts";
import { type Form, form, make, orderFor, SIZES } from "./making.ts";

/** So that a number is whole before it is tried. */
const DELAY_MS = { preview: 40, estimate: 300 };

const change = (changes: Partial<Form>) => (form.value = { ...form.value, ...changes });

/** What a job gives for an order, or why it gives nothing. The last outcome stays while the next is made. */
function useOutcome<J extends keyof typeof DELAY_MS>(job: J, order: Order) {
  const wanted = JSON.stringify([order.choices, order.loops]);
  const [made, setMade] = useState<{ wanted?: string; value?: Outcome<J>; fault?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const start = () =>
      make(job, order, controller.signal).then(
        (value) => setMade({ wanted, value }),
        (cause) => controller.signal.aborted || setMade({ wanted, fault: cause.message }),
      );
    const timer = setTimeout(start, DELAY_MS[job]);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [wanted]);
  return { ...made, isStale: made.wanted !== wanted };
}

function Select<K extends string>(props: { label: string; value: K; names: [K, string][]; choose(key: K): void }) {
  const id = `export-${props.label.toLowerCase()}`;
  return (
    <div>
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={({ currentTarget }) => props.choose(currentTarget.value as K)}>
        {props.names.map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

const Check = (props: { isOn: boolean; set(isOn: boolean): void; children: ComponentChildren }) => (
  <label class="check">
    <input type="checkbox" checked={props.isOn} onChange={({ currentTarget }) => props.set(currentTarget.checked)} />
    {props.children}
  </label>
);

/** An empty field gives no number. */
const Amount = (props: { label: string; value?: number; step?: string; set(value?: number): void }) => (
  <label>
    {props.label}
    <input
      type="number"
      min="0"
      step={props.step}
      defaultValue={props.value}
      onInput={({ currentTarget }) => props.set(currentTarget.value ? currentTarget.valueAsNumber : undefined)}
    />
  </label>
);

function Preview({ order }: { order: Order }) {
  const { value, fault, isStale } = useOutcome("preview", order);
  const draw = (canvas: HTMLCanvasElement | null) => void (canvas && value && drawPicture(canvas, value.picture));
  return (
    <figure id="export-preview" aria-busy={isStale}>
      <div class="frame">
        {fault && !isStale ? (
          <p role="alert" class="danger">
            {fault}
          </p>
        ) : (
          value && <canvas ref={draw} role="img" aria-label="Preview" />
        )}
      </div>
      <figcaption class="note">{value && `${value.size.join("×")} pixels`}</figcaption>
    </figure>
  );
}

function Colours({ look }: { look: Look }) {
  const own = now().look.own ?? {};
  const isOwn = (colours = {}) => Object.values(colours).some((colour) => colour !== undefined);
  const themes = Object.entries(THEMES).flatMap(([theme, name]): [string, string][] => [
    [theme, name],
    [`${theme} dark`, `${name}, dark`],
  ]);
  const choose = (key: string) => {
    const [theme, dark] = key.split(" ");
    change({ look: key === "own" ? undefined : { theme: theme as Theme, dark: dark !== undefined } });
  };
  return (
    <Select
      label="Theme"
      value={isOwn(look.own) ? "own" : `${look.theme}${look.dark ? " dark" : ""}`}
      names={isOwn(own) ? [["own", "Own colours"], ...themes] : themes}
      choose={choose}
    />
  );
}

function Areas({ area }: { area: PictureArea }) {
  const { selection, grid } = now();
  const names: [PictureArea, string][] = [
    ["view", "What is in view"],
    ["pattern", "The whole pattern"],
  ];
  if (grid?.width && grid.height) names.push(["grid", "The whole grid"]);
  if (selection) names.push(["selection", "The selection"]);
  return (
    <Select
      label="Area"
      value={area === "followed" ? "pattern" : area}
      names={names}
      choose={(area) => change({ area })}
    />
  );
}

const fileSize = (bytes: number) =>
  bytes < 995_000
    ? `${Math.max(1, Number((bytes / 1e3).toPrecision(2)))} kB`
    : `${Number((bytes / 1e6).toPrecision(2))} MB`;

function Film({ order }: { order: Order }) {
  const { area, shot } = order.choices;
  const { value, fault, isStale } = useOutcome("estimate", order);
  const estimate = value && `The GIF will be about ${fileSize(value.bytes)}, at ${value.size.join("×")} pixels.`;
  return (
    <>
      <div class="fields three">
        <Amount label="Seconds" step="any" value={form.value.seconds} set={(seconds = 0) => change({ seconds })} />
        <Amount label="Frames a second" value={shot.fps} set={(fps = 0) => change({ fps })} />
        <Amount label="Generations a frame" value={shot.step} set={(step = 0) => change({ step })} />
      </div>
      <div>
        <Check isOn={area === "followed"} set={(isOn) => change({ area: isOn ? "followed" : "pattern" })}>
          Follow the pattern
        </Check>
        {/* It keeps its room, so that no button moves when a loop is found. */}
        <div class={value?.loopFrames ? "" : "absent"}>
          <Check isOn={order.loops ?? value?.loops ?? false} set={(loops) => change({ loops })}>
            GIF as a perfect loop of {counted(value?.loopFrames ?? 0, "frame")}
          </Check>
        </div>
      </div>
      <div class="row">
        <button type="button" class="outlined grow" onClick={() => attempt(() => savePicture("video", order))}>
          Record a video
        </button>
        <button type="button" class="outlined grow" onClick={() => attempt(() => savePicture("gif", order))}>
          Record a GIF
        </button>
      </div>
      <p class="note" id="gif-estimate" aria-live="polite">
        {isStale ? "Estimating the GIF’s size…" : (estimate ?? fault)}
        {shot.isClear && " A video keeps its background."}
      </p>
    </>
  );
}

export function PictureForm({ snapshot }: { snapshot: Snapshot }) {
  const [chosen, order] = [form.value, orderFor(snapshot, form.value, now())];
  const { area, look, hasLabels, shot } = order.choices;
  const sizes = Object.entries(SIZES).map(([key, { name }]) => [key, name] as [Form["size"], string]);
  return (
    <div id="picture-form">
      <Preview order={order} />
      <div class="stack">
        <div class="fields">
          <Areas area={area} />
          <Colours look={look} />
          <Select
            label="Size"
            value={chosen.size}
            names={[...sizes, ["custom", "Another size"]]}
            choose={(size) => change({ size, width: shot.width ?? 1200, height: shot.height })}
          />
          {chosen.size === "custom" && (
            <div class="fields">
              <Amount label="Width" value={chosen.width} set={(width) => change({ width })} />
              <Amount label="Height" value={chosen.height} set={(height) => change({ height })} />
            </div>
          )}
        </div>
        <div class="checks">
          <Check isOn={shot.isClear} set={(isClear) => change({ isClear })}>
            Clear background
          </Check>
          <Check isOn={shot.hasGrid} set={(hasGrid) => change({ hasGrid })}>
            Grid lines
          </Check>
          <Check isOn={hasLabels} set={(hasLabels) => change({ hasLabels })}>
            Labels
          </Check>
        </div>
        <div class="row">
          <button type="button" class="primary grow" onClick={() => attempt(() => savePicture("png", order))}>
            PNG
          </button>
          <button type="button" class="outlined grow" onClick={() => attempt(() => savePicture("svg", order))}>
            SVG for print
          </button>
        </div>
        <h3>In motion</h3>
        <Film order={order} />
      </div>
    </div>
  );
}
