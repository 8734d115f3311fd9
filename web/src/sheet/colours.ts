// Colours and small pictures, in the forms that a canvas takes.

import { fromBase64 } from "../engine/engine";
import type { Picture } from "../engine/protocol";

const CHANNELS = 4;
/** More than any one sheet shows. Each stroke on a texture makes new art, so the cache needs a bound. */
const MAX_TILES = 4096;
const tiles = new Map<string, Map<string, ImageBitmap>>();
let tileSide = 0;

export function contextOf(
  canvas: HTMLCanvasElement,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("the browser gave no canvas to draw on");
  return context;
}

const colourReader = contextOf(document.createElement("canvas"));

/** Any CSS colour as #RRGGBB, or empty if it is invalid or not opaque. */
export function toHex(colour: string): string {
  colourReader.fillStyle = "transparent";
  colourReader.fillStyle = colour;
  return colourReader.fillStyle.startsWith("#") ? colourReader.fillStyle.toUpperCase() : "";
}

export function hexOf(packed: number): string {
  return `#${packed.toString(16).padStart(6, "0").toUpperCase()}`;
}

/** Black or white, whichever reads better on a #RRGGBB fill. */
export function textColourOn(fill: string): string {
  const packed = parseInt(fill.slice(1), 16);
  const brightness = 0.299 * (packed >> 16) + 0.587 * ((packed >> 8) & 255) + 0.114 * (packed & 255);
  return brightness > 128 ? "#111" : "#fff";
}

export function artCanvas(art: string): HTMLCanvasElement {
  const pixels = new Uint8ClampedArray(fromBase64(art).buffer);
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.sqrt(pixels.length / CHANNELS);
  contextOf(canvas).putImageData(new ImageData(pixels, canvas.width), 0, 0);
  return canvas;
}

/** Art over a cell's fill, at display size. Cached, because one repaint draws thousands. */
export function artTile(art: string, fill: string, side: number): ImageBitmap {
  if (side !== tileSide || tiles.size > MAX_TILES) tiles.clear();
  tileSide = side;
  const byFill = tiles.get(art) ?? new Map<string, ImageBitmap>();
  let tile = byFill.get(fill);
  if (!tile) {
    const canvas = new OffscreenCanvas(side, side);
    const context = canvas.getContext("2d", { alpha: fill === "transparent" }) as OffscreenCanvasRenderingContext2D;
    const original = artCanvas(art);
    context.fillStyle = fill;
    context.fillRect(0, 0, side, side);
    context.imageSmoothingEnabled = side < original.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(original, 0, 0, side, side);
    tile = canvas.transferToImageBitmap();
    tiles.set(art, byFill.set(fill, tile));
  }
  return tile;
}

export function drawFrame(canvas: HTMLCanvasElement, { width, height, palette, pixels }: Picture): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const colours = new Uint32Array(palette.length + 1);
  const channels = new Uint8Array(colours.buffer);
  palette.forEach((packed, index) => channels.set([packed >> 16, packed >> 8, packed, 255], (index + 1) * 4));
  const image = new ImageData(width, height);
  const points = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index++) points[index] = colours[pixels[index] ?? 0] ?? 0;
  contextOf(canvas).putImageData(image, 0, 0);
}

/** A small frame as a data URL. */
export function thumbnailOf(picture: Picture): string {
  const canvas = document.createElement("canvas");
  drawFrame(canvas, picture);
  return canvas.toDataURL();
}
