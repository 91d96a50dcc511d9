// What only the static site does.

import { execFileSync } from "node:child_process";
import { expect, Player, test } from "./player.js";
import { PROGRAM, startSite } from "./servers.js";

test("the wasm engine has the native bench signature", async ({ player }) => {
  const native = JSON.parse(String(execFileSync(PROGRAM, ["bench", "--json", "--depth=8"])));
  const wasm = await player.page.evaluate(`import("./js/engine.js").then(({ run }) => run("bench", { depth: 8 }))`);
  expect(wasm).toMatchObject({ nodes: native.nodes });
});

test("the first game takes under 2.5 MB and one rule's weights, and can then be played offline", async ({ page }) => {
  const [player, site] = [new Player(page), await startSite()];
  try {
    await player.visit(site.url);
    await player.click("h8");
    await expect(player.stones).toHaveCount(2);
    await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("weights/freestyle.bin")))).toBe(true);
  } finally {
    site.stop();
  }
  expect([...site.served.keys()].filter((name) => name.endsWith(".bin"))).toEqual(["weights/freestyle.bin"]);
  expect([...site.served.values()].reduce((sum, bytes) => sum + bytes)).toBeLessThan(2_500_000);
  await page.reload();
  await expect(player.stones).toHaveCount(2);
  await player.click("a1");
  await expect(player.stones).toHaveCount(4);
  await player.newGame("Renju", "I play White");
  await expect(player.toast).toContainText("weights for renju could not be fetched");
});

test("the browser finds nothing against installing the site", async ({ player: { page }, context }) => {
  const browser = await context.newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  expect([errors, JSON.parse(data ?? "").display]).toEqual([[], "standalone"]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
