// <life-lab>: a board for blogs and lessons. docs/embedding.md lists its attributes.
//
// It runs in the page, in short slices, so that many boards share one module and need no worker each.
import { Driver } from "../board/driver.ts";
import { startHere } from "../board/module.ts";
import { listenToPointers } from "../board/pointer.ts";
import { attempt } from "../board/protocol.ts";
import { Session } from "../board/session.ts";
import { perSecond, scripted } from "../board/speed.ts";
import styles from "./life-lab.css?inline";
import markup from "./life-lab.html?raw";
import { lookOf, readTheme } from "./look.ts";
import { MEMORY_MEGABYTES, patternOf } from "./pattern.ts";
import { fillWithSoup, readSoup } from "./soup.ts";

const SLICE_MS = 4;
const APP_URL = import.meta.url.replace(/[^/]*([?#].*)?$/, "");

const DEFAULT_SPEED = 10;
/** A change of these opens the board anew. */
const OF_THE_PATTERN = ["src", "rule", "size", "soup", "cell-size"];

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

const parsed = () =>
  document.readyState !== "loading" || new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

class LifeLab extends HTMLElement {
  static observedAttributes = [...OF_THE_PATTERN, "speed", "theme", "colourful", "colorful", "autoplay", "ambient"];

  readonly #root = this.attachShadow({ mode: "open" });
  /** The board, once its pattern is open; nothing if that failed. */
  #ready: Promise<Driver | undefined> = Promise.resolve(undefined);
  #connected?: AbortController;
  /** The text that the board was opened with. */
  #text?: string;
  /** Each lasts as long as its cause: a pattern or an attribute that is wrong, or the last action's refusal. */
  #faults: { pattern?: unknown; speed?: unknown; theme?: unknown; action?: unknown } = {};

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.innerHTML = markup;
    this.#part("play").onclick = () => this.#use((driver) => (driver.playing = !driver.playing));
    this.#part("step").onclick = () => this.step();
    this.#part("reset").onclick = () => this.reset();
    this.#part("colours").ontransitionend = () => this.#use((driver) => this.#applyLook(driver));
    // Frameworks change the text in place.
    new MutationObserver(() => this.#text === undefined || this.#text === this.textContent || this.#reopen()).observe(
      this,
      {
        childList: true,
        characterData: true,
        subtree: true,
      },
    );
    this.#part("cancel").onclick = () => {
      this.#connected?.abort();
      this.#report({ pattern: "The pattern was not read. Reload the page to try again." });
    };
  }

  play() {
    return this.#use((driver) => (driver.playing = true));
  }

  pause() {
    return this.#use((driver) => (driver.playing = false));
  }

  step() {
    return this.#stopAnd("step");
  }

  reset() {
    return this.#stopAnd("reset");
  }

  connectedCallback() {
    [this.#connected, this.#text] = [new AbortController(), undefined];
    const { signal } = this.#connected;
    this.#report({ pattern: undefined, speed: undefined, theme: undefined, action: undefined });
    this.#part("link").hidden = true;
    this.#ready = this.#start(signal).catch((pattern) => (signal.aborted ? undefined : this.#report({ pattern })));
  }

  disconnectedCallback() {
    this.#connected?.abort();
    this.#connected = undefined;
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null) {
    if (!this.#connected || before === after) return;
    if (OF_THE_PATTERN.includes(name)) {
      this.#reopen();
    } else if (name === "theme") {
      this.#use((driver) => this.#applyLook(driver));
    } else if (name === "ambient") {
      this.#use((driver) => this.#applyAmbient(driver));
    } else if (name === "speed") {
      this.#use((driver) => this.#applySpeed(driver));
    } else if (name === "autoplay") {
      this.#use((driver) => this.#applyAutoplay(driver));
    } else {
      this.#use((driver) => this.#applyColours(driver));
    }
  }

  #reopen() {
    if (!this.#connected) return;
    this.disconnectedCallback();
    this.connectedCallback();
  }

  #part<T extends HTMLElement>(id: string) {
    return this.#root.getElementById(id) as T;
  }

  #report(faults: Record<string, unknown>): undefined {
    const fault = Object.values(Object.assign(this.#faults, faults)).find(Boolean) ?? "";
    this.#part("error").textContent = fault instanceof Error ? fault.message : `${fault}`;
  }

  async #use(action: (driver: Driver) => unknown) {
    const driver = await this.#ready;
    this.#report({ action: undefined });
    try {
      if (driver) await action(driver);
    } catch (error) {
      this.#report({ action: error });
    }
  }

  #stopAnd(type: "step" | "reset") {
    return this.#use((driver) => {
      driver.playing = false;
      return driver.run({ type });
    });
  }

  async #pattern(signal: AbortSignal) {
    const [card, bar] = [this.#part("reading"), this.#part<HTMLProgressElement>("progress")];
    const hide = () => (card.hidden = true);
    signal.throwIfAborted();
    signal.addEventListener("abort", hide);
    bar.removeAttribute("value");
    card.hidden = false;
    this.#text = this.textContent;
    return patternOf(this, signal, (share) => (bar.value = share)).finally(() => signal.aborted || hide());
  }

  /** The rule and size attributes, as a rule string that may be only a grid. */
  #setting() {
    const [rule, size] = [this.getAttribute("rule") ?? "", this.getAttribute("size")];
    if (this.hasAttribute("soup")) return rule.split(":")[0] || undefined;
    if (size === null) return rule || undefined;
    const [, width, height = width] = /^\s*(\d+)\s*(?:[x×, ]\s*(\d+))?\s*$/i.exec(size) ?? [];
    if (!Number(width) || !Number(height)) throw new Error(`The size “${size}” should read like 40x30.`);
    return `${rule.split(":")[0]}:T${width},${height}`;
  }

  #applySpeed(driver: Driver) {
    const speed = this.getAttribute("speed") ?? DEFAULT_SPEED;
    const isSound = Number(speed) > 0 && Number(speed) <= 1e12;
    const ofScript = !this.hasAttribute("speed") && !prefersStillness.matches && driver.status?.script?.speed;
    driver.speed = ofScript ? scripted(ofScript) : perSecond(isSound ? Number(speed) : DEFAULT_SPEED);
    this.#report({ speed: isSound ? undefined : `The speed “${speed}” should be a number of generations a second.` });
  }

  #applyLook(driver: Driver) {
    const usual = { theme: driver.status?.script?.theme ?? "lagoon", dark: prefersDark.matches };
    driver.do({ type: "setLook", look: lookOf(this, this.#part("colours"), usual) });
    this.#report({ theme: readTheme(this.getAttribute("theme")).fault });
  }

  #applyAmbient(driver: Driver) {
    driver.do({ type: "setAmbient", on: this.hasAttribute("ambient") });
  }

  #applyColours(driver: Driver) {
    const isColourful = this.hasAttribute("colourful") || this.hasAttribute("colorful");
    driver.do({ type: "setColouring", colouring: isColourful ? "colourful" : "themed" });
  }

  #applyAutoplay(driver: Driver) {
    if (this.hasAttribute("autoplay") && !prefersStillness.matches) driver.playing = true;
  }

  async #start(signal: AbortSignal) {
    await Promise.all([startHere(), parsed()]);
    const [pattern, setting, soup] = [await this.#pattern(signal), this.#setting(), readSoup(this)];
    if (signal.aborted) return undefined;
    const [session, canvas] = [new Session(SLICE_MS), this.#part<HTMLCanvasElement>("board")];
    const driver = new Driver(canvas);
    // A task of its own for each request, so that long work leaves the page room between slices.
    driver.connect(
      (request) => new Promise((resolve) => setTimeout(() => signal.aborted || resolve(session.answer(request)))),
    );
    const watcher = new IntersectionObserver((entries) => (driver.resting = !entries.at(-1)?.isIntersecting));
    watcher.observe(this);
    signal.onabort = () => {
      watcher.disconnect();
      driver.close();
      session.free();
    };
    const applyLook = () => this.#applyLook(driver);
    prefersDark.addEventListener("change", applyLook, { signal });
    applyLook();
    driver.onError = (action) => this.#report({ action });
    driver.do({ type: "setMemoryCap", megabytes: MEMORY_MEGABYTES });
    driver.do({ type: "setStillness", on: prefersStillness.matches });
    await driver.run({ type: "open", source: pattern, ownership: "opened", rule: setting });
    if (soup) await fillWithSoup(canvas, driver, soup, signal);
    if (!driver.status?.script?.setsView) driver.do({ type: "setAutoFit", on: !driver.status?.grid });
    if (driver.status?.script?.theme) applyLook();
    this.#applySpeed(driver);
    this.#applyColours(driver);
    this.#applyAmbient(driver);
    this.#announceGenerations(driver, signal);
    listenToPointers(canvas, driver, { scrollsWithPage: true, signal });
    canvas.addEventListener("pointerdown", () => this.#report({ action: undefined }), { signal });
    this.#keepUpToDate(driver, session, signal);
    this.#applyAutoplay(driver);
    return driver;
  }

  #announceGenerations(driver: Driver, signal: AbortSignal) {
    let announced = driver.status?.generation;
    driver.onReply.add(({ generation, population }) => {
      if (signal.aborted || generation === announced) return;
      announced = generation;
      const detail = { generation: Number(generation), population: Number(population) };
      this.dispatchEvent(new CustomEvent("generation", { detail, bubbles: true }));
    });
  }

  #keepUpToDate(driver: Driver, session: Session, signal: AbortSignal) {
    const link = this.#part<HTMLAnchorElement>("link");
    let linked: number | undefined;
    const relink = () => {
      // A pattern that is too large for a link gets none.
      const fragment = attempt(() => session.ask({ type: "link" })).value?.fragment;
      Object.assign(link, { href: `${APP_URL}#${fragment ?? ""}`, hidden: !fragment });
    };
    // While the board runs, its link is made only as it is used.
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, relink, { signal });
    link.addEventListener("click", (event) => link.hidden && event.preventDefault(), { signal });
    driver.onFrame.add(({ generation, storage, name }) => {
      if (signal.aborted) return;
      this.#part("play").textContent = driver.playing ? "Pause" : "Play";
      // A long number may break between its groups of digits.
      const groups = generation.toLocaleString("en").match(/\d+,?/g) ?? [];
      this.#part("generation").replaceChildren(...groups.flatMap((group) => [group, document.createElement("wbr")]));
      this.#part("board").ariaLabel = `Game of Life board${name && `: ${name}`}`;
      if (linked !== undefined && (driver.playing || storage.revision === linked)) return;
      linked = storage.revision;
      relink();
    });
  }
}

if (!customElements.get("life-lab")) customElements.define("life-lab", LifeLab);
