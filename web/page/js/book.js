// What the opening book knows of the position on the board. Only `filotto gui --book` has one.

/** @import { Host } from "./analysis.js" */
/** @import { Scene } from "./board.js" */
/** @import { BookMove, Point, Position, Ranking } from "./types.js" */

import { percent } from "./chart.js";
import { button, causeOf, fill, h, toast } from "./dom.js";
import { ask, isNative } from "./engine.js";
import { same } from "./scene.js";
import { label } from "./words.js";

/** @type {(move: BookMove) => string} */
const worth = ({ result, win_rate, games }) =>
  result ?? (win_rate !== null ? `${percent(win_rate)}%` : games > 0 ? `×${games}` : "");

export class Book {
  element = h("div", { className: "group book", hidden: true });
  /** @type {BookMove[]} */
  #moves = [];
  /** @type {[Point, string][]} */
  labels = [];
  #epoch = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {Position} position
   * @param {() => { comment: string, ranking: Ranking | null }} findings What the study has to add.
   */
  async follow(position, findings) {
    const mine = ++this.#epoch;
    [this.#moves, this.labels] = [[], []];
    const page = isNative ? await ask("book", position).catch((refusal) => causeOf(refusal)) : null;
    if (mine !== this.#epoch) return;
    this.element.hidden = !page;
    if (!page || typeof page === "string") return fill(this.element, h("p", "error", page));
    [this.#moves, this.labels] = [page.moves, page.labels];
    const add = async () => {
      const { comment, ranking } = findings();
      await ask("add_to_book", {
        position,
        comment: comment || null,
        ranking,
      });
      toast(`Added to ${page.name}.`);
      await this.follow(position, findings);
    };
    /** @param {BookMove} move */
    const entry = (move) => button(`${label(move.point)} ${worth(move)}`.trim(), () => this.host.play(move.point));
    fill(
      this.element,
      h(
        "div",
        "heading",
        h("h3", {}, `Book: ${page.name}`),
        button("Add this line", add, { icon: "plus", kind: "quiet" }),
      ),
      page.moves.length > 0
        ? h("div", "chips", ...page.moves.map(entry))
        : h("p", "faint", "The book has no move here."),
      page.comment && h("p", "remark faint", page.comment),
    );
    this.host.redraw();
  }

  /** @returns {NonNullable<Scene["spots"]>} */
  get spots() {
    return this.#moves.flatMap(({ point, result, win_rate }) => {
      if (!point || this.labels.some(([at]) => same(at, point))) return [];
      const text = result?.[0].toUpperCase() ?? (win_rate === null ? "" : `${percent(win_rate)}%`);
      return { point, tone: result === "loss" ? "poor" : "book", text };
    });
  }
}
