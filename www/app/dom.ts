// Small helpers for the document. Text from users only ever goes in as text.

export function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

export const field = (id: string) => byId<HTMLInputElement>(id);

export const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: NoInfer<Partial<HTMLElementTagNameMap[K]>>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(onclick: () => unknown, ...children: (Node | string)[]) {
  return make("button", { type: "button", onclick }, ...children);
}

export function onClick(id: string, listener: () => unknown) {
  byId(id).addEventListener("click", listener);
}

export function onSubmit(id: string, listener: () => unknown) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}

/** These run in every frame, so they leave alone what has not changed. */
export function setText(id: string, text: string) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

export function setState(element: Element, name: "pressed" | "expanded" | "disabled" | "invalid", state: boolean) {
  if (element.getAttribute(`aria-${name}`) !== `${state}`) element.setAttribute(`aria-${name}`, `${state}`);
}

/** Focus goes to the board if its element goes away. */
export function setShown(element: HTMLElement, shown: boolean) {
  if (element.hidden !== shown) return;
  if (!shown && element.contains(document.activeElement)) byId("board").focus();
  element.hidden = !shown;
}

export function canvasOf(image: ImageData) {
  const canvas = make("canvas", { width: image.width, height: image.height, className: "thumbnail" });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

const digits = new Intl.NumberFormat("en");

export const count = (number: number | bigint) => digits.format(number);
