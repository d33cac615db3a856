// How a problem is going, or how it ended: found, none in this box, or gave up.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { type Asker, findAnother, findSmaller, type Run, runs, stop } from "../solver/running.ts";
import { driver } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { look } from "../state/settings.ts";
import { counted } from "../wording.ts";
import "../../styles/solver.css";

const box = (size: [number, number] = [0, 0]) => `a box of ${size.join("×")}`;

function words({ best, report, ending, earlier, posed, seconds = 0 }: Run): [string, string] {
  const [cells, time] = [counted(best?.cells.length ?? 0, "cell"), counted(Math.floor(seconds), "second")];
  const [none, room] = [
    earlier.length > 0 ? "No other" : "None",
    report?.isWholeGrid ? "this grid" : box(report?.ruledOut),
  ];
  const ruledOut = report?.ruledOut ? ` ${none} fits ${room}.` : "";
  if (!ending && best) return [`Best so far: ${cells}`, `Looking for a smaller one, for ${time} now.`];
  if (!ending) return ["Looking…", report?.trying ? `In ${box(report.trying)}, for ${time} now.${ruledOut}` : ""];
  if (best)
    return [
      `Found: ${cells}`,
      report?.isProved ? `It is proved that nothing smaller fits ${room}.` : "Life Lab has run it, to be sure.",
    ];
  if (report?.isOrphan)
    return ["A Garden of Eden", "It is proved that nothing can become these cells, whatever is around them."];
  if (report?.isProved && report.isWholeGrid)
    return [`${none} on this grid`, "That is proved for this grid, but not for all surroundings."];
  if (report?.isProved)
    return [
      `${none} in this box`,
      `That is proved only for ${room}${posed.target ? ", and not for all surroundings." : ". A larger one may have an answer."}`,
    ];
  const cause = ending === "memory" ? "The memory limit was reached" : `It was stopped after ${time}`;
  return ["Gave up", `${cause}, so there may still be an answer.${ruledOut}`];
}

interface Props {
  asker: Asker;
  patienceMs: number;
  /** What can be done with an answer. */
  children: ComponentChildren;
}

export function SolverOutcome({ asker, patienceMs, children }: Props) {
  const [run, card] = [runs[asker].value, useRef<HTMLDivElement>(null)];
  const stored = run?.stored;
  const picture = useLoaded(
    async () => stored && driver.ask({ type: "thumbnail", source: { stored } }),
    [stored, look.value],
  );
  useLayoutEffect(() => {
    card.current?.scrollIntoView({ block: "nearest" });
    // The button that was pressed is gone, and the keys should stay here.
    if (document.activeElement === document.body) card.current?.focus();
  }, [run?.posed, run?.ending, Boolean(stored)]);
  if (!run) return null;
  const [title, detail] = words(run);
  return (
    <div id="solver-outcome" class="stack" ref={card} tabIndex={-1}>
      <div class="row">
        {stored && <Thumbnail picture={picture} />}
        <p class="grow">
          <strong role="status">{title}</strong>
          <small>{detail}</small>
        </p>
        {!run.ending && (
          <button type="button" class="outlined" onClick={stop}>
            Stop
          </button>
        )}
      </div>
      {run.ending && stored && (
        <div class="answers">
          {children}
          <button type="button" class="outlined" onClick={() => attempt(() => findAnother(asker, run, patienceMs))}>
            Next answer
          </button>
          {!run.report?.isProved && (
            <button type="button" class="outlined" onClick={() => attempt(() => findSmaller(asker, run))}>
              A smaller one
            </button>
          )}
        </div>
      )}
    </div>
  );
}
