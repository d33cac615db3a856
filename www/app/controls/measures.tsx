// The row over the selection's tools: where things are, and what would come of placing a floating pattern.
import type { Status } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { playing, useStatus } from "../state/board.ts";
import { ActionButton } from "./button.tsx";

function figures({ focus, area, ghost, pasteMode }: Status) {
  const parts = [
    area && `${area[2]} × ${area[3]} at ${area[0]}, ${area[1]}`,
    ghost ? pasteMode !== "or" && `${pasteMode} mode` : focus && `Cell ${focus.join(", ")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function outlook({ ghost, forecast, looksAhead }: Status) {
  if (forecast !== undefined) return forecast || "Looking ahead…";
  return ghost && looksAhead > 0 && playing.value ? "Pause to see what would happen" : "";
}

export function Measures() {
  const forecast = useStatus(outlook);
  return (
    <div id="measures">
      <div>
        {forecast && (
          <p id="forecast" title={forecast}>
            {forecast}
          </p>
        )}
        <p id="figures">{useStatus(figures) || "Drag to select, or double-click an object."}</p>
      </div>
      <ActionButton action={actions.bench} class="" />
    </div>
  );
}
