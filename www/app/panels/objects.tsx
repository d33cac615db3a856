// What Identify and Run until settled found.
import { Fragment } from "preact";
import { useEffect } from "preact/hooks";
import { actions } from "../actions/commands.ts";
import { ActionButton } from "../controls/button.tsx";
import { useFocusRescue, useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver, useStatus } from "../state/board.ts";
import { look } from "../state/settings.ts";
import { FactSheet } from "./facts.tsx";

const highlight = (kind: number | undefined) => driver.do({ type: "highlight", kind });

export default function Objects() {
  const [number, lit] = [useStatus(({ verdict }) => verdict), useStatus(({ highlight }) => highlight)];
  const isBusy = useStatus(({ busy }) => busy !== undefined);
  const loaded = useLoaded(
    async () => ({ number, verdict: await driver.ask({ type: "verdict" }) }),
    [number, look.value],
  );
  const verdict = number !== undefined && loaded?.number === number ? loaded.verdict : undefined;
  const isLooking = isBusy || (number !== undefined && !verdict);
  const [kinds, whole] = [verdict?.kinds ?? [], verdict?.facts];
  const isOneObject = kinds.length === 1 && whole !== undefined && whole.apgcode === kinds[0]?.facts?.apgcode;
  const lighting = (kind: number) => ({
    type: "button" as const,
    "aria-pressed": kind === lit,
    onClick: () => highlight(kind === lit ? undefined : kind),
  });
  useEffect(() => {
    driver.do({ type: "setListingObjects", on: true });
    return () => driver.do({ type: "setListingObjects", on: false });
  }, []);
  // A tap on the board may light a kind that is out of sight.
  useEffect(() => document.querySelector("#kinds > [aria-pressed=true]")?.scrollIntoView({ block: "nearest" }), [lit]);
  return (
    <div class="stack" ref={useFocusRescue<HTMLDivElement>()}>
      <div class="stack" role="status">
        <h2 id="verdict">{verdict?.headline ?? (isLooking ? "Looking…" : "What is here?")}</h2>
        {!isLooking && <p class="note">{verdict?.detail ?? "The board as it is now has not been examined."}</p>}
      </div>
      {!verdict && !isLooking && <ActionButton action={actions.identify} label="Look again" class="outlined" />}
      {verdict?.isRestless && !isBusy && <ActionButton action={actions.settle} class="outlined" />}
      <div id="kinds" class="choices">
        {kinds.map(({ title, description, thumbnail, facts }, kind) => (
          <Fragment key={kind}>
            <button {...lighting(kind)}>
              <Thumbnail picture={thumbnail} />
              <strong>{title}</strong>
              <small>{description}</small>
            </button>
            {kind === lit && facts && !isOneObject && <FactSheet facts={facts} />}
          </Fragment>
        ))}
      </div>
      {whole && kinds.length > 0 && !isOneObject && <h3>As a whole</h3>}
      {whole && (
        <FactSheet facts={whole}>
          {whole.map && (
            <div class="row">
              <button {...lighting(kinds.length)} class="outlined" title="Light up the cells that change">
                Rotor
              </button>
              {whole.legend.some(({ period }) => period === 1) && (
                <button {...lighting(kinds.length + 1)} class="outlined" title="Light up the cells that never change">
                  Stator
                </button>
              )}
            </div>
          )}
        </FactSheet>
      )}
    </div>
  );
}
