// A field of the bench that is applied on Enter, and otherwise shows what the board has.
import { useLayoutEffect, useRef } from "preact/hooks";
import { type BenchField, wantedField } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";

/** A ref for a field that takes the focus when a command asks for it. */
export function useWanted<T extends HTMLElement>(name?: BenchField) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    if (!name || wantedField.value !== name) return;
    wantedField.value = undefined;
    // After the panel has taken the focus as it opens.
    queueMicrotask(() => ref.current?.focus());
  }, [wantedField.value]);
  return ref;
}

interface Props {
  label: string;
  placeholder?: string;
  value: string;
  name?: BenchField;
  /** Whether leaving the field applies it too. */
  appliesOnLeaving?: boolean;
  apply(text: string): Promise<unknown>;
}

export function Entry({ label, placeholder, value, name, appliesOnLeaving, apply }: Props) {
  const field = useWanted<HTMLInputElement>(name);
  // Set by hand, so that a frame does not undo what is being typed.
  useLayoutEffect(() => {
    if (field.current) field.current.value = value;
  }, [value]);
  const submit = (input: HTMLInputElement) => attempt(() => apply(input.value));
  return (
    <input
      ref={field}
      type="text"
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      spellcheck={false}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onChange={({ currentTarget }) => appliesOnLeaving && submit(currentTarget)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && !appliesOnLeaving && submit(currentTarget)}
    />
  );
}
