// Blocks of cells, as spreadsheet programs put them on the clipboard.

import type { Ink } from "../engine/protocol";
import { toHex } from "./colours";
import type { Edit } from "./sheet";

/** The side of a copied pixel, for the programs that take sizes from the clipboard. */
const PIXEL_SIDE = 8;

/** Excel sets fills through CSS classes. The rules are only parsed, and never applied to the page. */
function fillRules(pasted: Document): CSSStyleRule[] {
  const styles = new CSSStyleSheet();
  styles.replaceSync(Array.from(pasted.querySelectorAll("style"), (style) => style.textContent).join("\n"));
  return [...styles.cssRules]
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter((rule) => rule.style.backgroundColor);
}

/** Google Sheets gives a fill as a style, and LibreOffice as an attribute. */
function fillOf(cell: HTMLTableCellElement, rules: CSSStyleRule[]): string {
  const byClass = rules.findLast((rule) => cell.matches(rule.selectorText))?.style.backgroundColor;
  return toHex(cell.style.backgroundColor || byClass || cell.getAttribute("bgcolor") || "");
}

function cellsOfTable(table: HTMLTableElement, rules: CSSStyleRule[]): Edit[] {
  const edits: Edit[] = [];
  /** For each column, the first row that no merged cell above reaches. */
  const freeFrom: number[] = [];
  for (const [row, { cells }] of [...table.rows].entries()) {
    let col = 0;
    for (const cell of cells) {
      while ((freeFrom[col] ?? 0) > row) col++;
      const fill = fillOf(cell, rules);
      let text = cell.textContent.replace(/\s+/g, " ").trim();
      for (const end = col + cell.colSpan; col < end; col++) {
        const rowAfter = Math.min(row + Math.max(cell.rowSpan, 1), table.rows.length);
        freeFrom[col] = rowAfter;
        for (let covered = row; covered < rowAfter; covered++) {
          edits.push({ row: covered, col, ink: { text, fill } });
          text = "";
        }
      }
    }
  }
  return edits;
}

/** The pasted cells, with positions relative to the top left one. */
export function pastedCells(clipboard: DataTransfer): Edit[] {
  const pasted = new DOMParser().parseFromString(clipboard.getData("text/html"), "text/html");
  const table = pasted.querySelector("table");
  if (table) return cellsOfTable(table, fillRules(pasted));
  const text = clipboard.getData("text/plain");
  const lines = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  return lines.flatMap((line, row) => line.split("\t").map((text, col) => ({ row, col, ink: { text, fill: null } })));
}

export function putCells(clipboard: DataTransfer, rows: Ink[][], arePixels = false): void {
  const table = document.createElement("table");
  for (const inks of rows) {
    const row = table.insertRow();
    if (arePixels) row.style.height = `${PIXEL_SIDE}px`;
    for (const { text, fill } of inks) {
      const cell = row.appendChild(document.createElement("td"));
      cell.textContent = text;
      if (arePixels) cell.setAttribute("width", String(PIXEL_SIDE));
      if (fill) cell.setAttribute("bgcolor", fill);
      if (fill) cell.setAttribute("style", `background-color:${fill}`);
    }
  }
  clipboard.setData("text/html", `<meta charset="utf-8">${table.outerHTML}`);
  clipboard.setData("text/plain", rows.map((inks) => inks.map((ink) => ink.text).join("\t")).join("\n"));
}

/** Copies from a click handler. The newer `navigator.clipboard` is missing on hosts without HTTPS. */
export function copy(put: (clipboard: DataTransfer) => void): boolean {
  const listener = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (event.clipboardData) put(event.clipboardData);
  };
  addEventListener("copy", listener, true);
  // Until late 2024, Safari copied nothing unless something was selected.
  const selection = getSelection()?.isCollapsed ? getSelection() : null;
  selection?.selectAllChildren(document.querySelector("dialog[open] h2") ?? document.body);
  const isCopied = document.execCommand("copy");
  selection?.removeAllRanges();
  removeEventListener("copy", listener, true);
  return isCopied;
}
