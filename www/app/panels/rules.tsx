// The rule explorer: its text, Surprise me, and four ways to look at rules.
import { signal, useSignal } from "@preact/signals";
import { Sparkles, Undo2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { setRule } from "../actions/rules.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { earlierSurprise, lookForSurprises, returnToSurprise, surpriseMe } from "../explorer/worlds.ts";
import { driver, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { namedRules } from "../storage/named-rules.ts";
import { withRules } from "../storage/rules.ts";
import { RuleCard } from "./rule-card.tsx";
import { RuleControls } from "./rule-controls.tsx";
import { NearbyRules } from "./rule-nearby.tsx";
import { Presets } from "./rule-presets.tsx";
import "../../styles/rules.css";

const TABS = { Worlds: Presets, Change: RuleControls, Nearby: NearbyRules, Card: RuleCard };

const tab = signal<keyof typeof TABS>("Worlds");

/** The rule that the visitor has kept under this name, or else the text itself. */
async function lookUp(text: string) {
  const kept = await namedRules().catch(() => []);
  return kept.find(({ name }) => name.toLowerCase() === text.trim().toLowerCase())?.rule ?? text;
}

function RuleField({ spelling }: { spelling: string }) {
  // What is being typed, over the rule that it was begun on.
  const draft = useSignal<{ text: string; over: string }>();
  const typed = draft.value?.over === spelling ? draft.value.text : undefined;
  const spell = (rule: string) =>
    withRules((files) => driver.ask({ type: "spelling", rule, files })).then(
      (canonical) => ({ text: `Press Enter to use ${canonical}.`, isMistake: false }),
      (cause) => ({ text: `${cause.message}`, isMistake: true }),
    );
  const check = useLoaded(async () => (typed === undefined ? undefined : spell(await lookUp(typed))), [typed]);
  const apply = async () => {
    await setRule(await lookUp(draft.value?.text ?? spelling));
    draft.value = undefined;
  };
  return (
    <form onSubmit={submitting(() => attempt(apply))}>
      <div class="row">
        <input
          type="text"
          id="rule"
          value={typed ?? spelling}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-label="Rule"
          title="A name, or the neighbours for a birth (B) and for survival (S)"
          aria-describedby="rule-check"
          aria-invalid={check?.isMistake ?? false}
          onInput={({ currentTarget }) => (draft.value = { text: currentTarget.value, over: spelling })}
        />
        <button type="submit" class="outlined">
          Apply
        </button>
      </div>
      <p id="rule-check" class={check?.isMistake ? "note danger" : "note"} aria-live="polite">
        {check?.text}
      </p>
    </form>
  );
}

export default function Rules() {
  const spelling = useStatus(({ rule }) => rule.spelling);
  const [earlier, Tab] = [earlierSurprise(spelling), TABS[tab.value]];
  useEffect(lookForSurprises, []);
  return (
    <>
      <div class="row heading">
        <h2>Rule</h2>
        <button type="button" class="primary" onClick={() => attempt(surpriseMe)}>
          <Sparkles />
          Surprise me
        </button>
        <button
          type="button"
          class="tool"
          aria-label="Back to the surprise before"
          aria-disabled={earlier < 0}
          onClick={() => earlier >= 0 && attempt(() => returnToSurprise(earlier))}
        >
          <Undo2 />
          Back
        </button>
      </div>
      <RuleField spelling={spelling} />
      <fieldset class="segments" aria-label="Ways to look at rules">
        {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
          <button key={name} type="button" aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
            {name}
          </button>
        ))}
      </fieldset>
      <Tab />
    </>
  );
}
