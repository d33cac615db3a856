// A list of commands in a dialog, each with what it does.
import type { ComponentChildren } from "preact";
import { type Action, performByName } from "../actions/commands.ts";

export const Menu = ({ list, children }: { list: (Action | false)[]; children?: ComponentChildren }) => (
  <div class="choices marked menu">
    {list.map(
      (action) =>
        action && (
          <button
            key={action.label}
            type="button"
            aria-label={action.label}
            title={`${action.label}${action.about ? `: ${action.about}` : ""}`}
            onClick={() => performByName(action)}
          >
            <action.icon />
            <strong>{action.label}</strong>
            {action.about && <small>{action.about}</small>}
          </button>
        ),
    )}
    {children}
  </div>
);
