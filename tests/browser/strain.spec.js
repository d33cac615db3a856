// A seeded random user. STRAIN_ACTIONS and STRAIN_SEED make it longer or different.
import { expect, GLIDER, test } from "./lab.js";

const ACTIONS = Number(process.env.STRAIN_ACTIONS ?? 250);

const FILES = [
  GLIDER,
  "x = 4, y = 3, rule = B2/S\n2obo$b3o$o!",
  "x = 3, y = 2, rule = 345/2/4:K40*,30\n2AB$CA!",
  "x = 1, y = 1, rule = B03/S23:S20\no!",
  "#CXRLE Pos=4611686018427387800,0 Gen=18446744073709551000\nx = 3, y = 3\nbo$2bo$3o!",
  "[M2]\n**$**$\n4 1 0 0 1\n5 2 2 0 2\n6 3 3 3 3\n7 4 0 4 4",
  "not a pattern",
];
const KEYS =
  "Enter Space Backspace + - [ ] f c t m x y d l s h e i g p r w b o v , . Control+Shift+v Control+k < > ? Escape Delete Tab End ArrowLeft ArrowDown Shift+ArrowRight Shift+ArrowUp Control+z Control+Shift+z Control+a Control+c Control+x Control+v".split(
    " ",
  );
const TEXTS = ["1e9", "+500", "-3", "2^62", "0", "17", "B36/S23", "B9", "/2/3:T30,20", "glider", "3, -2", "<b>", ""];

test("a random user meets no error and no stuck control", async ({ lab, page }) => {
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

  const clickControl = async () => page.mouse.click(...(await middleOfAny("button, input")));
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
  await page.evaluate(() => {
    const alert = () => document.querySelector("[role=alert]")?.textContent ?? "";
    new MutationObserver(
      () => /crashed|cannot run|undefined|not a function/.test(alert()) && window.crashed(alert()),
    ).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
  for (let action = 0; action < ACTIONS; action++) await pick(actions)();

  await page.setViewportSize({ width: 1280, height: 800 });
  while (await page.getByRole("dialog").count()) await lab.button("Close").last().click();
  if (await lab.button("Close the panel").isVisible()) await lab.press("Close the panel");

  await lab.open("3o$o!");
  await lab.press("Step", "Clear");
  await lab.shows(0, 0);
  await lab.press("Undo", "Undo");
  await lab.shows(0, 4);
  await lab.playPast(1);
  await expect(lab.alert).toBeHidden();
});
