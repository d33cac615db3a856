// Patterns coming in: from the gallery, the file picker, by drop, or pasted.
import { isRefusal, type RuleFiles, type Source } from "../../board/protocol.ts";
import { load } from "../../board/remote.ts";
import { isBackup, restoreBackup } from "../keeping/patterns.ts";
import { withRules } from "../keeping/rules.ts";
import { compiled, driver, now } from "../state/board.ts";
import { stopReading, whileReading } from "../state/busy.ts";
import { dialog, returnToBoard } from "../state/layout.ts";
import { attempt, notice, showNotice } from "../state/messages.ts";
import { addRules, declaredName, isRuleFile, isRuleText, readRuleFiles, ruleFilesIn } from "./rule-files.ts";

const picker = document.getElementById("file") as HTMLInputElement;

/** The pattern that was last refused for want of a rule file. */
let waiting: { rule: string; retry(): Promise<void> } | undefined;

export const chooseFile = () => picker.click();

export function chooseRuleFolder() {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.onchange = () =>
    attempt(async () => bringInRules(await readRuleFiles([...(input.files ?? [])].filter(isRuleFile))));
  input.click();
}

/** Opening pauses; a ghost leaves the board running. */
export async function receive(source: Source, how: "open" | "paste" | "stamp", notices: string[] = []) {
  stopReading();
  waiting = undefined;
  if (how === "open" || (how === "paste" && now().population === 0n)) driver.playing = false;
  await driver.run(
    how === "open" ? { type: how, source, ownership: "opened", rule: undefined } : { type: how, source },
  );
  returnToBoard();
  if (notices.length > 0) showNotice(notices.join(" "));
  else notice.value = undefined;
}

async function bringInRules(files: RuleFiles) {
  await addRules(files);
  if (files.some(([name]) => name === waiting?.rule)) await waiting?.retry();
}

export async function bringIn(content: string | File, how: "open" | "paste", remarks: string[] = []): Promise<void> {
  if (typeof content === "string" && isRuleText(content))
    return bringInRules([[declaredName(content) ?? "Untitled", content]]);
  if (typeof content !== "string" && isRuleFile(content)) return bringInRules(await readRuleFiles([content]));
  if (typeof content !== "string" && (await isBackup(content))) {
    const outcome = await restoreBackup(content);
    dialog.value = "gallery";
    return showNotice(outcome);
  }
  const fileName = typeof content === "string" ? "" : content.name;
  const name = fileName.replace(/(\.\w{1,5})?(\.gz)?$/i, "");
  const { board, notices } = await whileReading(`Reading ${fileName || "the pattern"}`, (progress, signal) =>
    withRules(async (rules) => load(await compiled, { content, name, rules }, progress, signal)),
  ).catch((cause) => {
    if (!isRefusal(cause) || !cause.wantedRule) throw cause;
    waiting = { rule: cause.wantedRule, retry: () => bringIn(content, how, remarks) };
    // A misspelt rule could be a file's name too, but there the mistake is the likelier cause.
    if (!cause.message.includes(`${cause.wantedRule}.rule`)) throw cause;
    throw new Error(`${cause.message} Open or drop that file, and this pattern will open.`);
  });
  await receive({ stored: board }, how, [...remarks, ...notices]);
}

/** Rules come first, as the pattern among them may need one. */
async function bringInFiles(files: File[]) {
  const [rules, [pattern, ...others]] = [files.filter(isRuleFile), files.filter((file) => !isRuleFile(file))];
  if (rules.length > 0 || !pattern) await bringInRules(await readRuleFiles(rules));
  if (pattern) await bringIn(pattern, "open", others.length > 0 ? ["Only the first of those files was opened."] : []);
}

async function bringInDropped(dropped: DataTransfer) {
  const items = [...dropped.items].filter(({ kind }) => kind === "file");
  const text = dropped.getData("text");
  if (items.length === 0) return text && bringIn(text, "open");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? ruleFilesIn(entry) : (item.getAsFile() ?? []);
  });
  await bringInFiles((await Promise.all(found)).flat());
}

export function listenForFiles() {
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    // Emptied, so that the same file can be chosen again.
    picker.value = "";
    if (files.length > 0) attempt(() => bringInFiles(files));
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    const { dataTransfer: dropped, target } = event;
    const isIntoField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!dropped || (dropped.files.length === 0 && isIntoField)) return;
    event.preventDefault();
    attempt(() => bringInDropped(dropped));
  });
}
