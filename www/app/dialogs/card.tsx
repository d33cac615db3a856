// A pattern in the gallery, and the moving preview of a classic.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { driver } from "../state/board.ts";
import { prefersStillness } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { look } from "../state/settings.ts";

interface Props {
  /** Of a stored record. */
  id?: string;
  name: string;
  lines: string[];
  picture: ComponentChildren;
  open(): unknown;
  children?: ComponentChildren;
}

export const Card = ({ id, name, lines, picture, open, children }: Props) => (
  <li data-id={id}>
    <button type="button" class="open" onClick={() => attempt(open)}>
      {picture}
      <span class="words">
        <strong>{name}</strong>
        {lines.map((line) => (
          <small key={line}> {line} </small>
        ))}
      </span>
    </button>
    {children}
  </li>
);

export const CardAction = ({ label, name, run }: { label: string; name: string; run(): unknown }) => (
  <button type="button" class="action" aria-label={`${label} ${name}`} onClick={() => attempt(run)}>
    {label}
  </button>
);

/** Previews are made one at a time, so that a click never waits behind many. */
let queue: Promise<unknown> = Promise.resolve();

/** It is made when it first comes into view. */
export function Preview({ name }: { name: string }) {
  const [frame, [url, setUrl]] = [useRef<HTMLSpanElement>(null), useState<string>()];
  const moves = !prefersStillness.value;
  useEffect(() => {
    let [isInView, made] = [false, ""];
    const make = async () => {
      if (!isInView || made) return;
      const gif = await driver.ask({ type: "preview", name, moves });
      made = URL.createObjectURL(new Blob([gif.slice()], { type: "image/gif" }));
      setUrl(made);
    };
    const watcher = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)?.isIntersecting ?? false;
      queue = queue.then(make).catch(() => {});
    });
    if (frame.current) watcher.observe(frame.current);
    return () => {
      isInView = false;
      watcher.disconnect();
      // After its turn, and once the picture can no longer be loading.
      queue.then(() => setTimeout(() => URL.revokeObjectURL(made), 1000));
    };
  }, [look.value, moves]);
  return (
    <span class="preview" ref={frame}>
      {url && <img src={url} alt="" />}
    </span>
  );
}
