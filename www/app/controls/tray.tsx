// The rows under the board, for whatever is being done. They take their own room, and cover no cells.
import { useSignal } from "@preact/signals";
import { Check, Circle, Square, X } from "lucide-preact";
import { type Action, actions } from "../actions/commands.ts";
import { write } from "../actions/writing.ts";
import { driver, focusBoard, sentence, showsEveryCell, useStatus } from "../state/board.ts";
import { panel, strip } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, settings, speed } from "../state/settings.ts";
import { ActionButton, buttonsFor, CloseButton, submitting } from "./button.tsx";
import { useAutoFocus, useFocusRescue } from "./hooks.ts";
import { Measures } from "./measures.tsx";
import { States } from "./states.tsx";

const done: Action = {
  ...actions.dismiss,
  label: "Done",
  about: undefined,
  icon: Check,
  run: () => driver.run({ type: "dismiss" }),
};
const discard: Action = { ...done, label: "Discard", icon: X, run: () => done.run() };

function closeStrip() {
  strip.value = undefined;
  focusBoard();
}

/** A name or an earlier board floats without figures and phases, until the exact tools are opened. */
const useIsPlainText = () =>
  useStatus(({ ghost }) => ghost === "text" || ghost === "earlier") && panel.value !== "bench";

function Editing() {
  const [ghost, hasSelection] = [
    useStatus(({ ghost }) => ghost),
    useStatus(({ selection }) => selection !== undefined),
  ];
  // The solver's answer needs little, and a phone has one row for it.
  const isAnswer = ghost === "pasted" && panel.value === "solve";
  const isExact = !useIsPlainText() && ghost && !isAnswer;
  const { move, cut, copy, paste, rotate, flipX, flipY, invert, fill, crop, place, openGhost, selectAll } = actions;
  return (
    <div class="strip editing" role="toolbar" aria-label="Selection" ref={useFocusRescue<HTMLDivElement>()}>
      {ghost && !isAnswer && buttonsFor([rotate, flipX, flipY])}
      {isExact && <ActionButton action={actions.previousPhase} />}
      {isExact && <ActionButton action={actions.nextPhase} />}
      {ghost && buttonsFor([ghost === "stamp" ? done : discard])}
      {ghost && <ActionButton action={place} class="primary" />}
      {ghost === "pasted" && <ActionButton action={openGhost} class="outlined" />}
      {!ghost &&
        hasSelection &&
        buttonsFor([move, cut, copy, paste, actions.delete, rotate, flipX, flipY, invert, fill, crop, done])}
      {!ghost && !hasSelection && (
        <>
          <ActionButton action={selectAll} label="All" />
          <ActionButton action={paste} />
        </>
      )}
    </div>
  );
}

function Pens() {
  const putAway = () => {
    driver.do({ type: "setMirror", mirror: "off" });
    driver.do({ type: "setTool", tool: "draw" });
    closeStrip();
  };
  return (
    <div class="strip" role="toolbar" aria-label="Pen">
      {buttonsFor([actions.freehand, actions.line, actions.mirrorX, actions.mirrorY, actions.text])}
      <CloseButton label="Put the pen’s options away" onClick={putAway} />
    </div>
  );
}

function Writing() {
  const text = useSignal("");
  const submit = async () => {
    await write(text.value);
    closeStrip();
  };
  return (
    <form class="strip writing" onSubmit={submitting(() => attempt(submit))}>
      <input
        ref={useAutoFocus()}
        type="text"
        aria-label="Words to write"
        placeholder="Your name"
        autocomplete="off"
        required
        maxLength={200}
        value={text}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
      <button type="submit" class="primary">
        Write it
      </button>
      <CloseButton label="Put the text away" onClick={closeStrip} />
    </form>
  );
}

function Density() {
  const { density } = settings.value;
  return (
    <div class="strip">
      <label>
        Density
        <input
          type="range"
          min="1"
          max="99"
          value={density}
          onInput={({ currentTarget }) => changeSettings({ density: currentTarget.valueAsNumber })}
          onChange={() => attempt(actions.random.run)}
          onClick={focusBoard}
        />
      </label>
      <span class="figure">{density}%</span>
      <CloseButton label="Put the density away" onClick={closeStrip} />
    </div>
  );
}

const Legend = () => (
  <div id="legend">
    <p id="sentence">{sentence.value}</p>
    <p class="keys">
      <Circle class="born" /> about to be born <X class="dies" /> about to die <Square class="near" /> neighbour
    </p>
  </div>
);

function ColourNote() {
  const subject = useStatus(
    ({ colouring }) => ({ age: "ages", trails: "trails", themed: "", colourful: "" })[colouring],
  );
  const remedy = showsEveryCell.value ? speed.value.generations > 1 && "Slow to 60 a second or less" : "Zoom in";
  return subject && remedy ? (
    <p id="colour-note" class="note">
      {remedy} to see {subject}: they need every cell of every generation.
    </p>
  ) : null;
}

export function Tray() {
  const hasGhost = useStatus(({ ghost }) => ghost !== undefined);
  const isSelecting = useStatus(({ tool, selection }) => tool === "select" || selection !== undefined);
  const hasSpecialPen = useStatus(({ tool, mirror }) => tool === "line" || (tool === "draw" && mirror !== "off"));
  const hasStates = useStatus(
    ({ tool, rule, sketch }) => (tool === "draw" || tool === "line") && rule.lastState > 1 && !sketch.brush,
  );
  const isPlainText = useIsPlainText();
  const asked = { text: Writing, density: Density, pens: undefined }[strip.value ?? "pens"];
  const Strip =
    hasGhost && strip.value !== "text"
      ? Editing
      : (asked ?? (isSelecting ? Editing : (strip.value === "pens" || hasSpecialPen) && Pens));
  return (
    <div ref={useFocusRescue<HTMLDivElement>()}>
      {useStatus(({ isExplaining }) => isExplaining) && <Legend />}
      <ColourNote />
      {hasStates && (!Strip || Strip === Pens) && <States />}
      {Strip === Editing && !isPlainText && <Measures />}
      {Strip && <Strip />}
    </div>
  );
}
