// Reads files and pasted text, each by its content, and sorts out what they hold.
import { type Contents, type Context, isRefusal, type RuleFiles } from "../../board/protocol.ts";
import { load } from "../../board/remote.ts";
import type { Arrival } from "../state/arrivals.ts";
import { driver, now } from "../state/board.ts";
import { whileReading } from "../state/busy.ts";
import { isBackup } from "../storage/backup.ts";
import { readWithRules } from "../storage/rules.ts";

export type Incoming = string | File;

export interface Sorted {
  backups: File[];
  /** Those that came by themselves. One that comes with a pattern belongs to that pattern. */
  ruleFiles: RuleFiles;
  images: File[];
  /** What all the others hold. */
  contents: Contents;
}

/** The file under the type that its content has, if the browser can show that. */
async function asImage(file: File, type: string) {
  const typed = new File([file], file.name, { type });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(typed) });
  return image
    .decode()
    .then(
      () => typed,
      () => undefined,
    )
    .finally(() => URL.revokeObjectURL(image.src));
}

/** Pasted cells that name no rule are for the board's. */
async function contextOfPaste(): Promise<Context> {
  const [fallbackRule, text] = [now().rule.spelling, await driver.ask({ type: "ownRule" })];
  return { fallbackRule, files: text === undefined ? [] : [[fallbackRule, text]] };
}

function readOne(content: Incoming, context: Context, signal: AbortSignal, progress: (share: number) => void) {
  const name = typeof content === "string" ? "" : content.name;
  return readWithRules((files) =>
    load({ content, name, ...context, files: [...(context.files ?? []), ...files] }, signal, progress).catch(
      (cause): Contents => {
        if (!isRefusal(cause)) throw cause;
        return {
          patterns: [],
          refusals: [{ code: cause.code, message: cause.message, wantedRule: cause.wantedRule }],
          rules: [],
          imageType: undefined,
        };
      },
    ),
  );
}

/** Among several files, one that cannot be read is listed with its reason, and the others still open. */
export function readAndSort(sources: Incoming[], how: Arrival) {
  const what = sources.length > 1 ? "the files" : sources[0] instanceof File ? sources[0].name : "the pattern";
  return whileReading(`Reading ${what}`, async (progress, signal) => {
    const context = how === "paste" ? await contextOfPaste() : {};
    const contents: Contents = { patterns: [], refusals: [], rules: [], imageType: undefined };
    const sorted: Sorted = { backups: [], ruleFiles: [], images: [], contents };
    const withPatterns: Incoming[] = [];
    for (const [index, source] of sources.entries()) {
      const file = typeof source === "string" ? new File([source], "") : source;
      if (await isBackup(file)) {
        sorted.backups.push(file);
        continue;
      }
      const advance = (share: number) => progress((index + share) / sources.length);
      const { patterns, refusals, rules, imageType } = await readOne(source, context, signal, advance);
      if (patterns.length + refusals.length === 0) {
        sorted.ruleFiles.push(...rules);
        continue;
      }
      withPatterns.push(source);
      const image = imageType && (await asImage(file, imageType));
      if (image) {
        sorted.images.push(image);
        continue;
      }
      const where = sources.length > 1 ? `${file.name}: ` : "";
      contents.patterns.push(...patterns);
      contents.refusals.push(...refusals.map((refusal) => ({ ...refusal, message: where + refusal.message })));
      contents.rules.push(...rules);
    }
    signal.throwIfAborted();
    return { ...sorted, withPatterns };
  });
}
