// Keep: the ways to hold on to a board, and how they differ.
import { useRef } from "preact/hooks";
import { actions } from "../actions/commands.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver, now, useStatus } from "../state/board.ts";
import { dialog, returnToBoard } from "../state/layout.ts";
import { attempt, showNotice } from "../state/messages.ts";
import { keep } from "../storage/patterns.ts";
import { Menu } from "./menu.tsx";
import { Modal } from "./modal.tsx";

const restore = { ...actions.open, label: "Restore a backup", about: "open that file, in any browser" };

export default function Keep() {
  const [field, isKeeping] = [useRef<HTMLInputElement>(null), useRef(false)];
  const subject = useStatus(({ selection }) => (selection ? "selection" : "board"));
  const picture = useLoaded(() => driver.ask({ type: "thumbnail", source: undefined }), []);
  const keepOnce = async () => {
    const name = field.current?.value ?? "";
    if (isKeeping.current) return;
    isKeeping.current = true;
    await keep(name).finally(() => (isKeeping.current = false));
    returnToBoard();
    showNotice(`Kept “${name.trim()}” under Patterns, in My patterns.`, {
      label: "Show it",
      run: () => (dialog.value = "gallery"),
    });
  };
  return (
    <Modal id="keep" title="Keep">
      <div class="scroll">
        <div class="subject">
          <Thumbnail picture={picture} />
          <p>
            This browser remembers your board as you work. Give the {subject} a name to keep it for good, in My
            patterns.
          </p>
        </div>
        <form class="row" onSubmit={submitting(() => attempt(keepOnce))}>
          <input
            ref={field}
            type="text"
            class="grow"
            aria-label="Name for this pattern"
            placeholder={`Name this ${subject}`}
            defaultValue={now().selection ? "" : now().name}
            onFocus={({ currentTarget }) => currentTarget.select()}
            maxLength={100}
            required
          />
          <button type="submit" class="primary">
            Keep it
          </button>
        </form>
        <p class="note">A browser can lose what it stores. For a copy of your own, make a file:</p>
        <Menu list={[actions.save, actions.export, actions.backup, restore]} />
      </div>
    </Modal>
  );
}
