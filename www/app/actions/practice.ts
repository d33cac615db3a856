// Going to a lesson or a challenge, and keeping each attempt across a reload.
import { driver } from "../state/board.ts";
import { panel, strip } from "../state/layout.ts";
import { notice, showError } from "../state/messages.ts";
import { reportFailure } from "../storage/autosave.ts";
import { readAttempt, writeAttempt } from "../storage/database.ts";
import { tabMemory } from "../storage/tab.ts";
import { takeLinkedLesson } from "./lesson-links.ts";

/** The challenge on show, and the edition of its board that is stored. */
let stored: { lesson: number; title: string; edition?: number } | undefined;

/** With no lesson, it goes back to the visitor's own board. */
export async function practise(lesson: number | undefined) {
  [driver.playing, panel.value, strip.value] = [false, undefined, undefined];
  notice.value = undefined;
  const entry = lesson === undefined ? undefined : (await driver.ask({ type: "lessons" }))[lesson];
  const cells = entry?.isChallenge ? await readAttempt(entry.title).catch(() => undefined) : undefined;
  if (lesson !== stored?.lesson)
    stored = entry?.isChallenge && lesson !== undefined ? { lesson, title: entry.title } : undefined;
  await driver.run({ type: "practise", lesson, attempt: cells && { stored: cells } });
}

/** Goes to the lesson that the address names, or else to the one that this tab was at. */
export async function resumePractice() {
  const lesson = tabMemory("lesson");
  driver.onReply.add(({ practice }) => {
    if (`${practice?.lesson ?? ""}` !== tabMemory("lesson")) tabMemory("lesson", `${practice?.lesson ?? ""}`);
    if (!stored || practice?.lesson !== stored.lesson || practice.edition === stored.edition) return;
    const [{ title }, isEdit] = [stored, stored.edition !== undefined];
    stored.edition = practice.edition;
    if (isEdit)
      driver
        .ask({ type: "attempt" })
        .then((cells) => writeAttempt(title, cells))
        .catch(reportFailure);
  });
  const linked = await takeLinkedLesson().catch(showError);
  if (linked !== undefined || lesson) await practise(linked ?? Number(lesson)).catch(() => {});
}
