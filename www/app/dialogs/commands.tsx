// The searchable list of every command, with its key.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Action, actions, GROUPS, performByName } from "../actions/commands.ts";
import { spellKey } from "../controls/button.tsx";
import { now } from "../state/board.ts";
import { matches } from "../wording.ts";
import { Modal } from "./modal.tsx";

const isPossible = (action: Action) => action.isPossible?.(now()) ?? true;

/** Those that can be done now come first, and among them those whose name begins with the search. */
function find(search: string) {
  const all = GROUPS.flatMap(([group, list]) => list.map((action) => ({ group, action })));
  const rank = ({ action }: { action: Action }) =>
    (isPossible(action) ? 0 : 4) +
    (matches(`${action.label} ${action.words ?? ""}`, search) ? 0 : 2) +
    (action.label.toLowerCase().startsWith(search.trim().toLowerCase()) ? 0 : 1);
  return all
    .filter(
      ({ group, action }) =>
        action !== actions.commands &&
        matches(`${action.label} ${action.about ?? ""} ${action.words ?? ""} ${group}`, search),
    )
    .sort((a, b) => rank(a) - rank(b));
}

function run(action: Action | undefined) {
  if (action && isPossible(action)) performByName(action);
}

export function Commands() {
  const [search, chosen] = [useSignal(""), useSignal(0)];
  const found = find(search.value);
  useEffect(
    () => document.getElementById(`command-${chosen.value}`)?.scrollIntoView({ block: "nearest" }),
    [chosen.value, search.value],
  );
  const onKeyDown = (event: KeyboardEvent) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    if (move) chosen.value = (chosen.value + move + found.length) % Math.max(1, found.length);
    else run(find(search.value)[chosen.value]?.action);
  };
  return (
    <Modal id="commands" title="All commands" isForTyping>
      <input
        type="text"
        role="combobox"
        aria-label="Find a command"
        aria-expanded={found.length > 0}
        aria-controls="command-list"
        aria-activedescendant={found.length > 0 ? `command-${chosen.value}` : undefined}
        placeholder="Find a command…"
        autocomplete="off"
        onInput={({ currentTarget }) => ([search.value, chosen.value] = [currentTarget.value, 0])}
        onKeyDown={onKeyDown}
      />
      {found.length === 0 && <p class="note">No command matches that.</p>}
      <div class="scroll" id="command-list" role="listbox" aria-label="Commands" hidden={found.length === 0}>
        {found.map(({ group, action }, index) => (
          <button
            key={action.run}
            type="button"
            role="option"
            id={`command-${index}`}
            tabIndex={-1}
            aria-selected={index === chosen.value}
            aria-disabled={!isPossible(action)}
            onClick={() => run(action)}
          >
            <action.icon />
            <span>
              {action.label} <small>{action.about ?? group}</small>
            </span>
            {action.keys?.[0] && <kbd>{spellKey(action.keys[0])}</kbd>}
          </button>
        ))}
      </div>
    </Modal>
  );
}
