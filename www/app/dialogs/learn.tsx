// Learn: what the game is, the tour, the challenges and the manual.
import { Circle, CircleCheck } from "lucide-preact";
import { actions } from "../actions/commands.ts";
import { practise } from "../actions/practice.ts";
import { useLoaded } from "../controls/hooks.ts";
import { driver } from "../state/board.ts";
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

export default function Learn() {
  const lessons = useLoaded(() => driver.ask({ type: "lessons" }), []);
  return (
    <Modal id="learn" title="Learn">
      <div class="scroll">
        <p>
          In Conway’s Game of Life, each square is a cell that lives or dies by how many live neighbours it has. You
          draw the start, and four rules do the rest.
        </p>
        <Menu list={[actions.tour, actions.manual, actions.glossary, !isTouchScreen.value && actions.help]} />
        <h3>Challenges</h3>
        <div class="choices marked" id="challenges">
          {lessons?.map(
            ({ title, text, isChallenge }, lesson) =>
              isChallenge && (
                <button key={title} type="button" onClick={() => begin(lesson)}>
                  {settings.value.solved.includes(title) ? (
                    <CircleCheck class="solved" role="img" aria-label="Solved:" />
                  ) : (
                    <Circle />
                  )}
                  <strong>{title}</strong>
                  <small>{text}</small>
                </button>
              ),
          )}
        </div>
      </div>
    </Modal>
  );
}
