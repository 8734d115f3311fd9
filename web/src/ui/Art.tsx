import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { artCanvas } from "../sheet/colours";

/** A small picture from the library. */
export function Art({ art }: { art: string }): JSX.Element {
  return <img class="art" src={useMemo(() => artCanvas(art).toDataURL(), [art])} alt="" />;
}
