// A lesson of the tour, or a challenge, beside its practice board.
import { CircleCheck, Link } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { actions, perform } from "../actions/commands.ts";
import { copyLessonLink } from "../actions/lesson-links.ts";
import { practise } from "../actions/practice.ts";
import { CloseButton } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, focusBoard, useStatus } from "../state/board.ts";
import { closingWord } from "../state/courses.ts";
import { panel } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, settings } from "../state/settings.ts";
import { TruthTable } from "./truth-table.tsx";

const STYLES = { tour: "tour", challenges: "challenge", computing: "challenge computing" };

const goTo = (lesson: number | undefined) => () => {
  if (lesson === undefined) focusBoard();
  attempt(() => practise(lesson));
};

async function buildOwnCircuit() {
  await practise(undefined);
  panel.value = "circuits";
}

export function Lesson({ number }: { number: number }) {
  const lessons = useLoaded(() => driver.ask({ type: "lessons" }), []) ?? [];
  const [feedback, isSolved] = [
    useStatus(({ practice }) => practice?.feedback?.text),
    useStatus(({ practice }) => practice?.feedback?.isSolved),
  ];
  const [lesson, next] = [lessons[number], lessons[number + 1]];
  useEffect(() => {
    const { solved } = settings.peek();
    if (isSolved && lesson && !solved.includes(lesson.title)) changeSettings({ solved: [...solved, lesson.title] });
  }, [isSolved, lesson]);
  useEffect(() => void document.getElementById("dock")?.scrollTo(0, 0), [number]);
  if (!lesson) return null;

  const siblings = lessons.filter(({ course }) => course === lesson.course);
  const [isTour, isLast] = [lesson.course === "tour", lesson === siblings.at(-1)];
  const endsTour = isTour && isLast;
  const closing = (isSolved || !lesson.isChallenge) && closingWord(lesson.course, lessons);
  return (
    <section id="lesson" class={STYLES[lesson.course]}>
      <CloseButton label="Back to my board" onClick={goTo(undefined)} />
      <button
        type="button"
        id="lesson-link"
        class="close"
        aria-label="Copy a link to this lesson"
        title="Copy a link to this lesson"
        onClick={() => attempt(() => copyLessonLink(lesson.title))}
      >
        <Link />
      </button>
      <div class="stack" role="status">
        <h2>
          <small>
            {siblings.indexOf(lesson) + 1} of {siblings.length}
          </small>{" "}
          {lesson.title}
        </h2>
        <p>{lesson.text}</p>
        {lesson.isChallenge && (
          <p id="feedback" class={isSolved ? "solved" : ""}>
            {isSolved && <CircleCheck />}
            {feedback}
          </p>
        )}
        {closing && <p class="closing-word">{closing}</p>}
      </div>
      <div class="row">
        {lesson.isChallenge && (
          <button type="button" class="outlined" onClick={goTo(number)}>
            Start again
          </button>
        )}
        {!lesson.isChallenge && number > 0 && (
          <button type="button" class="outlined" onClick={goTo(number - 1)}>
            Previous
          </button>
        )}
        {isTour && (
          <button
            type="button"
            class="outlined"
            data-repeats
            data-job={number}
            onClick={endsTour ? goTo(undefined) : () => perform(actions.step)}
          >
            {endsTour ? "Finish" : "Show me"}
          </button>
        )}
        <button
          type="button"
          class={lesson.isChallenge && !isSolved ? "outlined" : "primary"}
          onClick={next ? goTo(number + 1) : () => attempt(buildOwnCircuit)}
        >
          {endsTour ? "Try a challenge" : !isLast ? "Next" : next ? "Make Life compute" : "Build your own"}
        </button>
      </div>
      {lesson.course === "computing" && <TruthTable />}
    </section>
  );
}
