// Colours and small pictures, in the forms that a canvas takes.

import { fromBase64 } from "../engine/engine";

const CHANNELS = 4;
const artByText = new Map<string, HTMLCanvasElement>();

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser gave no canvas to draw on");
  return context;
}

const colourReader = contextOf(document.createElement("canvas"));

/** Any CSS colour as #RRGGBB, or empty if it is none or can be seen through. */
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
  let canvas = artByText.get(art);
  if (!canvas) {
    const pixels = new Uint8ClampedArray(fromBase64(art).buffer);
    canvas = document.createElement("canvas");
    canvas.width = canvas.height = Math.sqrt(pixels.length / CHANNELS);
    contextOf(canvas).putImageData(new ImageData(pixels, canvas.width), 0, 0);
    artByText.set(art, canvas);
  }
  return canvas;
}
