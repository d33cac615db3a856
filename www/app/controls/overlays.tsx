// What floats over the board for a moment: messages, progress and the hint. And the board's voice.
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Status } from "../../board/protocol.ts";
import { isFullScreen } from "../actions/full-screen.ts";
import { isReady, playing, sentence, useStatus } from "../state/board.ts";
import { busy, cancelWork } from "../state/busy.ts";
import { dialog, panel, question, strip } from "../state/layout.ts";
import { isTouchScreen } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, settings } from "../state/settings.ts";
import { update } from "../storage/offline.ts";
import { count, counted } from "../wording.ts";
import { CloseButton } from "./button.tsx";
import { FullScreenControls } from "./full-screen.tsx";
import { useFocusRescue, useTimeout } from "./hooks.ts";
import { Card, Messages } from "./messages.tsx";
import { Pins } from "./pins.tsx";

/** Work that ends sooner than this would only make the card flash. */
const PROGRESS_DELAY_MS = 150;

function Progress() {
  const isDue = useSignal(false);
  useTimeout(true, PROGRESS_DELAY_MS, () => (isDue.value = true));
  const { label, share } = busy.value ?? {};
  return isDue.value ? (
    <Card class="busy">
      <label>
        {label}
        <progress key={share === undefined} value={share} />
      </label>
      <button type="button" id="cancel" class="outlined" onClick={cancelWork}>
        Cancel
      </button>
    </Card>
  ) : null;
}

function UpdateOffer() {
  const [changeOver, isPutOff] = [update.value, useSignal(false)];
  return changeOver && !isPutOff.value ? (
    <Card>
      <p>A new version of Life Lab is ready.</p>
      <button type="button" class="outlined" onClick={() => attempt(changeOver)}>
        Update
      </button>
      <CloseButton label="Later" onClick={() => (isPutOff.value = true)} />
    </Card>
  ) : null;
}

/** It goes for good at the first thing that is done to a board. */
function Hint() {
  const hasBegun = useStatus(
    ({ canUndo, practice, storage }) =>
      isReady.value && (canUndo || practice !== undefined || storage.provenance.ownership === "own"),
  );
  const hasTray = useStatus(({ tool, ghost, isExplaining, rule }) =>
    Boolean(tool === "select" || ghost || isExplaining || rule.lastState > 1),
  );
  const isInTheWay = hasTray || strip.value || panel.value;
  useEffect(() => {
    if (hasBegun) changeSettings({ hasSeenHint: true });
  }, [hasBegun]);
  return hasBegun || isInTheWay || settings.value.hasSeenHint ? null : (
    <p class="card" id="hint">
      {isTouchScreen.value ? "Tap" : "Click"} to draw, then press Play.
    </p>
  );
}

function describe({ cursor, selection, ghost, forecast, generation, population }: Status) {
  const state = cursor && (["dead", "alive"][cursor.state] ?? `in state ${cursor.state}`);
  return [
    ghost && "A pattern is floating: arrows move it, and Enter places it.",
    forecast && `${forecast}.`,
    selection && !ghost && `${selection[0]} by ${selection[1]} cells selected.`,
    cursor
      ? `Cell ${cursor.x}, ${cursor.y}: ${state}.`
      : `${counted(population, "cell")} at generation ${count(generation)}.`,
    sentence.value,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Only a board at rest is spoken of. */
function Voice() {
  const spoken = useRef("");
  spoken.current =
    useStatus((status) => (playing.value || status.hasWork ? undefined : describe(status))) ?? spoken.current;
  return (
    <p id="spoken-board" class="unseen" aria-live="polite">
      {spoken.current}
    </p>
  );
}

export function Overlays() {
  const isBusy = useStatus(() => busy.value !== undefined);
  return (
    <>
      <Pins />
      <div class="float top" ref={useFocusRescue<HTMLDivElement>()}>
        {!dialog.value && !question.value && <Messages />}
        {isBusy && <Progress />}
        <UpdateOffer />
      </div>
      <div class="float bottom">
        <Hint />
        {isFullScreen.value && <FullScreenControls />}
      </div>
      <Voice />
    </>
  );
}
