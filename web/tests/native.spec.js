// What only `filotto gui` does.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { expect, Player, test } from "./player.js";
import { startProgram } from "./servers.js";

test("the named file opens, and the work on it survives a restarted server", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/game.txt`, "h8 i9");
  const player = new Player(page);
  let server = await startProgram(`${outputDir}/game.txt`);
  try {
    await player.visit(server.url);
    await expect(player.stones).toHaveCount(2);
    await player.play("j8");
    await server.stop();
    await expect(page.locator("#offline")).toBeVisible();
    await player.click("k8");
    server = await startProgram("--port", new URL(server.url).port);
    await expect(player.panel).toContainText("4 moves");
    await page.reload();
    await expect(player.stones).toHaveCount(4);
    expect(readFileSync(`${outputDir}/game.txt`, "utf8")).toBe("h8 i9");
  } finally {
    await server.stop();
  }
});

test("the book is added to and browsed", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const [player, server] = [new Player(page), await startProgram("--book", `${outputDir}/study.book`)];
  try {
    await player.visit(server.url);
    await player.study("renju", "h8 h9 j10");
    await page.getByLabel("Comment").fill("Sosei");
    await page.getByRole("switch", { name: "Analyse" }).check();
    await expect(page.locator(".board .rate")).toHaveCount(3);
    await player.press("Add this line");
    await expect(page.locator("div.book .chips")).toContainText("%");
    await page.getByRole("switch", { name: "Analyse" }).uncheck();
    await player.study("renju", "h8 h9");
    await page.locator("div.book").getByRole("button", { name: /^f10/ }).click();
    await expect(page.locator("div.book")).toContainText("Sosei");
  } finally {
    await server.stop();
  }
});

test("two tabs analyse at once, and a closed tab leaves no search behind", async ({ context }) => {
  test.skip(process.platform !== "linux", "it counts threads in /proc");
  const server = await startProgram();
  const threads = () => Number(/Threads:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]);
  try {
    const tabs = [new Player(await context.newPage()), new Player(await context.newPage())];
    for (const tab of tabs) {
      await tab.visit(server.url);
      await tab.study("renju", "h8 h9 j10");
      await tab.page.getByRole("switch", { name: "Analyse" }).check();
      await expect(tab.page.locator(".board .rate")).toHaveCount(3);
    }
    // The listener, and a socket and a search for each tab.
    expect(threads()).toBeGreaterThanOrEqual(5);
    for (const tab of tabs) await tab.page.close();
    await expect.poll(threads).toBe(1);
  } finally {
    await server.stop();
  }
});

test("the server refuses other hosts' names, other sites, large requests and other files", async ({ site }) => {
  /** @type {(path: string, headers?: Record<string, string>, method?: string) => Promise<unknown>} */
  const status = (path, headers, method) =>
    new Promise((resolve) => {
      const sent = request(site, { path, headers, method, agent: false }, (response) =>
        resolve(response.resume().statusCode),
      );
      sent.on("upgrade", (response, socket) => resolve(socket.destroy() && response.statusCode));
      sent.on("error", () => resolve("closed")).end();
    });
  const socket = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==" };
  expect(await status("/socket", { ...socket, Origin: new URL(site).origin })).toBe(101);
  expect(await status("/socket", { ...socket, Origin: "https://example.com" })).toBe(403);
  expect(await status("/", { Host: "example.com" })).toBe(403);
  expect(await status("/js/main.js", { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script" })).toBe(403);
  expect(await status("/", {}, "POST")).toBe(405);
  expect(await status("/../playwright.config.js")).toBe(404);
  expect([431, "closed"]).toContain(await status("/", { Cookie: "x".repeat(100_000) }));
  expect(await status("/")).toBe(200);
});
