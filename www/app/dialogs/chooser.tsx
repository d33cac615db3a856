// The patterns and images of a post, a zip or several files, to choose one from.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Loaded } from "../../board/protocol.ts";
import { bringInRules, receive, traceImage } from "../actions/opening.ts";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { type Arrival, offered } from "../state/arrivals.ts";
import { driver } from "../state/board.ts";
import { dialog } from "../state/layout.ts";
import { attempt, showNotice } from "../state/messages.ts";
import { look } from "../state/settings.ts";
import { counted, matches } from "../wording.ts";
import { Card, CardAction } from "./card.tsx";
import { Modal } from "./modal.tsx";

/** A zip may hold thousands, and each card costs a thumbnail. */
const PAGE = 48;
const FEW = 9;

async function choose({ board, notices }: Loaded, how: Arrival | "stamp") {
  await receive({ stored: board }, how, notices);
  if (how === "open")
    showNotice(notices.join(" ") || "Opened one of several.", {
      label: "Choose another",
      run: () => (dialog.value = "chooser"),
    });
}

function Choice({ pattern, name, how }: { pattern: Loaded; name: string; how: Arrival }) {
  const source = { stored: pattern.board };
  const picture = useLoaded(() => driver.ask({ type: "thumbnail", source }), [pattern, look.value]);
  return (
    <Card
      name={name}
      lines={[counted(pattern.population, "cell"), pattern.rule]}
      picture={
        <span class="preview">
          <Thumbnail picture={picture} />
        </span>
      }
      open={() => choose(pattern, how)}
    >
      <div class="actions">
        <CardAction label="Stamp" name={name} run={() => choose(pattern, "stamp")} />
      </div>
    </Card>
  );
}

function ImageChoice({ file, how }: { file: File; how: Arrival }) {
  const url = useMemo(() => URL.createObjectURL(file), []);
  useEffect(() => () => URL.revokeObjectURL(url), []);
  const picture = (
    <span class="preview">
      <img src={url} alt="" loading="lazy" />
    </span>
  );
  return (
    <Card
      name={file.name}
      lines={["An image, to turn into cells"]}
      picture={picture}
      open={() => traceImage(file, how)}
    />
  );
}

export default function Chooser() {
  const [search, shown] = [useSignal(""), useSignal(PAGE)];
  if (!offered.value) return null;
  const { patterns, refusals, rules, images, how } = offered.value;
  // Patterns with no name of their own all have their file's.
  const nameOf = ({ name }: Loaded, index: number) =>
    name && ![patterns[index - 1]?.name, patterns[index + 1]?.name].includes(name)
      ? name
      : `${name || "Pattern"} ${index + 1}`;
  const found = patterns
    .map((pattern, index) => ({ pattern, index, name: nameOf(pattern, index) }))
    .filter(({ pattern, name }) => matches(`${name} ${pattern.rule}`, search.value));
  const choices = [
    patterns.length > 0 && counted(patterns.length, "pattern"),
    images.length > 0 && counted(images.length, "image"),
  ]
    .filter(Boolean)
    .join(" and ");
  return (
    <Modal id="chooser" title={choices ? `Choose from ${choices}` : "Nothing opened"}>
      {patterns.length > FEW && (
        <input
          type="search"
          aria-label="Search"
          placeholder="Search by name or rule"
          onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        />
      )}
      <div class="scroll">
        {refusals.length > 0 && (
          <details open={!choices || refusals.length <= 3}>
            <summary class="danger">{refusals.length} could not be read</summary>
            <p class="note lines">{refusals.map(({ message }) => message).join("\n")}</p>
          </details>
        )}
        <ul class="cards">
          {found.slice(0, shown.value).map(({ pattern, index, name }) => (
            <Choice key={index} pattern={pattern} name={name} how={how} />
          ))}
          {images.map((file) => (
            <ImageChoice key={file} file={file} how={how} />
          ))}
        </ul>
        {patterns.length > 0 && found.length === 0 && <p class="note">Nothing matches that.</p>}
        {found.length > shown.value && (
          <button type="button" class="outlined" onClick={() => (shown.value += PAGE)}>
            Show more
          </button>
        )}
        {rules.length > 0 && (
          <button type="button" class="outlined" onClick={() => attempt(() => bringInRules(rules))}>
            Add {counted(rules.length, "rule file")} to my rules
          </button>
        )}
      </div>
    </Modal>
  );
}
