import { execFileSync } from "node:child_process";
import { library } from "./library.js";
import { expect, test } from "./player.js";
import { PROGRAM } from "./servers.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const GAMES = `(;GM[4]SZ[15]RU[renju]PB[${MARKUP}]PW[Second];B[hh];W[ii]C[${MARKUP}])(;GM[4]SZ[9]RU[caro];B[ee])`;

test("a file is chosen, its names stay text, and each of its games can be seen", async ({ player, page }) => {
  await player.press("Open");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), player.press("Choose a file")]);
  await chooser.setFiles({ name: "two.sgf", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${GAMES}`, "utf16le") });
  await expect(player.panel.getByRole("heading")).toHaveText(`${MARKUP} – Second`);
  await expect(page.getByLabel("Comment")).toHaveValue(MARKUP);
  await expect(player.panel.locator("img")).toHaveCount(0);
  await page.getByLabel("Game", { exact: true }).selectOption("1");
  await expect(player.at("e5")).toHaveCount(1);
  expect(String(await player.download("Move list"))).toBe("7,7 8,8\n4,4\n");
});

test("what is pasted is saved in every format, and opens again", async ({ player, page }) => {
  await player.bring("paste", "1. h8 i9 2. j8");
  await expect(player.stones).toHaveCount(3);
  for (const format of ["SGF", "RenLib", "Piskvork", "pente.org", "Move list"]) {
    const buffer = await player.download(format);
    await player.study("caro", "a1");
    await player.press("Open");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), player.press("Choose a file")]);
    await chooser.setFiles({ name: "game", mimeType: "application/octet-stream", buffer });
    await expect(player.at("j8"), format).toHaveCount(1);
  }
  expect(String(await player.download("SVG")).match(/class="stone/g)).toHaveLength(3);
  expect((await player.download("PNG")).subarray(1, 4).toString()).toBe("PNG");
});

test("a bad file or link names its cause, and the open work stays", async ({ player, site }) => {
  await player.study("renju", "h8 i9");
  await player.bring("drop", "(;GM[4]SZ[15];B[hh];W[hh])", "bad.sgf");
  await expect(player.toast).toContainText(/Cannot open bad.sgf: .*move 2.*taken/);
  await player.bring("drop", "\0\0\0\0\0\0\0\0\0", "photo.jpg");
  await expect(player.toast).toContainText("not a text file");
  await player.visit(`${site}#rule=chess&moves=h8`);
  await expect(player.toast).toContainText(/Cannot open the link: .*chess/);
  await player.visit(`${site}#rule=renju&size=15&moves=h8z99`);
  await expect(player.toast).toContainText(/Cannot open the link: .*z99/);
  await expect(player.stones).toHaveCount(2);
});

test("pente.org's labels and colours are a switch, which a link does not depend on", async ({ player, page }) => {
  await player.press("Settings");
  await page.getByRole("switch", { name: "pente.org" }).check();
  await player.press("Close");
  await player.study("pente", "j10", 19);
  await expect(player.at("j10")).toHaveClass(/white/);
  await expect(page.locator(".tree")).toContainText("K10");
  await expect(player.panel).toContainText("Black to move");
});

test("a library of 40,000 moves opens, and is stepped through", async ({ player, page }) => {
  await player.bring("drop", library(), "large.sgf");
  await expect(page.locator(".board .next")).toHaveCount(40);
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight", "End"]) await player.step(() => page.keyboard.press(key));
  await expect(player.stones).toHaveCount(21);
  await page.reload();
  await expect(player.stones).toHaveCount(21);
  expect(await page.locator(".tree g").count()).toBeLessThan(1000);
});

test("a review's HTML file draws the same board", async ({ page }) => {
  await page.setContent(
    String(
      execFileSync(PROGRAM, ["review", "-", "--nodes=200", "--rule=pente", "--html=-"], { input: "h8 i8 a1 j8 k8" }),
    ),
  );
  await page.keyboard.press("End");
  await expect(page.locator("#board .stone")).toHaveCount(3);
  await expect(page.locator("#board .captured")).toHaveCount(2);
});
