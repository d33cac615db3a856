// The visitor's rule files, folded away in the rule picker.
import { useSignal } from "@preact/signals";
import { chooseFile, chooseFolder } from "../actions/files.ts";
import { setOwnRule } from "../actions/rules.ts";
import { useLoaded } from "../controls/hooks.ts";
import { useStatus } from "../state/board.ts";
import { confirm, dialog } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { discardRule, ruleChanges, ruleNames } from "../storage/rules.ts";

const Button = ({ label, run }: { label: string; run(): unknown }) => (
  <button type="button" class="outlined grow" onClick={() => attempt(run)}>
    {label}
  </button>
);

async function discard(name: string) {
  if (await confirm(`Delete ${name} from your rules? Boards that use it keep their own copy.`, "Delete the rule"))
    await discardRule(name);
}

export function OwnRules({ spelling }: { spelling: string }) {
  const isFromFile = useStatus(({ rule }) => rule.file !== undefined);
  const names = useLoaded(ruleNames, [ruleChanges.value])?.filter((name) => !name.endsWith("-shared")) ?? [];
  const picked = useSignal("");
  const chosen = [picked.value, spelling].find((name) => names.includes(name)) ?? names[0];
  return (
    <details id="own-rules" open={isFromFile || undefined}>
      <summary>Rule files{names.length > 0 && ` (${names.length})`}</summary>
      <div class="stack">
        {chosen && (
          <>
            <select
              aria-label="Your rules"
              value={chosen}
              onChange={({ currentTarget }) => (picked.value = currentTarget.value)}
            >
              {names.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <div class="row">
              <Button label="Use this rule" run={() => setOwnRule(chosen)} />
              <Button label="Delete it" run={() => discard(chosen)} />
            </div>
          </>
        )}
        <div class="row">
          <Button label="Add files" run={chooseFile} />
          <Button label="Add a folder" run={chooseFolder} />
        </div>
        <Button label={isFromFile ? "Edit the rule’s text" : "Write a rule"} run={() => (dialog.value = "rule")} />
      </div>
    </details>
  );
}
