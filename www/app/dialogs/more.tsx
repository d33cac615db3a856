// All that has no room in the bars, by purpose.
import type { ComponentChildren } from "preact";
import { type Action, actions } from "../actions/commands.ts";
import { buttonsFor } from "../controls/button.tsx";
import { GoTo } from "../controls/footer.tsx";
import { useStatus } from "../state/board.ts";
import { returnToBoard } from "../state/layout.ts";
import { hasRoomForPan, hasRoomForZoom, hasRoomInFooter, hasRoomInHeader } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, settings } from "../state/settings.ts";
import { update } from "../storage/offline.ts";
import { Modal } from "./modal.tsx";

const MEMORY_LIMITS = [16, 64, 256, 512, 1024, 2048];

const Group = ({ name, list, children }: { name: string; list: (Action | false)[]; children?: ComponentChildren }) => (
  <section class={list.filter(Boolean).length <= 2 && !children ? "group half" : "group"}>
    <h3>{name}</h3>
    <div class="tiles">
      {buttonsFor(list, { before: returnToBoard })}
      {children}
    </div>
  </section>
);

function Memory() {
  const megabytes = (bytes: number) => Math.ceil(bytes / 2 ** 20);
  const [used, peak] = [useStatus(({ bytes }) => megabytes(bytes)), useStatus(({ heapBytes }) => megabytes(heapBytes))];
  return (
    <div class="row memory">
      <label>
        Memory limit
        <select
          id="memory"
          value={settings.value.memoryMegabytes}
          onChange={({ currentTarget }) => changeSettings({ memoryMegabytes: Number(currentTarget.value) })}
        >
          {MEMORY_LIMITS.map((limit) => (
            <option key={limit} value={limit}>
              {limit < 1024 ? `${limit} MB` : `${limit / 1024} GB`}
            </option>
          ))}
        </select>
      </label>
      <p class="note grow" id="memory-used">
        The cells take {used} MB. With undo and the timeline, the peak so far is {peak} MB.
      </p>
    </div>
  );
}

export function More() {
  const [notInHeader, notInFooter, hasNoZoom] = [!hasRoomInHeader.value, !hasRoomInFooter.value, !hasRoomForZoom.value];
  const { open, save, explain, identify, rule, timeline, pan, zoomIn, zoomOut } = actions;
  const changeOver = update.value;
  return (
    <Modal id="more" title="More">
      <div class="scroll">
        {changeOver && (
          <button type="button" class="primary" onClick={() => attempt(changeOver)}>
            Update to the new version
          </button>
        )}
        <Group name="Learn" list={[actions.tour, actions.challenges, actions.help, actions.commands]} />
        <Group name="Draw" list={[actions.line, actions.mirrorX, actions.mirrorY, actions.text]} />
        <Group
          name="Explore"
          list={[
            notInHeader && explain,
            notInHeader && identify,
            notInHeader && rule,
            actions.grid,
            actions.search,
            actions.bench,
            !notInHeader && actions.settle,
          ]}
        />
        <Group name="Time" list={[notInFooter && timeline, actions.startHere]}>
          {notInFooter && <GoTo />}
        </Group>
        <Group
          name="View"
          list={[
            actions.themes,
            actions.autoFit,
            actions.envelope,
            hasNoZoom && zoomIn,
            hasNoZoom && zoomOut,
            !hasRoomForPan.value && pan,
          ]}
        />
        <Group
          name="Files"
          list={[
            notInHeader && open,
            notInHeader && save,
            actions.export,
            actions.post,
            actions.about,
            actions.welcome,
          ]}
        />
        <Memory />
      </div>
    </Modal>
  );
}
