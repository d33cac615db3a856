// The rules that are one change away, each playing the same cells.
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isRefusal } from "../../board/protocol.ts";
import { setRule } from "../actions/rules.ts";
import { useLoaded } from "../controls/hooks.ts";
import { startThread } from "../explorer/threads.ts";
import { LiveTile } from "../explorer/tiles.tsx";
import { driver, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";

const keepsObject = signal(false);

export function NearbyRules() {
  const [thread, note] = [useMemo(startThread, []), useRef<HTMLParagraphElement>(null)];
  useEffect(() => thread.end, []);
  const selection = useStatus(({ selection, area, ghost }) => selection && !ghost && area?.join());
  const board = useStatus(({ rule, storage }) => `${rule.spelling} ${storage.provenance.edition}`);
  const isKeeping = Boolean(selection) && keepsObject.value;
  const found = useLoaded(async () => {
    const specimen = await driver.ask({ type: "specimen" });
    return thread.ask("nearbyRules", specimen, isKeeping).then(
      (rules) => ({
        specimen,
        rules,
        why: isKeeping ? "It works in none of them." : "This rule has no counts of neighbours to change.",
      }),
      (cause) => (isRefusal(cause) ? { specimen, rules: [], why: cause.message } : Promise.reject(cause)),
    );
  }, [board, selection, isKeeping]);
  // The tile that was pressed may be gone, and the keys should stay here.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) note.current?.focus();
  }, [found]);
  return (
    <>
      <p class="note" ref={note} tabIndex={-1}>
        {found?.rules.length === 0
          ? found.why
          : `Each is one change away, and starts from ${selection ? "the selection" : "your cells"}. B is birth, and S is survival.`}
      </p>
      {selection && (
        <label class="check">
          <input
            type="checkbox"
            checked={keepsObject.value}
            onChange={() => (keepsObject.value = !keepsObject.value)}
          />
          Only where it still works
        </label>
      )}
      <div id="nearby-rules" class="tiles">
        {found?.rules.map(({ rule, change, about }, index) => (
          <button
            key={index}
            type="button"
            title={`${about}: ${rule}`}
            aria-label={`${change}: ${about}`}
            onClick={() => attempt(() => setRule(rule))}
          >
            <LiveTile world={{ rule }} specimen={found.specimen} />
            {change}
          </button>
        ))}
      </div>
    </>
  );
}
