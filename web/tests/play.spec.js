import { expect, Player, test } from "./player.js";

const WON = "h8 a1 i8 a3 j8 a5 k8 a7 l8";

test("a first visit is a game of Gomoku in one tap, with hint, undo, rules and resignation", async ({ player }) => {
  await player.click("h8");
  await expect(player.stones).toHaveCount(2);
  await expect(player.heard).toContainText(/Black h8.*White [a-o]\d/);
  await player.press("Hint");
  await expect(player.page.locator(".ring.best")).toHaveCount(1);
  await player.press("Rules");
  await expect(player.dialog).toContainText("Five or more in a row wins");
  await player.press("Close", "Resign", "Resign");
  await expect(player.panel).toContainText("White wins by resignation");
  await player.press("Undo");
  await expect(player.panel).toContainText("Your move");
  await player.press("Undo");
  await expect(player.stones).toHaveCount(0);
});

test("the engine plays every rule, and on a board that is not square", async ({ player }) => {
  const games = [
    "Standard Gomoku",
    "Renju",
    "Caro",
    "Caro with overlines",
    "Repensi",
    "Pente",
    "Tournament Pente",
    "G-Pente",
  ];
  for (const game of games) {
    await player.newGame(game, "I play White");
    await expect(player.panel).toContainText("Your move");
    await expect(player.stones).toHaveCount(1);
  }
  await player.newGame("Gomoku", "I play Black", { Width: "22", Height: "5" });
  await player.click("v5");
  await expect(player.stones).toHaveCount(2);
  await player.press("New game");
  await player.choose("G-Pente");
  await player.dialog.getByLabel("Width").selectOption("8");
  await player.press("Start");
  await expect(player.dialog).toContainText("needs a square board of odd size");
});

test("two friends play to a win, a capture and a flip", async ({ player }) => {
  await player.newGame("Gomoku", "Two players");
  await player.play(WON);
  await expect(player.panel).toContainText("Black wins with five in a row");
  await expect(player.page.locator(".row.win")).toHaveCount(1);
  await player.newGame("Pente", "Two players");
  await player.play("h8 i8 a1 j8 k8");
  await expect(player.at("i8", ".captured")).toHaveCount(1);
  await expect(player.stones).toHaveCount(3);
  await expect(player.heard).toContainText("capturing");
  await expect(player.panel).toContainText("1 pair");
  await player.newGame("Repensi", "Two players");
  await player.play("h8 i8 a1 j8 k8");
  await expect(player.page.locator(".stone.black.flipped")).toHaveCount(2);
});

test("a forbidden point shows its lines, and takes no stone", async ({ player }) => {
  await player.newGame("Renju", "Two players");
  await player.play("h8 h9 i7 i9 h10 i6 i11 i12");
  await player.click("g9");
  await expect(player.page.locator("#caption")).toHaveText("g9 is forbidden to Black: it makes a double three.");
  await expect(player.page.locator(".row.foul")).toHaveCount(2);
  await player.press("Pass");
  await player.play("g9");
  await expect(player.at("g9")).toHaveClass(/white/);
});

test("two friends go through every opening procedure", async ({ player }) => {
  const procedures = {
    Swap2: ["h8 h9 j10 i9 g7", "Take Black"],
    "D-Pente": ["h8 h9 j10 i9", "Take White"],
    RIF: ["h8 h9 j10", "Take Black", "i9 g7 g9 g9"],
    Yamaguchi: ["h8 h9 j10", "Declare", "Take White", "i9 g7 g9 g7"],
    "Soosõrv-8": ["h8 h9 j10", "Take White", "i9", "Declare", "Take Black", "g7 g9 g7"],
    "Taraguchi-10": [
      "h8",
      "Take White",
      "h9",
      "Take Black",
      "j10",
      "Take Black",
      "i9",
      "Take Black",
      "g7",
      "Take White",
    ],
  };
  for (const [name, steps] of Object.entries(procedures)) {
    await player.newGame("Renju", "Two players", { "Opening rule": name });
    await expect(player.panel).toContainText(name);
    for (const step of steps) {
      if (!/^[A-Z]/.test(step)) await player.play(step);
      else await player.step(() => player.press(step));
    }
    await expect(player.panel).toContainText(name === "D-Pente" ? "Black to move" : "White to move");
  }
  await player.press("Undo");
  await expect(player.panel).toContainText("choose your colour");
});

test("an opening refuses a stone outside its square, and the engine takes its part", async ({ player }) => {
  await player.newGame("Renju", "I play Black", { "Opening rule": "RIF" });
  await player.click("a1");
  await expect(player.toast).toContainText("move 1 goes on the centre");
  await player.play("h8 h9 j10");
  await expect(player.panel).toContainText(/Place 1 stone|Offer 2 fifth moves/);
});

test("a clock runs out", async ({ player, page }) => {
  await page.clock.install();
  await player.newGame("Gomoku", "Two players", { Clock: "1 min + 0 s" });
  await player.play("h8");
  await page.clock.fastForward(61_000);
  await expect(player.panel).toContainText("Black wins on time");
});

test("the keyboard alone plays a game, and every move is heard", async ({ player, page }) => {
  await page.keyboard.press("n");
  await page.getByRole("radio", { name: "I play Black" }).press("ArrowLeft");
  await player.button("Start").press("Enter");
  await expect(player.panel).not.toContainText("Filotto");
  await page.keyboard.type("bk12");
  await expect(player.heard).toContainText("k12, empty");
  await page.keyboard.press("Enter");
  await expect(player.heard).toContainText("Black k12");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await expect(player.heard).toContainText("White j12");
  await page.keyboard.press("Escape");
  await page.keyboard.press("u");
  await expect(player.stones).toHaveCount(1);
});

test("a game survives a reload and a closed tab, and two tabs keep a game each", async ({
  player,
  page,
  context,
  site,
}) => {
  await player.newGame("Caro", "Two players");
  await player.play("h8 i9");
  await page.reload();
  await expect(player.stones).toHaveCount(2);
  const second = new Player(await context.newPage());
  await second.visit(site);
  await second.play("a1");
  await player.play("o15");
  await Promise.all([page.reload(), second.page.reload()]);
  await expect(second.at("a1")).toHaveCount(1);
  await expect(player.at("o15")).toHaveCount(1);
  await expect(player.stones).toHaveCount(3);
  await second.page.close();
  await player.press("Open");
  await expect(player.dialog.getByRole("button", { name: /^Caro between two players, 3 turns/ })).toHaveCount(2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a finger aims on 19x19 before it places, and nothing is cut off", async ({ player, page }) => {
    await page.touchscreen.tap(...(await player.placeOf("h8")));
    await expect(player.stones).toHaveCount(2);
    await player.newGame("Pente", "Two players");
    await page.touchscreen.tap(...(await player.placeOf("j10")));
    await page.touchscreen.tap(...(await player.placeOf("k10")));
    await expect(player.stones).toHaveCount(0);
    await player.button("Place on k10").tap();
    await expect(player.at("k10")).toHaveCount(1);
    for (const mode of ["Study", "Review", "Puzzles", "Play"]) {
      await player.press(mode);
      for (const part of await page.locator("#top button, .board, .bar button:visible").all())
        await expect(part).toBeInViewport({ ratio: 0.99 });
      expect(await page.locator(".scroll").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
    }
  });
});
