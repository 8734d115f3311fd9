// Lists what a link or a converted workbook includes and leaves out.

import type { JSX } from "preact";
import type { Listing } from "../engine/protocol";

interface Props {
  listing: Listing;
  /** Extra items to list as included, and as left out. */
  alsoIn?: string[];
  alsoOut?: string[];
}

export function CellListing({
  listing: { parts, sheetsLeftOut, hasAnswers },
  alsoIn = [],
  alsoOut = [],
}: Props): JSX.Element {
  const cells = parts.map(({ sheet, range }) => `${sheet || "Cells"} ${range ?? "(blank)"}`);
  const trimmed = parts.filter((part) => part.hasMore).map((part) => part.sheet || "the file");
  const leftOut = [
    ...sheetsLeftOut.map((name) => `the sheet ${name}`),
    ...(trimmed.length > 0 ? [`the other cells of ${trimmed.join(", ")}`] : []),
    ...alsoOut,
  ];
  const row = (heading: string, items: string[]): JSX.Element => (
    <>
      <dt>{heading}</dt>
      <dd>
        <ul aria-label={heading}>
          {items.map((item) => (
            <li>{item}</li>
          ))}
        </ul>
      </dd>
    </>
  );
  return (
    <dl class="listing">
      {row("It holds", [...cells, ...alsoIn, ...(hasAnswers ? ["the answers to its questions"] : [])])}
      {leftOut.length > 0 && row("It leaves out", leftOut)}
    </dl>
  );
}
