// A rule's card: what its soups do, the objects that they leave, and a name to keep it under.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type CardText, isRefusal } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { receive } from "../actions/opening.ts";
import { buttonsFor, submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { startThread } from "../explorer/threads.ts";
import { surprises } from "../explorer/worlds.ts";
import { driver, useStatus } from "../state/board.ts";
import { confirm } from "../state/layout.ts";
import { attempt, showError, showNotice } from "../state/messages.ts";
import { look } from "../state/settings.ts";
import { forgetNamedRule, keepNamedRule, namedRules } from "../storage/named-rules.ts";
import { shelfChanges } from "../storage/tab.ts";
import { counted } from "../wording.ts";

const [SEARCH_MS, PORTION_MS] = [2000, 250];

function useCard(rule: string) {
  const card = useSignal<Partial<CardText> & { isFull?: boolean }>({});
  useEffect(() => {
    const [thread, started] = [startThread(), performance.now()];
    const fill = async () => {
      const specimen = await driver.ask({ type: "specimen" });
      do card.value = await thread.ask("fillCard", specimen, PORTION_MS, look.peek());
      while (performance.now() - started < SEARCH_MS);
      card.value = { ...card.value, isFull: true };
    };
    card.value = {};
    fill()
      .catch((cause) => {
        if (isRefusal(cause)) card.value = { fates: cause.message, isFull: true };
        else showError(cause);
      })
      .finally(thread.end);
    return thread.end;
  }, [rule, look.value]);
  return card.value;
}

function Keeping({ spelling }: { spelling: string }) {
  const kept = useLoaded(() => namedRules().catch(() => []), [shelfChanges.value]) ?? [];
  const [own, name] = [kept.find(({ rule }) => rule === spelling), useSignal("")];
  const keep = async () => {
    const wanted = name.value.trim();
    const isRule = await driver.ask({ type: "spelling", rule: wanted, files: [] }).then(Boolean, () => false);
    if (isRule || !wanted)
      throw new Error(wanted ? `“${wanted}” already means a rule. Choose another name.` : "Type a name first.");
    const other = (await namedRules()).find((other) => other.name === wanted);
    if (other && !(await confirm(`You keep ${other.rule} as “${wanted}”. Replace it?`, "Replace it"))) return;
    const percent = surprises.peek().seen.find(({ rule }) => rule === spelling)?.percent;
    await keepNamedRule({ name: wanted, rule: spelling, percent });
    name.value = "";
    showNotice(`“${wanted}” is kept. It comes first under Worlds.`);
  };
  const forget = async (name: string) =>
    (await confirm(`Forget the name “${name}”?`, "Forget it")) && forgetNamedRule(name);
  return own ? (
    <div class="row spread">
      <p>Kept as “{own.name}”</p>
      <button type="button" class="outlined" onClick={() => attempt(() => forget(own.name))}>
        Forget
      </button>
    </div>
  ) : (
    <form class="row" onSubmit={submitting(() => attempt(keep))}>
      <input
        type="text"
        aria-label="A name for this rule"
        placeholder="Name this rule"
        autocomplete="off"
        maxLength={40}
        value={name}
        onInput={({ currentTarget }) => (name.value = currentTarget.value)}
      />
      <button type="submit" class="outlined">
        Keep the rule
      </button>
    </form>
  );
}

export function RuleCard() {
  const [spelling, file] = [useStatus(({ rule }) => rule.spelling), useStatus(({ rule }) => rule.file)];
  const hasTwoStates = useStatus(({ rule }) => rule.lastState === 1 || /(History|Super)$/.test(rule.spelling));
  const about = useLoaded(() => driver.ask({ type: "presets" }), [])?.find(({ rule }) => rule === spelling)?.about;
  const { soups, fates, objects = [], isFull } = useCard(`${spelling} ${file}`);
  return (
    <>
      {about ? <p>{about}</p> : file === undefined && <Keeping spelling={spelling} />}
      <p id="card-fates" aria-busy={!isFull}>
        {fates ?? "Running soups…"}
        {soups && <small>From {counted(soups, "soup")}: small random starts on the infinite plane.</small>}
      </p>
      {isFull && soups && objects.length === 0 && <p class="note">No spaceship or oscillator has turned up.</p>}
      <div id="card-objects" class="choices marked">
        {objects.map(({ title, detail, thumbnail, cells }, index) => (
          <button
            key={index}
            type="button"
            title="Stamp it"
            onClick={() => attempt(() => receive({ stored: cells }, "stamp"))}
          >
            <Thumbnail picture={thumbnail} />
            <strong>{title}</strong>
            <small>{detail} · Stamp</small>
          </button>
        ))}
      </div>
      {hasTwoStates && buttonsFor([actions.search, actions.solve], { class: "outlined" })}
    </>
  );
}
