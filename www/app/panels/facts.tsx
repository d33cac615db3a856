// An object's figures, the map of its cells' periods, and its codes.
import { Copy } from "lucide-preact";
import type { Facts } from "../../../pkg/lifelab.js";
import { writeClipboard } from "../actions/clipboard.ts";
import { drawPicture } from "../picture.ts";
import { showNotice } from "../state/messages.ts";
import { count, counted } from "../wording.ts";
import "../../styles/facts.css";

const rounded = (number: number, digits: number) => count(Number(number.toFixed(digits)));

export function Code({ name, text }: { name: string; text?: string }) {
  if (!text) return null;
  const copy = async () => {
    const isCopied = await writeClipboard(Promise.resolve(text));
    showNotice(isCopied ? `Copied the ${name}.` : "The browser blocked its clipboard. Select the text to copy it.");
  };
  return (
    <div class="code">
      <small>{name}</small>
      <code>{text}</code>
      <button type="button" aria-label={`Copy the ${name}`} title={`Copy the ${name}`} onClick={copy}>
        <Copy />
      </button>
    </div>
  );
}

function Figures({ heat, volatility, modulus, width, height, ...cells }: NonNullable<Facts["figures"]>) {
  const range = [...new Set([cells.minPopulation, cells.maxPopulation])];
  const rows = [
    ["Cells", range.map(count).join("–"), "The fewest and the most in any phase"],
    ["Box", `${count(width)}×${count(height)}`, "The room that it takes"],
    ["Heat", rounded(heat, 1), "The mean number of cells that change in a generation"],
    ["Volatility", rounded(volatility, 2), "The share of its ever-live cells that change"],
    ["Mod", count(modulus), "The generations until it comes back, perhaps turned or mirrored"],
  ];
  return (
    <dl class="figures">
      {rows.slice(0, heat > 0 ? undefined : 2).map(([name, value, about]) => (
        <div key={name} title={about}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function FactSheet({ facts, children }: { facts: Facts; children?: preact.ComponentChildren }) {
  const { figures, map, legend } = facts;
  return (
    <div class="stack facts">
      {figures && <Figures {...figures} />}
      {figures && (
        <a class="note" href="manual/reference.html#identify" target="_blank" rel="noopener">
          What these figures mean
        </a>
      )}
      {map && (
        <div class="period-map">
          <canvas
            role="img"
            aria-label="Each cell’s period"
            ref={(canvas) => void (canvas && drawPicture(canvas, map))}
          />
          <ul class="note">
            {legend.map(({ period, cells, colour }) => (
              <li key={period} style={{ "--colour": `#${colour.toString(16).padStart(6, "0")}` }}>
                {period === 1 ? "Still" : `Period ${count(period)}`}: {counted(cells, "cell")}
              </li>
            ))}
          </ul>
        </div>
      )}
      {children}
      <Code name="apgcode" text={facts.apgcode} />
      <Code name="least rule" text={facts.minRule} />
      <Code name="greatest rule" text={facts.maxRule} />
    </div>
  );
}
