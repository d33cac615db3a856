// The editor for a rule file's text.
import { signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { addRules, declaredName } from "../actions/rule-files.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, useStatus } from "../state/board.ts";
import { returnToBoard } from "../state/layout.ts";
import { Modal } from "./modal.tsx";

const EXAMPLE = `@RULE MyRule
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b=a
var c=a
var d=a
# A cell, its neighbours north, east, south and west, and its next state.
0,1,0,0,0,1
1,a,b,c,d,2
@NAMES
1 tip
2 branch
@COLORS
1 255 210 60
2 40 160 110
`;

/** Unapplied text for each rule file, so that closing the dialog loses nothing. */
const drafts = signal<Record<string, string | undefined>>({});

function showLine(field: HTMLTextAreaElement, number: number) {
  const lines = field.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  field.focus();
  field.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
  field.scrollTop = (field.scrollHeight * number) / lines.length - field.clientHeight / 2;
}

export default function RuleText() {
  const file = useStatus(({ rule }) => `${rule.file}`);
  const original = useLoaded(async () => (await driver.ask({ type: "ruleText" })) ?? EXAMPLE, [file]);
  const [field, mistake] = [useRef<HTMLTextAreaElement>(null), useSignal("")];
  const text = drafts.value[file] ?? original ?? "";
  const draft = (typed?: string) => (drafts.value = { ...drafts.value, [file]: typed });
  const apply = async () => {
    const name = declaredName(text);
    if (!name) throw new Error("Line 1: the text must begin with @RULE and the rule’s name.");
    await addRules([[name, text]], { andUse: true });
    draft(undefined);
    returnToBoard();
  };
  const point = ({ message }: Error) => {
    mistake.value = message;
    const line = Number(/Line (\d+)/.exec(message)?.[1]);
    if (line && field.current) showLine(field.current, line);
  };
  return (
    <Modal id="rule-text" title="Rule file">
      <form class="stack" onSubmit={submitting(() => apply().catch(point))}>
        <textarea
          ref={field}
          aria-label="The rule’s text"
          aria-describedby="rule-mistake"
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => draft(currentTarget.value)}
        />
        <p id="rule-mistake" class={mistake.value ? "note danger" : "note"} aria-live="polite">
          {mistake.value || "It is kept among your rules, under the name after @RULE."}
        </p>
        <button type="submit" class="primary">
          Keep and use
        </button>
      </form>
    </Modal>
  );
}
