// The bar at the top: what is on the board, and the ways in and out.
import { TriangleAlert } from "lucide-preact";
import { actions, perform } from "../actions/commands.ts";
import { saveUnsaved } from "../actions/export.ts";
import { useStatus } from "../state/board.ts";
import { isSearching, panel, solving } from "../state/layout.ts";
import { hasRoomInHeader } from "../state/media.ts";
import { error, showNotice } from "../state/messages.ts";
import { trouble } from "../storage/autosave.ts";
import { describeGrid } from "../wording.ts";
import { ActionButton, buttonsFor } from "./button.tsx";

function Title() {
  const name = useStatus(({ name }) => name || "Untitled");
  const setting = useStatus(
    ({ rule, grid }) =>
      `${rule.name === "Life" ? "Game of Life" : (rule.name ?? rule.spelling)} · ${describeGrid(grid)}`,
  );
  const words = (
    <>
      <strong id="name">{name}</strong>
      <small id="setting">{setting}</small>
    </>
  );
  return useStatus(({ hasDescription }) => hasDescription) ? (
    <button type="button" id="title" onClick={() => perform(actions.about)}>
      {words}
    </button>
  ) : (
    <p id="title">{words}</p>
  );
}

function NotSaved() {
  const why = trouble.value;
  const explain = () => {
    error.value = undefined;
    showNotice(why ?? "", { label: "Save a file", run: saveUnsaved });
  };
  return why ? (
    <button type="button" class="tool danger" title={why} onClick={explain}>
      <TriangleAlert />
      <span>Not saved</span>
    </button>
  ) : null;
}

export function Header() {
  const { patterns, open, save, share, explain, identify, rule, learn, more } = actions;
  const isWide = hasRoomInHeader.value;
  return (
    <>
      <h1>
        <img src="icon.svg" alt="" width="32" height="32" />
        <span>
          Life Lab <small>Conway’s Game of Life</small>
        </span>
      </h1>
      <Title />
      <NotSaved />
      {isSearching.value && panel.value !== "search" && (
        <ActionButton action={actions.search} label="Discovering" class="tool solved" />
      )}
      {solving.value && panel.value !== solving.value && (
        <ActionButton key={solving.value} action={actions[solving.value]} label="Solving" class="tool solved" />
      )}
      {buttonsFor([patterns, isWide && open, isWide && save, share])}
      {isWide && <hr />}
      {buttonsFor([isWide && explain, isWide && identify, isWide && rule, learn, more])}
    </>
  );
}
