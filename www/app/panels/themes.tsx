// Themes, light or dark, and how cells are coloured.
import type { Colouring, Theme } from "../../board/protocol.ts";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver, useStatus } from "../state/board.ts";
import { changeSettings, chooseTheme, look, settings, THEMES } from "../state/settings.ts";

const APPEARANCES = { system: "System", light: "Light", dark: "Dark" } as const;
const COLOURINGS: Record<Colouring, string> = {
  themed: "As the theme has them",
  colourful: "Colourful",
  age: "By age",
  trails: "Fading trails",
};

const entriesOf = <K extends string>(names: Record<K, string>) => Object.entries(names) as [K, string][];

function Swatch({ theme, name }: { theme: Theme; name: string }) {
  const { dark } = look.value;
  const picture = useLoaded(() => driver.ask({ type: "swatch", look: { theme, dark } }), [dark]);
  return (
    <button type="button" aria-pressed={look.value.theme === theme} onClick={() => chooseTheme(theme)}>
      <Thumbnail picture={picture} />
      {name}
    </button>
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
    <div class="swatches">
      {entriesOf(THEMES).map(([theme, name]) => (
        <Swatch key={theme} theme={theme} name={name} />
      ))}
    </div>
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
