// Picking, dropping, reading and downloading files.

import type { Files } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Bytes } from "../engine/protocol";

/** For a dropped folder, `name` is the file's path, including that folder. */
export interface NamedFile {
  name: string;
  file: File;
}

/** The page, its store and the module each hold a copy, and the module has 4 GB in all. */
const MAX_BYTES = 500e6;
/** The object URL is revoked after this long, so the download must have started by then. */
const DOWNLOAD_LIFE_MS = 60_000;

export function pickFiles(accept = "", multiple = true): Promise<NamedFile[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve(Array.from(input.files ?? [], (file) => ({ name: file.name, file })));
    input.click();
  });
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await filesUnder(inner)));
  }
}

export async function droppedFiles(dropped: DataTransfer): Promise<NamedFile[]> {
  const found = [...dropped.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : Promise.resolve(file ? [{ name: file.name, file }] : []);
  });
  return (await Promise.all(found)).flat();
}

export async function readFiles(given: NamedFile[]): Promise<Files> {
  const size = given.reduce((sum, { file }) => sum + file.size, 0);
  if (size > MAX_BYTES) {
    const cause = `it is ${Math.round(size / 1e6)} MB, and the page takes up to ${MAX_BYTES / 1e6} MB`;
    throw Failure.of(cause, "copy the sheets that you need into a smaller workbook");
  }
  const files: Files = new Map();
  for (const { name, file } of given) files.set(name, new Uint8Array(await file.arrayBuffer()));
  return files;
}

export function download(path: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.slice(path.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
