// Takes the manual's picture of the page: node screenshot.js FILE

import { launch, Visit } from "../tests/browser.js";

const browser = await launch();
const visit = await Visit.start(browser, { viewport: { width: 1366, height: 800 } });
await visit.begin("A 3D game");
await visit.put("New villager", "J8");
await visit.click("Dismiss");
await visit.verdict();
await visit.page.getByLabel("Show the way").check();
// The key beside the map is not what the picture is of.
await visit.page.getByLabel("Cells", { exact: true }).evaluate((grid) => grid.scrollBy(135, 56));
await visit.settled();
await visit.page.screenshot({ path: process.argv[2] });
await browser.close();
