// Pictures that only the browser can decode, and cropping. The library is given each as a PNG.

import type { Files } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Bytes } from "../engine/protocol";
import { contextOf } from "../sheet/colours";
import type { Box } from "../sheet/layout";
import { tryStep } from "./steps";
import { fileStem, withInput } from "./work";

/** A drawing in SVG has no size of its own that matters. */
const SVG_SIDE = 640;
/** More pixels than the largest chart has cells, and few enough to encode at once. */
const MAX_SIDE = 2048;
/** The brands of AVIF and HEIC, which are often named as JPEGs. */
const HEIF_START = /^....ftyp(avi[fs]|hei[cx]|mif1)/s;

const isSvg = (name: string): boolean => /\.svg$/i.test(name);

function isForBrowser(name: string, bytes: Bytes): boolean {
  return (
    isSvg(name) || /\.(avif|hei[cf]|jxl)$/i.test(name) || HEIF_START.test(String.fromCharCode(...bytes.subarray(0, 12)))
  );
}

export function urlOf(name: string, bytes: Bytes): string {
  return URL.createObjectURL(new Blob([bytes], { type: isSvg(name) ? "image/svg+xml" : "" }));
}

/** A part of a picture, or all of it, as a PNG. In an `img`, an SVG runs no script and loads nothing. */
async function asPng(name: string, bytes: Bytes, part?: Box): Promise<Bytes> {
  const image = Object.assign(new Image(), { src: urlOf(name, bytes) });
  try {
    await image.decode();
  } catch {
    throw Failure.of(`this browser cannot decode ${name}`, "save it as a JPEG or a PNG, or try another browser");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const [fullWidth, fullHeight] = [image.naturalWidth || SVG_SIDE, image.naturalHeight || SVG_SIDE];
  const { x, y, width, height } = part ?? { x: 0, y: 0, width: fullWidth, height: fullHeight };
  const scale = isSvg(name) ? SVG_SIDE / Math.max(width, height) : Math.min(1, MAX_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.round(side * scale))) as [
    number,
    number,
  ];
  const context = Object.assign(contextOf(canvas), { imageSmoothingQuality: "high" });
  context.drawImage(image, -x * scale, -y * scale, fullWidth * scale, fullHeight * scale);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw Failure.of(`this browser cannot copy ${name}`, "save it as a JPEG or a PNG");
  return new Uint8Array(await png.arrayBuffer());
}

function freeName(stem: string, files: Files): string {
  return files.has(`${stem}.png`) ? freeName(`${stem} copy`, files) : `${stem}.png`;
}

export async function withPicturesDecoded(given: Files): Promise<Files> {
  const files = new Map(given);
  for (const [name, bytes] of [...given].filter((file) => isForBrowser(...file))) {
    // A logo that the browser cannot draw must not keep the map beside it from opening.
    const png = await asPng(name, bytes).catch((error) => (given.size === 1 ? Promise.reject(error as Error) : null));
    if (!png) continue;
    files.delete(name);
    files.set(freeName(name.replace(/\.\w+$/, ""), files), png);
  }
  return files;
}

/** The whole picture stays among the work's files. */
export function cropPicture(part: Box): Promise<void> {
  return tryStep("Cropping", async (work) => {
    const png = await asPng(work.input, work.files.get(work.input) ?? new Uint8Array(), part);
    return { work: withInput(work, png, freeName(`${fileStem(work.name)} cropped`, work.files)) };
  });
}
