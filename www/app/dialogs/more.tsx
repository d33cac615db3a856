// All that has no room in the bars, by what a person wants to do.
import { actions } from "../actions/commands.ts";
import { buttonsFor } from "../controls/button.tsx";
import { GoTo } from "../controls/footer.tsx";
import { returnToBoard } from "../state/layout.ts";
import { hasRoomInFooter, hasRoomInHeader } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { update } from "../storage/offline.ts";
import { Menu } from "./menu.tsx";
import { Modal } from "./modal.tsx";

export function More() {
  const [notInHeader, notInFooter] = [!hasRoomInHeader.value, !hasRoomInFooter.value];
  const groups = {
    Make: [actions.text, notInHeader && actions.rule, actions.grid, actions.bench, actions.circuits],
    Examine: [
      notInHeader && actions.identify,
      notInHeader && actions.explain,
      notInFooter && actions.timeline,
      !notInHeader && actions.settle,
    ],
    Discover: [actions.earlier, actions.solve, actions.search],
    Keep: [actions.keep, notInHeader && actions.save, actions.export, notInHeader && actions.open],
  };
  const changeOver = update.value;
  return (
    <Modal id="more" title="More">
      <div class="scroll">
        {changeOver && (
          <button type="button" class="primary" onClick={() => attempt(changeOver)}>
            Update to the new version
          </button>
        )}
        {Object.entries(groups).map(([name, list]) => (
          <section key={name}>
            <h3>{name}</h3>
            <Menu list={list}>{name === "Examine" && notInFooter && <GoTo />}</Menu>
          </section>
        ))}
        <div class="row spread">
          {buttonsFor([actions.fullScreen, actions.themes, actions.settings, actions.commands], {
            class: "tool",
            before: returnToBoard,
          })}
        </div>
      </div>
    </Modal>
  );
}
