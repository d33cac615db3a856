// The keyboard shortcuts.
import { Fragment } from "preact";
import { GROUPS } from "../actions/commands.ts";
import { spellKey } from "../controls/button.tsx";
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
  <Modal id="help" title="Keyboard shortcuts">
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it */}
    <div class="scroll" tabIndex={0}>
      <p>Scroll to zoom, and drag with the right button to pan. Drop or paste a pattern to open it.</p>
      <Keys />
    </div>
  </Modal>
);

export default Help;
