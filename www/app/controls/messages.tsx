// Errors and notices. They show in the open dialog if there is one, as all else is inert behind it.
import type { ComponentChildren } from "preact";
import type { Offer } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { setGrid } from "../actions/rules.ts";
import { driver, useStatus } from "../state/board.ts";
import { dialog } from "../state/layout.ts";
import { attempt, error, notice, type PageNotice } from "../state/messages.ts";
import { CloseButton } from "./button.tsx";
import { useFocusRescue, useTimeout } from "./hooks.ts";

const WITH_AN_ACTION_MS = 20_000;

const undo = { ...actions.undo, label: "Undo that" };
const OFFERS: Record<Offer, PageNotice["action"]> = {
  undo,
  droppedEdits: undo,
  droppedDrawing: actions.lastDrawing,
  lastDrawing: actions.lastDrawing,
  reset: { ...actions.reset, label: "Back to the start" },
  clear: { ...actions.clear, label: "Clear the board" },
  plane: { label: "Use the infinite plane", run: () => setGrid(undefined) },
};

const readingTime = (text: string) => 3000 + text.length * 50;

export const Card = ({ class: style = "", children }: { class?: string; children: ComponentChildren }) => (
  <div class={`card message ${style}`}>{children}</div>
);

function Notice({ text, action, cause, dismiss }: Omit<PageNotice, "board"> & { cause: unknown; dismiss(): void }) {
  useTimeout(cause, action ? WITH_AN_ACTION_MS : readingTime(text), dismiss);
  const act = () => {
    attempt(() => action?.run());
    dismiss();
  };
  return (
    <Card class="notice">
      <p>{text}</p>
      {action && (
        <button type="button" class="outlined" onClick={act}>
          {action.label}
        </button>
      )}
      {action && <CloseButton label="Dismiss" onClick={dismiss} />}
    </Card>
  );
}

export function Messages({ isInDialog = false }) {
  const [number, text] = [useStatus(({ notice }) => notice?.number), useStatus(({ notice }) => notice?.text)];
  const offer = useStatus(({ notice }) => notice?.offer);
  const wayBack = offer && OFFERS[offer];
  const board = useStatus(({ storage }) => storage.provenance.board);
  const isForHere = notice.value?.board === board && (!isInDialog || notice.value.dialog === dialog.value);
  const own = isForHere ? notice.value : undefined;
  const isKept = useStatus(({ practice }) => !practice) && offer === "droppedDrawing";
  return (
    <div class="messages" ref={useFocusRescue<HTMLDivElement>()}>
      {error.value && (
        <Card class="error">
          <p role="alert">{error.value}</p>
          <CloseButton label="Dismiss" onClick={() => (error.value = undefined)} />
        </Card>
      )}
      <div id="notice" role="status">
        {own && <Notice {...own} cause={own} dismiss={() => (notice.value = undefined)} />}
        {text && !isInDialog && (
          <Notice
            text={isKept ? `${text} They are kept under Patterns, in Earlier boards.` : text}
            action={wayBack}
            cause={number}
            dismiss={() => driver.do({ type: "dismissNotice" })}
          />
        )}
      </div>
    </div>
  );
}
