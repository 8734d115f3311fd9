import { render } from "preact";
import { showError } from "./state/notices";
import { openFirst } from "./state/opening";
import { App } from "./ui/App";

openFirst().catch((error) =>
  showError("This browser cannot run sheetcast. Try a newer Chrome, Edge, Firefox or Safari", error),
);

const root = document.getElementById("app") ?? document.body;
root.replaceChildren();
render(<App />, root);
