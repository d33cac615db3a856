// The dialog that is open, and any question over it.
import { useLoaded } from "../controls/hooks.ts";
import { driver, useStatus } from "../state/board.ts";
import { dialog, question } from "../state/layout.ts";
import { Challenges } from "./challenges.tsx";
import { Commands } from "./commands.tsx";
import { Export } from "./export.tsx";
import { Gallery } from "./gallery.tsx";
import { Help } from "./help.tsx";
import { Modal } from "./modal.tsx";
import { More } from "./more.tsx";
import { RuleText } from "./rule-text.tsx";

function About() {
  const about = useLoaded(() => driver.ask({ type: "about" }), []);
  return (
    <Modal id="about" title={useStatus(({ name }) => name || "Untitled")}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll a long text */}
      <div class="scroll" tabIndex={0}>
        <p class="note">{about?.author}</p>
        <p id="about-text">{about?.text}</p>
      </div>
    </Modal>
  );
}

const DIALOGS = {
  gallery: Gallery,
  more: More,
  export: Export,
  about: About,
  help: Help,
  commands: Commands,
  challenges: Challenges,
  rule: RuleText,
};

export function Dialogs() {
  const [Dialog, asked] = [dialog.value && DIALOGS[dialog.value], question.value];
  return (
    <>
      {Dialog && <Dialog />}
      {asked && (
        <Modal id="confirm" title="Are you sure?" close={() => asked.answer(false)}>
          <p>{asked.text}</p>
          <div class="row">
            <button type="button" class="outlined" onClick={() => asked.answer(false)}>
              No, keep it
            </button>
            <button type="button" class="primary grow" onClick={() => asked.answer(true)}>
              {asked.yes}
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}
