// Themes, a person's own colours, light or dark, and how cells are coloured.
import type { Colouring, Look, OwnColours } from "../../board/protocol.ts";
import { css } from "../../board/surfaces.ts";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { changeSettings, chooseColours, chooseTheme, look, ownColours, settings, THEMES } from "../state/settings.ts";

const APPEARANCES = { system: "System", light: "Light", dark: "Dark" } as const;
const COLOURINGS: Record<Colouring, string> = {
  themed: "As the theme has them",
  colourful: "Colourful",
  age: "By age",
  trails: "Fading trails",
};

const entriesOf = <K extends string>(names: Record<K, string>) => Object.entries(names) as [K, string][];

const PARTS = { background: "Background", cells: "Cells", trail: "Trail" } as const;

function Swatch({ name, look, isOn, choose }: { name: string; look: Look; isOn: boolean; choose(): void }) {
  const picture = useLoaded(() => driver.ask({ type: "swatch", look }), [JSON.stringify(look)]);
  return (
    <button type="button" aria-pressed={isOn} onClick={choose}>
      <Thumbnail picture={picture} />
      {name}
    </button>
  );
}

/** The colours on show may have come with a link. They become the visitor's own once chosen or changed. */
function Swatches() {
  const shown: OwnColours = JSON.parse(useStatus(({ look }) => JSON.stringify(look.own ?? {})));
  const [isOwn, own] = [Object.keys(shown).length > 0, { ...ownColours.value, ...shown }];
  const { theme: chosen, dark } = look.value;
  return (
    <>
      <div class="swatches">
        {entriesOf(THEMES).map(([theme, name]) => (
          <Swatch
            key={theme}
            name={name}
            look={{ theme, dark }}
            isOn={!isOwn && theme === chosen}
            choose={() => chooseTheme(theme)}
          />
        ))}
        <Swatch
          name="Own colours"
          look={{ theme: chosen, dark, own }}
          isOn={isOwn}
          choose={() => attempt(() => chooseColours({}))}
        />
      </div>
      {isOwn && (
        <div class="fields three own-colours">
          {entriesOf(PARTS).map(([part, name]) => (
            <label key={part}>
              {name}
              <input
                type="color"
                value={css(own[part])}
                onInput={({ currentTarget }) =>
                  attempt(() => chooseColours({ [part]: Number.parseInt(currentTarget.value.slice(1), 16) }))
                }
              />
            </label>
          ))}
        </div>
      )}
    </>
  );
}

const Themes = () => (
  <>
    <h2>Themes</h2>
    <fieldset class="segments">
      <legend class="unseen">Light or dark</legend>
      {entriesOf(APPEARANCES).map(([appearance, name]) => (
        <button
          key={appearance}
          type="button"
          aria-pressed={settings.value.appearance === appearance}
          onClick={() => changeSettings({ appearance })}
        >
          {name}
        </button>
      ))}
    </fieldset>
    <Swatches />
    <label>
      Colours
      <select
        value={useStatus(({ colouring }) => colouring)}
        onChange={({ currentTarget }) =>
          driver.do({ type: "setColouring", colouring: currentTarget.value as Colouring })
        }
      >
        {entriesOf(COLOURINGS).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  </>
);

export default Themes;
