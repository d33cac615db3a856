// <life-lab>: a board for blogs and lessons. docs/embedding.md lists its attributes.
//
// It runs in the page, in short slices, because a script from another origin cannot start a worker.
import init, { hasPattern, readPattern } from "../../pkg/lifelab.js";
import { Driver } from "../board/driver.ts";
import { linkFragment } from "../board/link.ts";
import { compile } from "../board/module.ts";
import { listenToPointers } from "../board/pointer.ts";
import { Session } from "../board/session.ts";
import { perSecond } from "../board/speed.ts";
import styles from "./life-lab.css?inline";
import markup from "./life-lab.html?raw";

const SLICE_MS = 4;
const APP_URL = import.meta.url.replace(/[^/]*([?#].*)?$/, "");

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

let loading: Promise<unknown> | undefined;

const parsed = () =>
  document.readyState !== "loading" || new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

class LifeLab extends HTMLElement {
  static observedAttributes = ["src", "rule", "size", "speed", "colourful", "colorful"];

  readonly #root = this.attachShadow({ mode: "open" });
  /** The board, once its pattern is open; nothing if that failed. */
  #ready: Promise<Driver | undefined> = Promise.resolve(undefined);
  #connected?: AbortController;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.innerHTML = markup;
    this.#part("play").onclick = () => this.#use((driver) => (driver.playing = !driver.playing));
    this.#part("step").onclick = () => this.step();
    this.#part("reset").onclick = () => this.#stopAnd("reset");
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

  connectedCallback() {
    this.#connected = new AbortController();
    this.#part("error").textContent = "";
    this.#ready = this.#start(this.#connected.signal).catch((error) => this.#fail(error));
  }

  disconnectedCallback() {
    this.#connected?.abort();
    this.#connected = undefined;
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null) {
    if (!this.#connected || before === after) return;
    if (["src", "rule", "size"].includes(name)) {
      this.disconnectedCallback();
      this.connectedCallback();
    } else {
      this.#use((driver) => this.#applyLook(driver));
    }
  }

  #part<T extends HTMLElement>(id: string) {
    return this.#root.getElementById(id) as T;
  }

  #fail(error: unknown): undefined {
    this.#part("error").textContent = error instanceof Error ? error.message : `${error}`;
  }

  async #use(action: (driver: Driver) => unknown) {
    const driver = await this.#ready;
    try {
      if (driver) await action(driver);
    } catch (error) {
      this.#fail(error);
    }
  }

  #stopAnd(command: "step" | "reset") {
    return this.#use((driver) => {
      driver.playing = false;
      return driver.call("command", command);
    });
  }

  /** A library name, or a board in the stored form. */
  async #pattern() {
    const [src, text] = [this.getAttribute("src"), this.textContent];
    if (src === null)
      return hasPattern(text) ? text : readPattern(text.trim() ? text : "x = 0, y = 0\n!", "", () => {}).board;
    const response = await fetch(src).catch(() => undefined);
    if (!response?.ok) throw new Error(`The pattern at ${src} could not be fetched.`);
    return readPattern(new Uint8Array(await response.arrayBuffer()), "", () => {}).board;
  }

  /** The rule and size attributes, as a rule string that may be only a grid. */
  #setting() {
    const [rule, size] = [this.getAttribute("rule") ?? "", this.getAttribute("size")];
    if (size === null) return rule || undefined;
    const [, width, height = width] = /^\s*(\d+)\s*(?:[x×, ]\s*(\d+))?\s*$/i.exec(size) ?? [];
    if (!Number(width) || !Number(height)) throw new Error(`The size “${size}” should read like 40x30.`);
    return `${rule.split(":")[0]}:T${width},${height}`;
  }

  #applyLook(driver: Driver) {
    const speed = this.getAttribute("speed") ?? "10";
    if (!(Number(speed) > 0 && Number(speed) <= 1e12))
      throw new Error(`The speed “${speed}” should be a number of generations a second.`);
    driver.speed = perSecond(Number(speed));
    driver.do("setColouring", this.hasAttribute("colourful") || this.hasAttribute("colorful") ? "colourful" : "plain");
  }

  async #start(signal: AbortSignal) {
    loading ??= compile().then((module) => init({ module_or_path: module }));
    await Promise.all([loading, parsed()]);
    const [pattern, setting] = [await this.#pattern(), this.#setting()];
    if (signal.aborted) return undefined;
    const [session, canvas] = [new Session(SLICE_MS), this.#part<HTMLCanvasElement>("board")];
    // A task of its own for each request, so that long work leaves the page room between slices.
    const driver = new Driver(
      canvas,
      (request) => new Promise((resolve) => setTimeout(() => signal.aborted || resolve(session.answer(request)))),
    );
    const watcher = new IntersectionObserver((entries) => (driver.resting = !entries.at(-1)?.isIntersecting));
    watcher.observe(this);
    signal.onabort = () => {
      watcher.disconnect();
      driver.close();
      session.free();
    };
    driver.onError = (error) => this.#fail(error);
    driver.do("setMemoryCap", 128);
    await driver.call("receive", pattern, "first", setting);
    driver.do("setAutoFit", !driver.status?.grid);
    this.#applyLook(driver);
    listenToPointers(canvas, driver, { wheelNeedsCtrl: true }, signal);
    this.#keepUpToDate(driver);
    driver.playing = this.hasAttribute("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    return driver;
  }

  #keepUpToDate(driver: Driver) {
    let linkedEdits: number | undefined;
    const link = this.#part<HTMLAnchorElement>("link");
    driver.onFrame.add(({ generation, edits, name }) => {
      this.#part("play").textContent = driver.playing ? "Pause" : "Play";
      this.#part("generation").textContent = generation.toLocaleString("en");
      this.#part("board").ariaLabel = `Game of Life board${name && `: ${name}`}`;
      if (edits === linkedEdits) return;
      linkedEdits = edits;
      // A pattern that is too large for a link gets none.
      linkFragment(driver).then(
        (fragment) => Object.assign(link, { href: `${APP_URL}#${fragment}`, hidden: false }),
        () => (link.hidden = true),
      );
    });
  }
}

if (!customElements.get("life-lab")) customElements.define("life-lab", LifeLab);
