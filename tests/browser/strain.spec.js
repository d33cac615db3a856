// A seeded random user. STRAIN_ACTIONS and STRAIN_SEED make it longer or different.
import { expect, GLIDER, Lab, test } from "./lab.js";

const ACTIONS = Number(process.env.STRAIN_ACTIONS ?? 250);
const BETWEEN_RELOADS = 125;

const FILES = [
  GLIDER,
  "x = 4, y = 3, rule = B2/S\n2obo$b3o$o!",
  "x = 3, y = 2, rule = 345/2/4:K40*,30\n2AB$CA!",
  "x = 1, y = 1, rule = B03/S23:S20\no!",
  "#CXRLE Pos=4611686018427387800,0 Gen=18446744073709551000\nx = 3, y = 3\nbo$2bo$3o!",
  "[M2]\n**$**$\n4 1 0 0 1\n5 2 2 0 2\n6 3 3 3 3\n7 4 0 4 4",
  'x = 3, y = 2, rule = LifeHistory\nA.C$FBD!\n#C [[ AUTOSTART STOP 30 LABEL 0 0 4 "<i>" ]]',
  "x = 4, y = 1, rule = WireWorld\nBA2C!",
  "x = 3, y = 3, rule = R2,C0,M1,S5..9,B5..7,NM:T60,40\n3o$3o$2o!",
  "Two of them:\n\nx = 3, y = 1\n3o!\n\nx = 2, y = 2\n2o$2o!",
  "not a pattern",
];
const KEYS =
  "Enter Space Backspace + - [ ] f c t m x y d l s h e i g p r w b o v , . Control+Shift+v Control+k < > ? Escape Delete Tab End ArrowLeft ArrowDown Shift+ArrowRight Shift+ArrowUp Control+z Control+Shift+z Control+a Control+c Control+x Control+v".split(
    " ",
  );
const TEXTS = ["1e9", "+500", "-3", "2^62", "0", "17", "B36/S23", "B9", "/2/3:T30,20", "glider", "3, -2", "<b>", ""];

/** Comes back from dialogs, panels and lessons, and stops all work. */
async function comeToRest(lab) {
  await lab.page.setViewportSize({ width: 1280, height: 800 });
  // Two fingers beside the board zoom the whole page, and Playwright then misses what it clicks.
  await (await lab.page.context().newCDPSession(lab.page)).send("Emulation.setPageScaleFactor", { pageScaleFactor: 1 });
  await lab.frames();
  const dialogs = lab.page.getByRole("dialog");
  await expect(async () => {
    // One that is closing may go before the click.
    if (await dialogs.count()) await lab.button("Close").last().click({ timeout: 3000 });
    await expect(dialogs).toHaveCount(0, { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
  for (const name of ["Close the panel", "Back to my board", "Pause", "Cancel"]) {
    const button = lab.button(name).first();
    // It may go by itself meanwhile.
    if (await button.isVisible()) await button.click({ timeout: 3000 }).catch(() => {});
    await lab.frames();
  }
  await lab.stored();
  // A file that was still being read may have brought up its chooser since.
  if (await dialogs.count()) await comeToRest(lab);
}

async function whatIsShown(lab) {
  const texts = [lab.field("Generation"), lab.field("Population"), lab.setting, lab.page.locator("#name")];
  const shown = await Promise.all(texts.map((text) => text.textContent()));
  return (await lab.number("Population")) < 1e6 ? [...shown, `${await lab.download("Save")}`] : shown;
}

test("a random user meets no error and no stuck control, and a reload gives what was shown", async ({
  lab,
  page,
  context,
  site,
}) => {
  test.setTimeout(60_000 + ACTIONS * 600);
  let state = Number(process.env.STRAIN_SEED ?? 1);
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const anywhere = () => [random() * page.viewportSize().width, random() * page.viewportSize().height];
  const middleOfAny = (selector) =>
    page.evaluate(
      ([selector, share]) => {
        const scope = document.querySelector("dialog[open]") ?? document;
        const boxes = [...scope.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
        const inView = boxes.filter((box) => box.width > 0 && box.top >= 0 && box.bottom <= innerHeight);
        const box = inView[Math.floor(share * inView.length)];
        return box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
      },
      [selector, random()],
    );
  page.on("filechooser", () => {});

  const clickControl = async () => page.mouse.click(...(await middleOfAny("button, input, select, summary")));
  const pressKey = () => lab.keys(pick(KEYS));
  const actions = [
    ...[clickControl, clickControl, clickControl, clickControl, pressKey, pressKey, pressKey],
    () => page.mouse.click(...anywhere(), { clickCount: pick([1, 1, 2]) }),
    async () => {
      await page.mouse.move(...anywhere());
      await page.mouse.down();
      await page.mouse.move(...anywhere());
      if (random() < 0.3) await pressKey();
      await page.mouse.up();
    },
    () => page.mouse.wheel(0, random() * 800 - 400),
    () => lab.choose(pick(FILES)),
    () => {
      const finger = () => [random() * 12 - 6, random() * 8 - 4];
      const fingers = pick([() => [finger()], () => [finger(), finger()]]);
      return lab.touch(...Array.from({ length: pick([1, 3]) }, fingers));
    },
    async () => {
      if (random() > 0.1) return;
      const second = await new Lab(await context.newPage()).visit(site);
      await pick([() => second.click(1, 1), () => second.press("Clear"), () => second.choose(GLIDER)])();
      await second.frames();
      await second.page.close();
      await page.bringToFront();
    },
    async () => {
      await page.mouse.click(...(await middleOfAny("input[type=text], input[type=search]")));
      await page.evaluate(() => document.activeElement.select?.());
      await page.keyboard.insertText(pick(TEXTS));
      await lab.keys("Enter");
      if (random() < 0.5) await page.mouse.click(...(await middleOfAny("[title^=Undo]")));
    },
    () =>
      random() < 0.3 &&
      page.setViewportSize(
        pick([
          { width: 390, height: 844 },
          { width: 844, height: 390 },
          { width: 1280, height: 800 },
        ]),
      ),
  ];
  await page.exposeFunction("crashed", (text) => page.evaluate((message) => console.error(message), text));
  const watchForCrashes = () => {
    const alert = () => document.querySelector("[role=alert]")?.textContent ?? "";
    new MutationObserver(
      () => /crashed|cannot run|undefined|not a function/.test(alert()) && window.crashed(alert()),
    ).observe(document.body, { childList: true, characterData: true, subtree: true });
  };
  for (let done = 0; done < ACTIONS; done += BETWEEN_RELOADS) {
    await page.evaluate(watchForCrashes);
    for (let action = 0; action < BETWEEN_RELOADS; action++) await pick(actions)();
    await comeToRest(lab);
    const shown = await whatIsShown(lab);
    await lab.visit();
    expect(await whatIsShown(lab), `after ${done + BETWEEN_RELOADS} actions`).toEqual(shown);
  }

  await lab.open("3o$o!");
  await lab.press("Step", "Clear");
  await lab.shows(0, 0);
  await lab.press("Undo", "Undo");
  await lab.shows(0, 4);
  await lab.playPast(1);
  await expect(lab.alert).toBeHidden();
});
