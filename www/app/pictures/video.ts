// Encodes frames as a video, as fast as the encoder takes them. Its library is loaded only with this file.
import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { type Progress, type Shot, toError, type VideoFrames } from "../../board/protocol.ts";

/** For each pixel: the bits of a second, and the least and the most of a frame. More would slow the encoder. */
const BITS = { second: 6, least: 0.15, most: 0.5 };
const LEAST_BITS_A_FRAME = 400_000;

const unsupported = (message: string) => toError({ code: "unsupported", message });

export async function encode(source: VideoFrames, { frames, fps }: Shot, report: (progress: Progress) => void) {
  if (!isSecureContext) throw unsupported("Browsers make videos only on pages that come over HTTPS. Record a GIF.");
  const { width, height } = source;
  const bitsAPixel = Math.min(Math.max(BITS.second / fps, BITS.least), BITS.most);
  const bitrate = Math.round(Math.max(width * height * bitsAPixel, LEAST_BITS_A_FRAME) * fps);
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, bitrate });
  if (!codec) throw unsupported(`This browser cannot make a video of ${width}×${height} pixels. Record a GIF.`);

  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  let encoded = 0;
  const track = new VideoSampleSource({
    codec,
    bitrate,
    // In any other mode an encoder may drop frames.
    latencyMode: "quality",
    onEncodedPacket: () => report({ label: "Recording the video", share: ++encoded / frames }),
  });
  output.addVideoTrack(track, { frameRate: fps });
  await output.start();
  const pixels = new Uint8Array(width * height * 4);
  for (let frame = 0; frame < frames; frame++) {
    source.next(pixels);
    const layout = { format: "RGBX", codedWidth: width, codedHeight: height } as const;
    const timing = { timestamp: Math.round((frame * 1e6) / fps), duration: Math.round(1e6 / fps) };
    const sample = new VideoSample(new VideoFrame(pixels, { ...layout, ...timing }));
    await track.add(sample);
    sample.close();
  }
  await output.finalize();
  if (encoded !== frames) throw unsupported("The browser’s encoder dropped frames. Try a smaller size, or a GIF.");
  return { bytes: output.target.buffer as ArrayBuffer, extension: format.fileExtension.slice(1) };
}
