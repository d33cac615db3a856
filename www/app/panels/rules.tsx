// The rule picker.
import { useSignal } from "@preact/signals";
import { actions } from "../actions/commands.ts";
import { setRule } from "../actions/rules.ts";
import { ActionButton, submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { withRules } from "../storage/rules.ts";
import { describeGrid } from "../wording.ts";
import { OwnRules } from "./own-rules.tsx";

const HINT = { text: "A name, or neighbours for a birth (B) and for survival (S).", isMistake: false };

function RuleField({ spelling }: { spelling: string }) {
  // What is being typed, over the rule that it was begun on.
  const draft = useSignal<{ text: string; over: string }>();
  const typed = draft.value?.over === spelling ? draft.value.text : undefined;
  const spell = async (rule: string) =>
    withRules((files) => driver.ask({ type: "spelling", rule, files })).then(
      (canonical) => ({ text: `Press Enter to use ${canonical}.`, isMistake: false }),
      (cause) => ({ text: `${cause.message}`, isMistake: true }),
    );
  const check = useLoaded(async () => (typed === undefined ? HINT : spell(typed)), [typed]) ?? HINT;
  const apply = async () => {
    await setRule(draft.value?.text ?? spelling);
    draft.value = undefined;
  };
  return (
    <>
      <form class="row" onSubmit={submitting(() => attempt(apply))}>
        <label class="grow">
          Rule
          <input
            type="text"
            id="rule"
            value={typed ?? spelling}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            aria-describedby="rule-check"
            aria-invalid={check.isMistake}
            onInput={({ currentTarget }) => (draft.value = { text: currentTarget.value, over: spelling })}
          />
        </label>
        <button type="submit" class="outlined">
          Apply
        </button>
      </form>
      <p id="rule-check" class={check.isMistake ? "note danger" : "note"} aria-live="polite">
        {check.text}
      </p>
    </>
  );
}

function Counts({ survival }: { survival: boolean }) {
  const [set, neighbours] = [
    useStatus(({ rule }) => rule.counts?.[Number(survival)]),
    useStatus(({ rule }) => rule.neighbours),
  ];
  return set === undefined ? null : (
    <fieldset>
      <legend>{survival ? "Survives with this many" : "Born with this many neighbours"}</legend>
      <div class="digits">
        {Array.from({ length: neighbours + 1 }, (_, count) => (
          <button
            key={count}
            type="button"
            aria-label={`${survival ? "Survives" : "Born"} with ${count}`}
            aria-pressed={((set >> count) & 1) === 1}
            onClick={() => attempt(() => driver.run({ type: "toggleCount", survival, count }))}
          >
            {count}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export default function Rules() {
  const spelling = useStatus(({ rule }) => rule.spelling);
  const named = useLoaded(() => driver.ask({ type: "namedRules" }), []);
  return (
    <>
      <h2>Rule</h2>
      <RuleField spelling={spelling} />
      <div class="row spread">
        <span class="note">Runs on: {useStatus(({ grid }) => describeGrid(grid))}</span>
        <ActionButton action={actions.grid} class="outlined" />
      </div>
      <Counts survival={false} />
      <Counts survival={true} />
      <OwnRules spelling={spelling} />
      <div id="named-rules" class="choices">
        {named?.map(({ name, rule, about }) => (
          <button
            key={rule}
            type="button"
            aria-pressed={rule === spelling}
            onClick={() => attempt(() => setRule(rule))}
          >
            <strong>{name}</strong>
            <small>{/^[A-Z][a-z]/.test(rule) ? about : `${rule} · ${about}`}</small>
          </button>
        ))}
      </div>
    </>
  );
}
