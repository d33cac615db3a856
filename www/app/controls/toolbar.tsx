// The tools beside the board.
import { actions } from "../actions/commands.ts";
import { useStatus } from "../state/board.ts";
import { hasRoomForPan, hasRoomForZoom } from "../state/media.ts";
import { ActionButton, buttonsFor } from "./button.tsx";

/** A cell's width on the screen. */
function describeScale(cellSize: number) {
  if (cellSize > 0.75) return `${Math.round(cellSize)} px`;
  const power = Math.round(-Math.log2(cellSize));
  return power <= 9 ? `1/${2 ** power} px` : `2^−${power} px`;
}

const Scale = () => (
  <small id="scale" title="The width of a cell, in pixels">
    {useStatus(({ cellSize }) => describeScale(cellSize))}
  </small>
);

export function Toolbar() {
  const { draw, select, pan, zoomIn, zoomOut, fit, random, clear, undo, redo } = actions;
  return (
    <>
      <ActionButton action={draw} class="tool has-options" />
      {buttonsFor([select, hasRoomForPan.value && pan])}
      <hr />
      {hasRoomForZoom.value && (
        <>
          <ActionButton action={zoomIn} isBare class="" />
          <Scale />
          <ActionButton action={zoomOut} isBare class="" />
        </>
      )}
      <ActionButton action={fit} />
      <hr />
      {buttonsFor([random, clear])}
      <hr />
      {buttonsFor([undo, redo])}
    </>
  );
}
