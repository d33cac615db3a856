// The challenges, with a mark on those that have been solved.
import { Circle, CircleCheck } from "lucide-preact";
import { practise } from "../actions/commands.ts";
import { useLoaded } from "../controls/hooks.ts";
import { driver } from "../state/board.ts";
import { returnToBoard } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { settings } from "../state/settings.ts";
import { Modal } from "./modal.tsx";

function begin(lesson: number) {
  returnToBoard();
  attempt(() => practise(lesson));
}

export default function Challenges() {
  const lessons = useLoaded(() => driver.ask({ type: "lessons" }), []);
  return (
    <Modal id="challenges" title="Challenges">
      <div class="scroll">
        <p class="note">Each has a board of its own, and checks your answer as you draw.</p>
        <div class="choices marked">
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
