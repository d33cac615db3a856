// The bar at the bottom: the figures, and the controls of time.
import { useLayoutEffect, useRef } from "preact/hooks";
import { SPEEDS } from "../../board/speed.ts";
import { actions } from "../actions/commands.ts";
import { driver, focusBoard, useStatus } from "../state/board.ts";
import { returnToBoard, wantsGoTo } from "../state/layout.ts";
import { hasRoomInFooter } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { chooseSpeed, speed, speedIndex } from "../state/settings.ts";
import { count } from "../wording.ts";
import { ActionButton } from "./button.tsx";

/** Figures with more characters than this, together, are set smaller. */
const MOST_LARGE_CHARACTERS = 16;

/** A long number may break only between its groups of digits. */
const Figure = ({ id, label, digits }: { id: string; label: string; digits: string }) => (
  <p>
    <label for={id}>{label}</label>
    <output id={id} aria-live="off">
      {digits.match(/\d+,?/g)?.flatMap((group, index) => [index > 0 && <wbr />, group])}
    </output>
  </p>
);

function Readout() {
  const [generation, population] = [
    useStatus((status) => count(status.generation)),
    useStatus((status) => count(status.population)),
  ];
  return (
    <div class={generation.length + population.length > MOST_LARGE_CHARACTERS ? "readout long" : "readout"}>
      <Figure id="generation" label="Generation" digits={generation} />
      <Figure id="population" label="Population" digits={population} />
    </div>
  );
}

const Speed = () => (
  <div class="speed">
    <label for="speed">Speed</label>
    <span>{speed.value.label}</span>
    <input
      type="range"
      id="speed"
      min="0"
      max={SPEEDS.length - 1}
      value={speedIndex.value}
      aria-valuetext={speed.value.spoken}
      onInput={({ currentTarget }) => chooseSpeed(currentTarget.valueAsNumber)}
      onClick={focusBoard}
    />
  </div>
);

export function GoTo() {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // After any dialog around it has opened.
    if (wantsGoTo.value) queueMicrotask(() => field.current?.focus());
    wantsGoTo.value = false;
  }, [wantsGoTo.value]);
  const go = async (input: HTMLInputElement) => {
    driver.playing = false;
    await driver.run({ type: "goTo", text: input.value });
    // A mistake keeps the focus, to be mended.
    if (document.activeElement === input) returnToBoard();
  };
  return (
    <input
      ref={field}
      type="text"
      id="go-to"
      aria-label="Go to generation"
      placeholder="Go to generation"
      autocomplete="off"
      spellcheck={false}
      enterkeyhint="go"
      onFocus={({ currentTarget }) => currentTarget.select()}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        attempt(() => go(event.currentTarget));
      }}
    />
  );
}

export const Footer = () => (
  <>
    <Readout />
    <ActionButton action={actions.reset} id="reset" />
    <ActionButton action={actions.back} id="back" />
    <ActionButton action={actions.play} id="play" class="primary" />
    <ActionButton action={actions.step} id="step" />
    <Speed />
    {hasRoomInFooter.value && <GoTo />}
    {hasRoomInFooter.value && <ActionButton action={actions.timeline} />}
    <ActionButton action={actions.colourful} id="colourful" />
  </>
);
