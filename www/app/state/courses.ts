// What is said to someone who has solved a whole set of challenges.
import type { Course, LessonEntry } from "../../board/protocol.ts";
import { settings } from "./settings.ts";

const CLOSING_WORDS: Partial<Record<Course, string>> = {
  challenges:
    "You have solved every challenge. You can read Life’s next move, and build things that last, tick and fly. Next, make it compute.",
  computing:
    "You have finished the whole course. From four rules you made signals, gates and a sum, which is how every computer begins.",
};

export function closingWord(course: Course, lessons: LessonEntry[]) {
  const challenges = lessons.filter((lesson) => lesson.course === course && lesson.isChallenge);
  const areSolved = challenges.length > 0 && challenges.every(({ title }) => settings.value.solved.includes(title));
  return areSolved ? CLOSING_WORDS[course] : undefined;
}
