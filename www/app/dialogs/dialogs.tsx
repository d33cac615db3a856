// The dialog that is open, and any question over it.
import { later } from "../controls/later.tsx";
import { closeDialog, dialog, question } from "../state/layout.ts";
import { Challenges } from "./challenges.tsx";
import { Commands } from "./commands.tsx";
import { Export } from "./export.tsx";
import { Gallery } from "./gallery.tsx";
import { Help } from "./help.tsx";
import { Modal } from "./modal.tsx";
import { More } from "./more.tsx";
import { RuleText } from "./rule-text.tsx";

const DIALOGS = {
  gallery: Gallery,
  more: More,
  export: Export,
  about: later(() => import("./about.tsx"), closeDialog),
  chooser: later(() => import("./chooser.tsx"), closeDialog),
  image: later(() => import("./image.tsx"), closeDialog),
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
