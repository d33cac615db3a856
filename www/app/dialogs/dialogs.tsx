// The dialog that is open, and any question over it.
import { later } from "../controls/later.tsx";
import { closeDialog, dialog, question } from "../state/layout.ts";
import { Commands } from "./commands.tsx";
import { Modal } from "./modal.tsx";
import { More } from "./more.tsx";

const DIALOGS = {
  gallery: later(() => import("./gallery.tsx"), closeDialog),
  more: More,
  export: later(() => import("./export.tsx"), closeDialog),
  about: later(() => import("./about.tsx"), closeDialog),
  chooser: later(() => import("./chooser.tsx"), closeDialog),
  image: later(() => import("./image.tsx"), closeDialog),
  help: later(() => import("./help.tsx"), closeDialog),
  commands: Commands,
  learn: later(() => import("./learn.tsx"), closeDialog),
  keep: later(() => import("./keep.tsx"), closeDialog),
  settings: later(() => import("./settings.tsx"), closeDialog),
  rule: later(() => import("./rule-text.tsx"), closeDialog),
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
