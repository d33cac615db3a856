import type { Picture } from "../../board/protocol.ts";
import { drawPicture } from "../picture.ts";

export const Thumbnail = ({ picture }: { picture?: Picture }) => (
  <canvas class="thumbnail" ref={(canvas) => void (canvas && picture && drawPicture(canvas, picture))} />
);
