// Packs the module, the scripts and the styles into build/sheetcast.html.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";

function bundled(entry, define = {}) {
  const options = { bundle: true, minify: true, write: false, target: ["chrome111", "firefox121", "safari16.4"] };
  return buildSync({ entryPoints: [entry], define, loader: { ".png": "dataurl" }, ...options }).outputFiles[0].text;
}

const script = bundled("src/main.tsx", {
  WORKER_SCRIPT: JSON.stringify(bundled("src/engine/worker.ts")),
  FIRST_WORKBOOK: JSON.stringify(readFileSync("../workbooks/grid.xlsx", "base64")),
});
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  // Pasted tables keep their fills in styles, which the browser drops unless this allows them.
  "style-src 'unsafe-inline'",
  "worker-src blob:",
  "img-src data: blob:",
  "media-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
];
const parts = {
  // Only build-page can vouch that the module is of these sources too.
  digest: process.env.SOURCE_DIGEST ?? "",
  policy: policy.join("; "),
  styles: `<style>${bundled("src/styles/all.css")}</style>`,
  // Zopfli writes ordinary gzip, about 4% smaller than zlib does.
  module: Buffer.from(await gzipAsync(readFileSync("build/module.wasm"), { numiterations: 3 })).toString("base64"),
  script: `<script>${script}</script>`,
};
const page = readFileSync("src/page.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
writeFileSync("build/sheetcast.html", page);
console.log(`web/build/sheetcast.html: ${(page.length / 1e6).toFixed(2)} MB`);
