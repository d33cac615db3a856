// A pattern's name, author and comments, to read and to edit, and what its script does.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Description } from "../../board/protocol.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, useStatus } from "../state/board.ts";
import { Modal } from "./modal.tsx";

/** What was typed is kept however the form goes, and Undo takes it back. */
function Fields({ about, done }: { about: Description; done(): void }) {
  const typed = useRef({ name: about.name, author: about.author, comments: about.comments });
  const board = useRef(useStatus(({ storage }) => storage.provenance.board));
  const keep = () => {
    if (driver.status?.storage.provenance.board === board.current) driver.do({ type: "describe", ...typed.current });
  };
  useLayoutEffect(() => keep, []);
  const field = (name: keyof typeof typed.current) => ({
    defaultValue: about[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => (typed.current[name] = currentTarget.value),
    onChange: keep,
  });
  return (
    <form class="scroll" onSubmit={submitting(done)}>
      <label>
        Name <input type="text" autocomplete="off" {...field("name")} />
      </label>
      <label>
        Author <input type="text" autocomplete="off" {...field("author")} />
      </label>
      <label>
        Comments, and any script <textarea rows={7} {...field("comments")} />
      </label>
      <button type="submit" class="primary">
        Done
      </button>
    </form>
  );
}

const Script = ({ runsScript, labels, notRun }: Description) => (
  <section>
    <label class="check">
      <input
        type="checkbox"
        // Not `checked`, which would flick back until the worker has answered.
        defaultChecked={runsScript}
        onChange={({ currentTarget }) => driver.do({ type: "runScript", on: currentTarget.checked })}
      />
      Run its script
    </label>
    {labels.length > 0 && <p class="note lines">Labels: {labels.join(" · ")}</p>}
    {notRun.length > 0 && (
      <p class="note lines" id="not-run">
        Kept, but not run: {notRun.join(", ")}
      </p>
    )}
  </section>
);

export default function About() {
  const isEditing = useSignal(!useStatus(({ hasDescription }) => hasDescription));
  const changes = [useStatus(({ storage }) => storage.provenance.edition), useStatus(({ script }) => script?.number)];
  const about = useLoaded(() => driver.ask({ type: "about" }), changes);
  return (
    <Modal id="about" title={useStatus(({ name }) => name || "Untitled")}>
      {about && isEditing.value && <Fields about={about} done={() => (isEditing.value = false)} />}
      {about && !isEditing.value && (
        <div class="scroll">
          <button type="button" class="outlined" onClick={() => (isEditing.value = true)}>
            Edit name and comments
          </button>
          {about.author && <p class="note">{about.author}</p>}
          <p id="about-text" class="lines">
            {about.text}
          </p>
          {about.runsScript !== undefined && <Script {...about} />}
        </div>
      )}
    </Modal>
  );
}
