// Video, through the browser's own decoder. The library is given its frames as y4m.

import { settingMention } from "../engine/messages";
import type { Engine } from "../engine/engine";
import { Cancelled, Failure } from "../engine/failures";
import type { Bytes, Flags } from "../engine/protocol";
import { givenName, withInput, type Work } from "./work";

const VIDEO_NAME = /\.(mp4|m4v|mov|mkv|webm|avi|wmv|flv|mpe?g|m2?ts|vob|ogv|3gp)$/i;
/** The command's own defaults for a video. */
const DEFAULTS = { width: 80, height: 60, fps: 10 };
/** Browsers do not expose a video's frame rate, and few videos exceed this. */
const MAX_FPS = 60;
/** The page, its store and the module each hold a copy. */
const MAX_BYTES = 300e6;

/** Safari plays a Blob only if it has a type. Other browsers go by the content. */
function typeOf(name: string): string {
  const extension = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  return `video/${{ webm: "webm", mkv: "webm", mov: "quicktime", ogv: "ogg" }[extension] ?? "mp4"}`;
}

/** Resolves at the next event of this name, and fails if the video does first. */
function once(video: HTMLVideoElement, name: string): Promise<void> {
  return new Promise((resolve, reject) => {
    video.addEventListener(name, () => resolve(), { once: true });
    video.onerror = () => reject(cannotDecode());
  });
}

function cannotDecode(): Failure {
  return Failure.of("this browser cannot decode the video", "save it as MP4 or WebM, or use the sheetcast command");
}

function seek(video: HTMLVideoElement, seconds: number): Promise<void> {
  video.currentTime = seconds;
  return once(video, "seeked");
}

/** The decode size: the video's aspect ratio, and at least the size that the flags ask for. */
function sizeFor({ videoWidth, videoHeight }: HTMLVideoElement, { size }: Flags): [number, number] {
  const [width = 0, height = 0] = (size ?? "").split(/[x×*]/i).map((side) => Number(side) || 0);
  const asked = Math.max(width / videoWidth, height / videoHeight);
  const scale = Math.min(1, asked || Math.min(DEFAULTS.width / videoWidth, DEFAULTS.height / videoHeight));
  return [Math.max(1, Math.round(videoWidth * scale)), Math.max(1, Math.round(videoHeight * scale))];
}

/** Full-range Y, Cb and Cr planes, by ITU-R BT.601. */
function planesOf({ data }: ImageData): Uint8ClampedArray<ArrayBuffer> {
  const count = data.length / 4;
  const planes = new Uint8ClampedArray(3 * count);
  for (let index = 0; index < count; index++) {
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * index, 4 * index + 3);
    const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    planes[index] = luma;
    planes[count + index] = 128 + (blue - luma) / 1.772;
    planes[2 * count + index] = 128 + (red - luma) / 1.402;
  }
  return planes;
}

/** Returns a function that draws the video's frame on a smaller canvas, averaging the pixels under each cell. */
function downscaler(video: HTMLVideoElement, context: OffscreenCanvasRenderingContext2D): () => void {
  const stages = [context];
  // Firefox lacks `imageSmoothingQuality`, and samples just four pixels per cell, so halve the size in stages.
  if (context.imageSmoothingQuality) {
    context.imageSmoothingQuality = "high";
  } else {
    for (let { width, height } = context.canvas; 2 * width < video.videoWidth;) {
      const larger = new OffscreenCanvas((width *= 2), (height *= 2)).getContext("2d");
      if (larger) stages.unshift(larger);
    }
  }
  return () => {
    let source: CanvasImageSource = video;
    for (const stage of stages) {
      stage.drawImage(source, 0, 0, stage.canvas.width, stage.canvas.height);
      source = stage.canvas;
    }
  };
}

async function framesOf(video: HTMLVideoElement, flags: Flags, engine: Engine): Promise<Bytes> {
  await once(video, "loadeddata");
  if (video.videoWidth === 0) throw cannotDecode();
  // A screen recording may not say how long it is until its end has been found.
  if (!Number.isFinite(video.duration)) await seek(video, Number.MAX_SAFE_INTEGER);
  const [width, height] = sizeFor(video, flags);
  const fps = Math.min(Number(flags.fps?.replace(",", ".")) || DEFAULTS.fps, MAX_FPS);
  const count = Math.max(1, Math.round(video.duration * fps));
  if (count * width * height * 3 > MAX_BYTES) {
    const cause = `${count} frames of ${width}x${height} are more than the page can hold`;
    throw Failure.of(
      cause,
      "lower ",
      settingMention("size"),
      " or ",
      settingMention("fps"),
      ", cut the video, or use the sheetcast command",
    );
  }
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw cannotDecode();
  const draw = downscaler(video, context);
  const parts: BlobPart[] = [`YUV4MPEG2 W${width} H${height} F${Math.round(fps * 1000)}:1000 C444 XCOLORRANGE=FULL\n`];
  for (let index = 0; index < count; index++) {
    if (engine.isStopped) throw new Cancelled();
    // Seek slightly past the frame's time, since rounding could otherwise give the previous frame.
    await seek(video, index / fps + 0.001);
    draw();
    parts.push("FRAME\n", planesOf(context.getImageData(0, 0, width, height)));
    engine.onProgress?.(index + 1, count);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** If the input is a video, decodes the frames that the flags ask for. Progress goes to `engine.onProgress`. */
export async function withFrames(work: Work, engine: Engine): Promise<Work> {
  const name = givenName(work);
  const bytes = work.files.get(name);
  if (!bytes || !VIDEO_NAME.test(name)) return work;
  const src = URL.createObjectURL(new Blob([bytes], { type: typeOf(name) }));
  try {
    const video = Object.assign(document.createElement("video"), { muted: true, preload: "auto", src });
    const frames = await framesOf(video, work.flags, engine);
    return withInput(work, frames, `${name}.y4m`);
  } finally {
    URL.revokeObjectURL(src);
  }
}
