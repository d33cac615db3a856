// What Identify and Run until settled found.
import type { Objects } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { button, byId, canvasOf, count, make, onClick, setShown, setState, setText } from "./dom.ts";
import { panel, showPanel } from "./layout.ts";
import { announce } from "./messages.ts";
import { run } from "./transport.ts";

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A headline and a sentence. */
function verdict({ whole, kinds, generation, settled }: Objects, subject: string): [string, string] {
  const objects = kinds
    .filter(({ identity }) => identity.kind !== "unknown")
    .reduce((sum, kind) => sum + kind.count, 0);
  const tally = `${count(objects)} object${objects === 1 ? "" : "s"}`;
  const later = `after ${count(whole.after)} generation${whole.after === 1 ? "" : "s"}`;
  if (settled)
    return [
      `Settled at generation ${count(generation)}`,
      kinds.length > 0 ? `${tally}. Choose a kind to see where.` : "Nothing is left.",
    ];
  if (kinds.length === 0) return ["Nothing here", `The ${subject} is empty.`];
  if (whole.kind === "dies") return ["Dies out", `The ${subject} is empty ${later}.`];
  if (whole.kind !== "unknown" && whole.after > 0)
    return ["Still changing", `It repeats ${later}: ${whole.name ? `${whole.name}, ` : ""}${whole.description}.`];
  if (kinds.some(({ identity }) => identity.kind === "unknown") && whole.kind === "unknown") {
    return [
      "Still changing",
      `No repeat was found for the whole ${subject}${objects > 0 ? `, but it holds ${tally}` : ""}. Guns and puffers grow for ever, and never settle.`,
    ];
  }
  if (objects > 1)
    return [
      tally,
      `At generation ${count(generation)}.${whole.kind === "unknown" ? "" : ` Together: ${whole.description}.`} Choose a kind to see where.`,
    ];
  return [
    whole.name ?? capitalised(whole.kind),
    `${capitalised(whole.description)}${whole.heading && `, heading ${whole.heading}`}.`,
  ];
}

export function setUpObjects(app: App) {
  const { driver } = app;
  const choices = () => [...byId("kinds").children];
  let counted: number | undefined;

  const highlight = (index: number | undefined) => {
    choices().forEach((choice, other) => void setState(choice, "pressed", other === index));
    driver.do("highlight", index);
  };

  const show = (finding: Objects, hasSelection: boolean) => {
    const [headline, sentence] = verdict(finding, hasSelection ? "selection" : "board");
    const edgesMatter = finding.settled && driver.status?.grid;
    const detail = `${sentence}${edgesMatter ? " This grid has edges, so the infinite plane may give another result." : ""}`;
    setText("verdict", headline);
    setText(
      "verdict-detail",
      `${detail}${finding.moreKinds > 0 ? ` ${count(finding.moreKinds)} rarer kinds are not listed.` : ""}`,
    );
    const rows = finding.kinds.map(({ identity, label, count: number, thumbnail }, index) => {
      const isUnsettled = identity.kind === "unknown";
      const name = isUnsettled ? "Unsettled area" : (identity.name ?? (label || capitalised(identity.kind)));
      const toggle = () => highlight(choices()[index]?.ariaPressed === "true" ? undefined : index);
      const row = button(
        toggle,
        canvasOf(thumbnail),
        make("strong", {}, `${count(number)} × ${name}`),
        make("small", {}, isUnsettled ? "does not repeat yet" : identity.description),
      );
      return Object.assign(row, { ariaPressed: "false" });
    });
    byId("kinds").replaceChildren(...rows);
    setShown(
      byId("settle"),
      !finding.settled && finding.kinds.length > 0 && (finding.whole.kind === "unknown" || finding.whole.after > 0),
    );
    showPanel("objects");
    announce(`${headline}. ${detail}`);
  };

  onClick("identify", () => run(app, "identify"));
  byId("objects").addEventListener("close", () => highlight(undefined));
  driver.onReply.add(({ finding, revision, selection, busy }) => {
    if (finding?.type === "objects") {
      counted = revision;
      show(finding, selection !== undefined);
    } else if (panel === "objects" && revision !== counted && !busy) {
      // What it says is no longer true.
      showPanel(undefined);
    }
  });
}
