// What a player does with the page, and what they see. No test relies on a move of the engine that is not forced.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { startProgram, startSite } from "./servers.js";

/** @param {string} label */
const coordinates = (label) => [label.charCodeAt(0) - 97, Number(label.slice(1)) - 1];

export class Player {
  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
    this.panel = page.locator("#panel");
    this.stones = page.locator(".stone");
    this.dialog = page.getByRole("dialog");
    this.toast = page.locator(".toast");
    this.heard = page.getByRole("log");
  }

  /** @param {string} url */
  async visit(url) {
    await this.page.goto(url);
    await this.page.locator(".board .wood").first().waitFor();
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  /** @param {string[]} names */
  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** @param {string} name */
  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** @type {(label: string, kind?: string) => import("@playwright/test").Locator} */
  at = (label, kind = ".stone") => this.page.locator(`${kind}[data-at="${coordinates(label)}"]`);

  /**
   * Where a point is on the screen.
   * @param {string} label
   */
  placeOf(label) {
    return this.page.locator(".board .edge").evaluate((/** @type {SVGRectElement} */ edge, [x, y]) => {
      const place = new DOMPoint(100 * x, edge.height.baseVal.value - 100 * y).matrixTransform(
        edge.getScreenCTM() ?? undefined,
      );
      return /** @type {[number, number]} */ ([place.x, place.y]);
    }, coordinates(label));
  }

  /** @param {string} label */
  async click(label) {
    await this.page.mouse.click(...(await this.placeOf(label)));
  }

  /**
   * Does something, and waits until the page has said what came of it.
   * @param {() => Promise<unknown>} action
   * @param {string | RegExp} [words]
   */
  async step(action, words = /./) {
    await this.heard.evaluate((log) => log.replaceChildren());
    await action();
    await expect(this.heard).toContainText(words);
  }

  /**
   * Plays moves, and waits to hear each one.
   * @param {string} moves
   */
  async play(moves) {
    for (const label of moves.split(" ")) await this.step(() => this.click(label), label);
  }

  /** @type {(game: string, players: string, lists?: Record<string, string>) => Promise<void>} */
  async newGame(game, players, lists = {}) {
    await this.press("New game");
    await this.choose(game);
    await this.choose(players);
    for (const [name, label] of Object.entries(lists))
      await this.dialog.getByLabel(name, { exact: true }).selectOption({ label });
    await this.press("Start");
    await expect(this.dialog).toHaveCount(0);
    await expect(this.panel.getByRole("heading")).toHaveText(game);
    if (players === "Two players") await expect(this.panel).not.toContainText("Filotto");
  }

  /** @type {(type: "paste" | "drop", content: string, fileName?: string) => Promise<unknown>} */
  bring(type, content, fileName) {
    return this.page.evaluate(
      ({ type, content, fileName }) => {
        const data = new DataTransfer();
        if (fileName) data.items.add(new File([content], fileName));
        else data.setData("text/plain", content);
        const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        return document.body.dispatchEvent(
          type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options),
        );
      },
      { type, content, fileName },
    );
  }

  /**
   * Follows a link to a position, which opens in the study.
   * @type {(rule: string, moves: string, size?: number) => Promise<void>}
   */
  async study(rule, moves, size = 15) {
    await this.page.evaluate(
      (hash) => Object.assign(location, { hash }) && null,
      `rule=${rule}&size=${size}&moves=${moves.replaceAll(" ", "")}`,
    );
    await expect(this.panel).toContainText(`· ${moves.split(" ").length} move`);
  }

  /** @param {string} format The name of its button. */
  async download(format) {
    await this.press("Save and share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(format)]);
    await this.press("Close");
    return readFile(await download.path());
  }
}

/** @type {import("@playwright/test").Fixtures<{ player: Player }, { site: string }, import("@playwright/test").PlaywrightTestArgs>} */
const fixtures = {
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project }) => {
      const server = await (project.name === "native" ? startProgram() : startSite());
      await use(server.url);
      await server.stop();
    },
    { scope: "worker" },
  ],
  async player({ page, site }, use) {
    /** @type {Error[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    const player = new Player(page);
    await player.visit(site);
    await use(player);
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
