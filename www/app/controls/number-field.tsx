// A whole number with a label, which is applied when it is left or Enter is pressed.
import { useLayoutEffect, useRef } from "preact/hooks";
import { attempt } from "../state/messages.ts";

interface Props {
  label: string;
  value: number;
  min?: number;
  change(value: number): unknown;
}

export function NumberField({ label, value, min, change }: Props) {
  const field = useRef<HTMLInputElement>(null);
  // Set by hand, so that a frame does not undo what is being typed.
  useLayoutEffect(() => {
    if (field.current) field.current.valueAsNumber = value;
  }, [value]);
  const apply = async (input: HTMLInputElement) => {
    try {
      if (input.reportValidity()) await change(input.valueAsNumber);
    } catch (cause) {
      input.valueAsNumber = value;
      throw cause;
    }
  };
  return (
    <label class="grow">
      {label}
      <input
        type="number"
        required
        min={min}
        ref={field}
        onChange={({ currentTarget }) => attempt(() => apply(currentTarget))}
      />
    </label>
  );
}
