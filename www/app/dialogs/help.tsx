// The rules of Life in brief, and the keys.
import { Fragment } from "preact";
import { actions, GROUPS } from "../actions/commands.ts";
import { ActionButton, spellKey } from "../controls/button.tsx";
import { returnToBoard } from "../state/layout.ts";
import { isTouchScreen } from "../state/media.ts";
import { Modal } from "./modal.tsx";

const Keys = () => (
  <>
    <p>The arrows pan, or move the cell cursor or a floating pattern. With Shift they select.</p>
    <div class="key-groups">
      {GROUPS.map(([name, group]) => (
        <section key={name}>
          <h3>{name}</h3>
          <dl>
            {group.map(
              ({ label, keys }) =>
                keys?.[0] && (
                  <Fragment key={label}>
                    <dt>{label}</dt>
                    <dd>
                      <kbd>{spellKey(keys[0])}</kbd>
                    </dd>
                  </Fragment>
                ),
            )}
          </dl>
        </section>
      ))}
    </div>
  </>
);

const Help = () => (
  <Modal id="help" title="How it works">
    <div class="scroll">
      <p>
        Each cell has eight neighbours. A live cell with two or three live neighbours survives, and a dead cell with
        exactly three is born. All others are dead in the next generation.
      </p>
      <p>In most themes a cell changes colour as it ages, and leaves a pale trail when it dies.</p>
      <div class="row">
        <ActionButton action={actions.tour} label="Take the short tour" class="primary" before={returnToBoard} />
      </div>
      <p>
        {isTouchScreen.value
          ? "Pinch to zoom, and drag with two fingers to pan."
          : "Scroll to zoom, and drag with the right button to pan. Drop or paste a pattern file to open it."}{" "}
        Press Draw again for lines, mirrors and text.
      </p>
      {isTouchScreen.value ? (
        <details>
          <summary>Keys</summary>
          <Keys />
        </details>
      ) : (
        <Keys />
      )}
    </div>
  </Modal>
);

export default Help;
