// Patterns coming in: from the gallery, the file picker, by drop, or pasted.
import { type Contents, firstPattern, isRefusal, type RuleFiles, type Source } from "../../board/protocol.ts";
import { load } from "../../board/remote.ts";
import { type Arrival, image, offered } from "../state/arrivals.ts";
import { driver, now } from "../state/board.ts";
import { stopReading, whileReading } from "../state/busy.ts";
import { dialog, returnToBoard } from "../state/layout.ts";
import { attempt, notice, showNotice } from "../state/messages.ts";
import { isBackup, restoreBackup } from "../storage/patterns.ts";
import { readWithRules } from "../storage/rules.ts";
import { addRules, declaredName, isRuleFile, isRuleText, readRuleFiles, ruleFilesIn } from "./rule-files.ts";

const picker = document.getElementById("file") as HTMLInputElement;

/** What was last refused for want of a rule file. */
let waiting: { rules: (string | undefined)[]; retry(): Promise<void> } | undefined;

export const chooseFile = () => picker.click();

export function chooseRuleFolder() {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.onchange = () =>
    attempt(async () => bringInRules(await readRuleFiles([...(input.files ?? [])].filter(isRuleFile))));
  input.click();
}

/** Opening pauses; a ghost leaves the board running. */
export async function receive(source: Source, how: Arrival | "stamp", notices: string[] = []) {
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
  if (files.some(([name]) => waiting?.rules.includes(name))) await waiting?.retry();
}

const stemOf = (content: string | File) =>
  typeof content === "string" ? "" : content.name.replace(/(\.\w{1,5})?(\.gz)?$/i, "");

/** Among several files, one that cannot be read is listed with its reason, and the others still open. */
async function readAll(sources: (string | File)[], signal: AbortSignal, progress: (share: number) => void) {
  const all: Contents = { patterns: [], refusals: [], rules: [] };
  for (const [index, content] of sources.entries()) {
    const advance = (share: number) => progress((index + share) / sources.length);
    const { patterns, refusals, rules } = await readWithRules((rules) =>
      load({ content, name: stemOf(content), rules }, signal, advance).catch((cause) => {
        if (!isRefusal(cause)) throw cause;
        const refusal = { code: cause.code, message: cause.message, wantedRule: cause.wantedRule };
        return { patterns: [], refusals: [refusal], rules: [] };
      }),
    );
    const where = sources.length > 1 && typeof content !== "string" ? `${content.name}: ` : "";
    all.patterns.push(...patterns);
    all.refusals.push(...refusals.map((refusal) => ({ ...refusal, message: where + refusal.message })));
    all.rules.push(...rules);
  }
  return all;
}

async function bringInPatterns(sources: (string | File)[], how: Arrival): Promise<void> {
  const [first] = sources;
  const what = sources.length > 1 ? "the files" : first instanceof File ? first.name : "the pattern";
  const contents = await whileReading(`Reading ${what}`, (progress, signal) => readAll(sources, signal, progress));
  const { patterns, refusals, rules } = contents;
  if (patterns.length + refusals.length === 0) return bringInRules(rules);
  waiting = { rules: refusals.map(({ wantedRule }) => wantedRule), retry: () => bringInPatterns(sources, how) };
  if (patterns.length + refusals.length > 1) {
    [offered.value, dialog.value] = [{ ...contents, how }, "chooser"];
    return;
  }
  const [refusal] = refusals;
  // A misspelt rule could be a file's name too, but there the mistake is the likelier cause.
  if (refusal?.message.includes(`${refusal.wantedRule}.rule`))
    throw new Error(`${refusal.message} Open or drop that file, and this pattern will open.`);
  const { board, notices } = firstPattern(contents);
  await receive({ stored: board }, how, notices);
}

export async function bringIn(content: string | File, how: Arrival) {
  if (typeof content === "string")
    return isRuleText(content)
      ? bringInRules([[declaredName(content) ?? "Untitled", content]])
      : bringInPatterns([content], how);
  if (isRuleFile(content)) return bringInRules(await readRuleFiles([content]));
  if (content.type.startsWith("image/")) {
    stopReading();
    [image.value, dialog.value] = [{ file: content, name: stemOf(content), how }, "image"];
    return;
  }
  if (!(await isBackup(content))) return bringInPatterns([content], how);
  const outcome = await restoreBackup(content);
  dialog.value = "gallery";
  showNotice(outcome);
}

/** Rules come first, as a pattern among them may need one. */
async function bringInFiles(files: File[]) {
  const [rules, patterns] = [files.filter(isRuleFile), files.filter((file) => !isRuleFile(file))];
  const [first, second] = patterns;
  if (rules.length > 0 || !first) await bringInRules(await readRuleFiles(rules));
  if (first) await (second ? bringInPatterns(patterns, "open") : bringIn(first, "open"));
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
