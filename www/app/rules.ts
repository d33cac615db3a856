// The rule picker.
import { isRefusal, type Status } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { button, byId, field, make, onSubmit, setShown, setState, setText } from "./dom.ts";
import { confirm, panel } from "./layout.ts";
import { guarded } from "./messages.ts";

/** Sets a rule, with or without a grid. It asks before it cuts a pattern that does not fit. */
export const applyRule = guarded(async ({ driver }: App, rule: string) => {
  try {
    await driver.call("setRule", rule, false);
  } catch (error) {
    if (!isRefusal(error) || error.code !== "does-not-fit") throw error;
    driver.playing = false;
    if (await confirm(`${error.message} Undo brings them back.`, "Cut the pattern"))
      await driver.call("setRule", rule, true);
  }
});

function showCheck(text: string, isMistake: boolean) {
  setText("rule-check", text);
  byId("rule-check").classList.toggle("mistake", isMistake);
  setState(field("rule"), "invalid", isMistake);
}

export function setUpRules(app: App) {
  const { driver } = app;
  const toggles = (["birth", "survival"] as const).flatMap((side) =>
    Array.from({ length: 9 }, (_, count) => {
      const control = button(
        guarded(() => driver.call("toggleCount", side === "survival", count)),
        `${count}`,
      );
      control.ariaLabel = `${side === "birth" ? "Born" : "Survives"} with ${count}`;
      byId(side).append(control);
      return { side, count, control };
    }),
  );

  let shownRule: string | undefined;
  const show = ({ rule, counts }: Status) => {
    shownRule = rule;
    field("rule").value = rule;
    showCheck("B: neighbours for a birth. S: for survival.", false);
    setShown(byId("counts"), counts !== undefined);
    for (const { side, count, control } of toggles) {
      control.hidden = count > (counts?.neighbours ?? 8);
      setState(control, "pressed", (((counts?.[side] ?? 0) >> count) & 1) === 1);
    }
    for (const choice of byId("named-rules").querySelectorAll("button"))
      setState(choice, "pressed", choice.value === rule);
  };
  driver.onFrame.add((status) => panel === "rules" && status.rule !== shownRule && show(status));

  const open = async () => {
    if (driver.status) show(driver.status);
    if (byId("named-rules").hasChildNodes()) return;
    const choices = (await driver.call("namedRules")).map(({ name, rule, about }) => {
      const choice = button(
        () => applyRule(app, rule),
        make("strong", {}, name),
        make("small", {}, `${rule} · ${about}`),
      );
      return Object.assign(choice, { value: rule, ariaPressed: `${rule === shownRule}` });
    });
    byId("named-rules").replaceChildren(...choices);
  };
  byId("rules").addEventListener("open", guarded(open));

  field("rule").oninput = () =>
    driver.call("checkRule", field("rule").value).then(
      (rule) => showCheck(`Press Enter to use ${rule}.`, false),
      (error) => showCheck(error.message, true),
    );
  onSubmit("rule-form", async () => {
    await applyRule(app, field("rule").value);
    if (driver.status && field("rule").ariaInvalid !== "true") show(driver.status);
  });
}
