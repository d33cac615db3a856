// What becomes of patterns, images, rule files and backups that come in.
import { firstPattern, type Source } from "../../board/protocol.ts";
import { type Arrival, image, offered } from "../state/arrivals.ts";
import { driver, now } from "../state/board.ts";
import { stopReading } from "../state/busy.ts";
import { dialog, returnToBoard } from "../state/layout.ts";
import { notice, showNotice } from "../state/messages.ts";
import { restoreBackup } from "../storage/backup.ts";
import { type Incoming, readAndSort, type Sorted } from "./reading.ts";
import { addRules } from "./rule-files.ts";

/** What was last refused for want of a rule file. */
let waiting: { rules: (string | undefined)[]; sources: Incoming[]; how: Arrival } | undefined;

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

export function traceImage(file: File, how: Arrival) {
  [image.value, dialog.value] = [{ file, name: file.name.replace(/\.\w{1,5}$/, ""), how }, "image"];
}

/** Opens the one thing that came, or else offers them all. */
async function openOrOffer({ contents, images }: Sorted, how: Arrival, remarks: string[]) {
  const { patterns, refusals } = contents;
  if (patterns.length + refusals.length + images.length > 1) {
    [offered.value, dialog.value] = [{ ...contents, images, how }, "chooser"];
  } else if (images[0]) {
    traceImage(images[0], how);
  } else if (refusals[0]?.wantedRule && refusals[0].code === "unsupported") {
    // A misspelt rule could be a file's name too, but there the mistake is the likelier cause.
    throw new Error(`${refusals[0].message} Open or drop that rule file, and this pattern will open.`);
  } else {
    const { board, notices } = firstPattern(contents);
    return receive({ stored: board }, how, [...remarks, ...notices]);
  }
  if (remarks.length > 0) showNotice(remarks.join(" "));
}

export async function bringInRules(files: Sorted["ruleFiles"], remarks: string[] = []) {
  const { names, text, action } = await addRules(files);
  if (waiting && names.some((name) => waiting?.rules.includes(name)))
    return bringIn(waiting.sources, waiting.how, [...remarks, text]);
  showNotice([...remarks, text].join(" "), action);
}

/** `remarks` are shown with the outcome. */
export async function bringIn(sources: Incoming[], how: Arrival, remarks: string[] = []): Promise<void> {
  const { withPatterns, ...sorted } = await readAndSort(sources, how);
  const said = [...remarks];
  for (const backup of sorted.backups) said.push(await restoreBackup(backup));
  if (withPatterns.length === 0) {
    if (sorted.backups.length > 0) dialog.value = "gallery";
    return sorted.ruleFiles.length > 0 ? bringInRules(sorted.ruleFiles, said) : showNotice(said.join(" "));
  }
  // The patterns are read again, as they may need those rules.
  if (sorted.ruleFiles.length > 0)
    return bringIn(withPatterns, how, [...said, (await addRules(sorted.ruleFiles)).text]);
  waiting = { rules: sorted.contents.refusals.map(({ wantedRule }) => wantedRule), sources: withPatterns, how };
  await openOrOffer(sorted, how, said);
}

/** A folder's rule files are added, and any patterns beside them are offered. */
export async function bringInFolder(files: File[]) {
  const { withPatterns, ...sorted } = await readAndSort(files, "open");
  if (sorted.ruleFiles.length === 0) return openOrOffer(sorted, "open", []);
  const opensWaiting = sorted.ruleFiles.some(([name]) => waiting?.rules.includes(name));
  await bringInRules(sorted.ruleFiles);
  const hasPatterns =
    sorted.contents.patterns.length > 0 || sorted.contents.refusals.some(({ wantedRule }) => wantedRule);
  if (hasPatterns && !opensWaiting)
    showNotice(notice.value?.text ?? "", { label: "Open its patterns", run: () => bringIn(withPatterns, "open") });
}
