// Addresses that open a lesson, such as `?lesson=build-not`.
import { driver } from "../state/board.ts";
import { showNotice } from "../state/messages.ts";
import { writeClipboard } from "./clipboard.ts";

const PARAMETER = "lesson";

const nameInLinks = (title: string) => title.toLowerCase().replace(/[^a-z]+/g, "-");

/** The number of the address's lesson. It leaves the address, so that a reload stays wherever the visitor has got to. */
export async function takeLinkedLesson() {
  const address = new URL(location.href);
  const name = address.searchParams.get(PARAMETER);
  if (name === null) return undefined;
  address.searchParams.delete(PARAMETER);
  history.replaceState(null, "", address);
  const lessons = await driver.ask({ type: "lessons" });
  const number = lessons.findIndex(({ title }) => nameInLinks(title) === nameInLinks(name));
  if (number < 0) throw new Error("The link names a lesson that is not here. Learn lists them all.");
  return number;
}

export async function copyLessonLink(title: string) {
  const { href } = new URL(`?${PARAMETER}=${nameInLinks(title)}`, location.href);
  const isCopied = await writeClipboard(Promise.resolve(href));
  showNotice(isCopied ? `Link copied. It opens “${title}”.` : `This link opens “${title}”: ${href}`);
}
