// A button for a command, and the other small pieces that the controls share.
import { useComputed } from "@preact/signals";
import { X } from "lucide-preact";
import { type Action, perform } from "../actions/commands.ts";
import { focusBoard, status } from "../state/board.ts";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

export const spellKey = (key: string) => key.replace("Ctrl+", IS_APPLE ? "⌘" : "Ctrl+").replace("Escape", "Esc");

interface Props {
  action: Action;
  /** A shorter or more apt word than the command's own. */
  label?: string;
  /** Shows only the icon. */
  isBare?: boolean;
  id?: string;
  class?: string;
  before?(): void;
}

export function ActionButton({ action, label = action.label, isBare, id, class: style = "tool", before }: Props) {
  const isPossible = useComputed(() => action.isPossible?.(status.value) ?? true).value;
  const isOn = useComputed(() => action.isOn?.(status.value)).value;
  const key = action.keys?.[0];
  const onClick = (event: MouseEvent) => {
    before?.();
    // After a click, as opposed to a key, the keys go on working the board.
    if (event.detail > 0) focusBoard();
    perform(action);
  };
  return (
    <button
      type="button"
      id={id}
      class={style}
      title={`${action.label}${action.about ? `: ${action.about}` : ""}${key ? ` (${spellKey(key)})` : ""}`}
      aria-label={isBare ? label : undefined}
      aria-pressed={isOn}
      aria-expanded={action.isExpanded?.()}
      data-repeats={action.repeats}
      aria-disabled={!isPossible}
      onClick={onClick}
    >
      <action.icon />
      {!isBare && <span>{label}</span>}
    </button>
  );
}

/** Buttons for several commands. Each keeps to its own command when the list changes. */
export const buttonsFor = (list: (Action | false)[], props?: Omit<Props, "action">) =>
  list.map((action) => action && <ActionButton key={action.run} action={action} {...props} />);

export const CloseButton = ({ label, onClick }: { label: string; onClick(): void }) => (
  <button type="button" class="close" aria-label={label} onClick={onClick}>
    <X />
  </button>
);

/** A form's handler that keeps the page where it is. */
export const submitting = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};
