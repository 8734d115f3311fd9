import { render } from "preact";
import { loadLibrary } from "./engine/engine";
import { complain } from "./state/notices";
import { openFirst } from "./state/opening";
import { App } from "./ui/App";

async function start(): Promise<void> {
  const packed = document.getElementById("module");
  const loading = loadLibrary(packed?.textContent ?? "");
  packed?.remove();
  const root = document.getElementById("app") ?? document.body;
  root.replaceChildren();
  render(<App />, root);
  await loading;
  await openFirst();
}

start().catch((error) =>
  complain("This browser cannot run sheetcast. Try a newer Chrome, Edge, Firefox or Safari", error),
);
