// The choices that few people need.
import { driver, useStatus } from "../state/board.ts";
import { changeSettings, settings } from "../state/settings.ts";
import { Modal } from "./modal.tsx";

const MEMORY_LIMITS = [16, 64, 256, 512, 1024, 2048];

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

const Settings = () => (
  <Modal id="settings" title="Settings">
    <label class="check">
      <input
        type="checkbox"
        // Not `checked`, which would flick back until the worker has answered.
        defaultChecked={useStatus(({ autoFit }) => autoFit)}
        onChange={({ currentTarget }) => driver.do({ type: "setAutoFit", on: currentTarget.checked })}
      />
      Follow the pattern as it grows or moves
    </label>
    <Memory />
  </Modal>
);

export default Settings;
