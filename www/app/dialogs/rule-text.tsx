// The editor for a rule file's text.
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { addRules, declaredName } from "../actions/rule-files.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, useStatus } from "../state/board.ts";
import { confirm, returnToBoard } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { reportFailure } from "../storage/autosave.ts";
import { readDraft, writeDraft } from "../storage/database.ts";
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

/** Unapplied text by the rule that it was begun on, for when storage fails. */
const drafts = new Map<string, string | undefined>();

function showLine(field: HTMLTextAreaElement, number: number) {
  const lines = field.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  field.focus();
  field.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
  field.scrollTop = (field.scrollHeight * number) / lines.length - field.clientHeight / 2;
}

export default function RuleText() {
  const [file, rule] = [
    useStatus(({ rule }) => rule.file),
    useStatus(({ rule }) => (rule.file === undefined ? "" : rule.spelling)),
  ];
  const [field, mistake, draft] = [useRef<HTMLTextAreaElement>(null), useSignal(""), useSignal<string>()];
  const load = async () => {
    draft.value = drafts.get(rule) ?? (await readDraft(rule).catch(() => undefined));
    return (await driver.ask({ type: "ruleText" })) ?? EXAMPLE;
  };
  const original = useLoaded(load, [file]);
  const text = draft.value ?? original ?? "";
  const keepDraft = (typed?: string) => {
    draft.value = typed;
    drafts.set(rule, typed);
    writeDraft(rule, typed).catch(reportFailure);
  };
  const apply = async () => {
    const name = declaredName(text);
    if (!name)
      throw Object.assign(new Error("Line 1: the text must begin with @RULE and the rule’s name."), { line: 1 });
    const { names, text: outcome } = await addRules([[name, text]], { isTyped: true });
    if (names.length === 0) throw new Error(`${outcome} To have both, give this one another name after @RULE.`);
    keepDraft(undefined);
    returnToBoard();
    showNotice(outcome);
  };
  const discardDraft = async () =>
    (await confirm("The text will go back to what it was.", "Discard them")) && keepDraft(undefined);
  const point = ({ message, line }: Error & { line?: number }) => {
    mistake.value = message;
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
          readOnly={original === undefined}
          onInput={({ currentTarget }) => keepDraft(currentTarget.value)}
        />
        <p id="rule-mistake" class={mistake.value ? "note danger" : "note"} aria-live="polite">
          {mistake.value || "It is kept among your rules, under the name after @RULE."}
        </p>
        <div class="row">
          {draft.value !== undefined && (
            <button type="button" class="outlined" onClick={discardDraft}>
              Discard my changes
            </button>
          )}
          <button type="submit" class="primary grow">
            Keep and use
          </button>
        </div>
      </form>
    </Modal>
  );
}
