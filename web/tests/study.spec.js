import { expect, test } from "./player.js";

/** Black has a four-three at k8, and no other way to win as fast. */
const FOUR_THREE = "h8 g8 i8 a1 j8 o1 k9 a15 k10 o15";
/** White's move 4 leaves an open three, and Black wins. */
const BLUNDER = "h8 h9 i8 i9 g8 a1 j8 k8 f8";

test("a tree keeps its variations, comments, labels and place over a reload", async ({ player, page }) => {
  await player.study("renju", "h8 h9 i9");
  await player.step(() => player.press("Back"));
  await player.play("j10");
  await page.getByLabel("Comment").fill("<b>Sosei</b>");
  await player.choose("Label");
  await player.click("a1");
  await expect(page.locator(".board .label")).toHaveText("A");
  await player.press("Make this the main line", "Settings");
  await page.getByRole("switch", { name: "Move numbers" }).check();
  await page.reload();
  await expect(page.locator(".board .number")).toHaveText(["1", "3", "2"]);
  await expect(page.getByLabel("Comment")).toHaveValue("<b>Sosei</b>");
  expect(String(await player.download("SGF"))).toContain("(;B[jj]LB[aa:A]C[<b>Sosei</b>])\n(;B[ii])");
  await page.keyboard.press("ArrowDown");
  await expect(player.at("i9")).toHaveCount(1);
  await page.keyboard.press("Delete");
  await expect(page.locator(".tree g")).toHaveCount(4);
  await player.press("Undo");
  await expect(page.locator(".tree g")).toHaveCount(5);
});

test("stones are set up freely, and a link holds them", async ({ player, page }) => {
  await player.study("pente", "a1", 19);
  await player.choose("White");
  for (const label of ["i8", "j8", "c3"]) await player.click(label);
  await player.choose("Black");
  await player.click("h8");
  await player.choose("Erase");
  await player.click("c3");
  await player.press("Give Black the move");
  await player.choose("Move");
  await player.play("k8");
  await expect(player.stones).toHaveCount(3);
  await player.press("Save and share", "Copy the link");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("#sgf=");
  const link = await copied();
  await player.press("Close");
  await player.study("renju", "h8");
  await player.visit(link);
  await expect(player.stones).toHaveCount(3);
  await expect(player.panel).toContainText("pairs 1–0");
});

test("analysis draws the best moves, previews a line, follows the position and stops", async ({ player, page }) => {
  await player.study("freestyle", FOUR_THREE);
  await page.getByRole("switch", { name: "Analyse" }).check();
  await expect(player.at("k8", ".spot.best")).toHaveCount(1);
  await expect(page.locator(".line").first()).toContainText("Win in 3");
  await page.mouse.move(...(await player.placeOf("k8")));
  await expect(page.locator(".board .number").first()).toBeVisible();
  await expect(player.at("k8")).toHaveCount(1);
  await player.click("k8");
  await expect(player.at("l8", ".spot.best")).toHaveCount(1);
  await player.press("Start");
  await expect(page.locator(".board .rate").first()).toContainText("%");
  await page.locator(".line").first().hover();
  await expect(player.stones).not.toHaveCount(0);
  await page.getByRole("switch", { name: "Analyse" }).uncheck();
  await expect(page.locator(".spot")).toHaveCount(0);
  // The engine is free again, so the endless search has ended.
  await player.step(() => player.press("End"));
  await player.step(() => player.press("Back"));
  await player.press("Solve");
  await expect(player.panel).toContainText("Black wins by VCF");
});

test("fifth moves are ranked", async ({ player, page }) => {
  await player.study("renju", "h8 h9 j10 i9");
  await page.getByLabel("Moves to rank").selectOption({ label: "6 fifth moves" });
  await expect(page.locator(".board .rate")).toHaveCount(6);
});

test("the solver answers every defence that is tried", async ({ player }) => {
  await player.study("freestyle", "h8 a1 i8 a15 j9 o1 j10 o15");
  await player.press("Solve");
  await expect(player.panel).toContainText("Black wins by VCT");
  await player.step(() => player.press("Try to defend"));
  for (const [defence, stones] of /** @type {[string, number][]} */ ([
    ["a8", 11],
    ["o8", 13],
  ])) {
    await expect(player.panel).toContainText("Try any defence");
    await player.click(defence);
    await expect(player.stones).toHaveCount(stones);
  }
  await expect(player.panel).toContainText("Black wins with five in a row");
});

test("a review finds the losing move, plays the better line, and lets it be tried again", async ({ player, page }) => {
  await player.newGame("Gomoku", "Two players");
  await player.play(BLUNDER);
  await player.press("Review the game");
  await expect(page.locator(".chart circle").first()).toBeVisible();
  await page.reload();
  await expect(page.locator(".verdict")).toContainText(/[246]\. White .*the losing move/i);
  await player.press("Show the better line");
  await expect(page.locator(".board .number").first()).toBeVisible();
  await player.press("Try again from here");
  await expect(player.panel).toContainText("Your move");
  await expect(page.locator(".player.active")).toContainText("White");
});

test("a puzzle from a file is failed and then solved against the engine", async ({ player }) => {
  await player.press("Puzzles");
  await player.bring("drop", "(;GM[4]SZ[15]RU[freestyle]AB[hh][ih][jh][ki][kj]AW[gh][ba][ca][da][oo]PL[B])", "one.sgf");
  await expect(player.panel).toContainText("Black to play and win");
  await player.click("a15");
  await expect(player.panel).toContainText("Try again.");
  await player.press("Try again");
  await expect(player.panel).toContainText("Black to play and win");
  await player.click("k8");
  await expect(player.panel).toContainText("Right. White answers l8");
  await player.click("k11");
  await expect(player.stones).toHaveCount(14);
  await expect(player.panel).toContainText("Right.");
  await player.click((await player.at("k7").count()) ? "k12" : "k7");
  await expect(player.panel).toContainText("Solved!");
});

test("puzzles are found in the player's own games", async ({ player }) => {
  await player.newGame("Gomoku", "Two players");
  await player.play("h8 g8 i8 a1 j8 o1 k9 a15 k10");
  await player.play("o15 c3");
  await player.press("Puzzles", "Find puzzles in my games");
  await expect(player.panel).toContainText(/Puzzle 1 of \d/);
  await player.press("Solution");
  await expect(player.panel).toContainText("The solution:");
});
