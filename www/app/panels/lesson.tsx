// A lesson of the tour, or a challenge, beside its practice board.
import { CircleCheck } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { actions, perform } from "../actions/commands.ts";
import { practise } from "../actions/practice.ts";
import { CloseButton } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, focusBoard, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, settings } from "../state/settings.ts";

const goTo = (lesson: number | undefined) => () => {
  if (lesson === undefined) focusBoard();
  attempt(() => practise(lesson));
};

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
  }, [isSolved]);
  if (!lesson) return null;

  const siblings = lessons.filter(({ isChallenge }) => isChallenge === lesson.isChallenge);
  const endsTour = !lesson.isChallenge && next?.isChallenge;
  return (
    <section id="lesson" class={lesson.isChallenge ? "challenge" : "tour"}>
      <CloseButton label="Back to my board" onClick={goTo(undefined)} />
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
        {!lesson.isChallenge && (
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
          onClick={goTo(next && number + 1)}
        >
          {endsTour ? "Try a challenge" : next ? "Next" : "Finish"}
        </button>
      </div>
    </section>
  );
}
