// Learn: what the game is, the tour, the challenges, the course and the manual.
import { BookOpen, Circle, CircleCheck } from "lucide-preact";
import type { Course, LessonEntry } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { practise } from "../actions/practice.ts";
import { useLoaded } from "../controls/hooks.ts";
import { driver } from "../state/board.ts";
import { closingWord } from "../state/courses.ts";
import { returnToBoard } from "../state/layout.ts";
import { isTouchScreen } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { settings } from "../state/settings.ts";
import { Menu } from "./menu.tsx";
import { Modal } from "./modal.tsx";

function begin(lesson: number) {
  returnToBoard();
  attempt(() => practise(lesson));
}

function Lessons({ course, lessons }: { course: Course; lessons: LessonEntry[] }) {
  const closing = closingWord(course, lessons);
  const mark = ({ title, isChallenge }: LessonEntry) => {
    if (settings.value.solved.includes(title)) return <CircleCheck class="solved" role="img" aria-label="Solved:" />;
    return isChallenge ? <Circle /> : <BookOpen />;
  };
  return (
    <>
      {closing && <p class="closing-word">{closing}</p>}
      <div class="choices marked" id={course}>
        {lessons.map(
          (lesson, number) =>
            lesson.course === course && (
              <button key={lesson.title} type="button" onClick={() => begin(number)}>
                {mark(lesson)}
                <strong>{lesson.title}</strong>
                <small>{lesson.text}</small>
              </button>
            ),
        )}
      </div>
    </>
  );
}

export default function Learn() {
  const lessons = useLoaded(() => driver.ask({ type: "lessons" }), []) ?? [];
  return (
    <Modal id="learn" title="Learn">
      <div class="scroll">
        <p>
          In Conway’s Game of Life, each square is a cell that lives or dies by how many live neighbours it has. You
          draw the start, and four rules do the rest.
        </p>
        <Menu list={[actions.tour, actions.manual, actions.glossary, !isTouchScreen.value && actions.help]} />
        <h3>Challenges</h3>
        <Lessons course="challenges" lessons={lessons} />
        <h3>Life computes</h3>
        <Lessons course="computing" lessons={lessons} />
        <Menu list={[actions.circuits]} />
      </div>
    </Modal>
  );
}
