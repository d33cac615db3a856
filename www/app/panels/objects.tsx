// What Identify and Run until settled found.
import { useEffect } from "preact/hooks";
import { actions } from "../actions/commands.ts";
import { ActionButton } from "../controls/button.tsx";
import { useFocusRescue, useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver, useStatus } from "../state/board.ts";
import { look } from "../state/settings.ts";

const highlight = (kind: number | undefined) => driver.do({ type: "highlight", kind });

export function Objects() {
  const [number, lit] = [useStatus(({ verdict }) => verdict), useStatus(({ highlight }) => highlight)];
  const isBusy = useStatus(({ busy }) => busy !== undefined);
  const loaded = useLoaded(
    async () => ({ number, verdict: await driver.ask({ type: "verdict" }) }),
    [number, look.value],
  );
  const verdict = number !== undefined && loaded?.number === number ? loaded.verdict : undefined;
  const isLooking = isBusy || (number !== undefined && !verdict);
  useEffect(() => () => highlight(undefined), []);
  return (
    <div class="stack" ref={useFocusRescue<HTMLDivElement>()}>
      <div class="stack" role="status">
        <h2 id="verdict">{verdict?.headline ?? (isLooking ? "Looking…" : "What is here?")}</h2>
        {!isLooking && <p class="note">{verdict?.detail ?? "The board as it is now has not been examined."}</p>}
      </div>
      {!verdict && !isLooking && <ActionButton action={actions.identify} label="Look again" class="outlined" />}
      {verdict?.isRestless && !isBusy && <ActionButton action={actions.settle} class="outlined" />}
      <div id="kinds" class="choices">
        {verdict?.kinds.map(({ title, description, thumbnail }, kind) => (
          <button
            key={kind}
            type="button"
            aria-pressed={kind === lit}
            onClick={() => highlight(kind === lit ? undefined : kind)}
          >
            <Thumbnail picture={thumbnail} />
            <strong>{title}</strong>
            <small>{description}</small>
          </button>
        ))}
      </div>
    </div>
  );
}
