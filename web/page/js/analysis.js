// Live analysis: the best moves in the position on the board, for as long as somebody is looking.

/** @import { Scene } from "./board.js" */
/** @import { Line, Move, Point, Position, Ranking, View } from "./types.js" */

import { percent } from "./chart.js";
import { button, fill, h, select, toggle } from "./dom.js";
import { cancel, run } from "./engine.js";
import { has } from "./scene.js";
import { prefer, settings } from "./settings.js";
import { counted, label, labels, side } from "./words.js";

const LINE_COUNTS = [1, 2, 3, 5, 8];
const FIFTH_COUNTS = [2, 3, 4, 5, 6, 7, 8, 10, 12];
/** A move within this of the best one's win rate is drawn as a good one. */
const NEAR_BEST = 0.08;

/**
 * A line's worth, for the list and for the board.
 * @param {Line} line
 */
function worth({ score, win_rate }) {
  const [, sign, plies] = /^([+-])M(\d+)$/.exec(score) ?? [];
  if (!plies) return { long: `${percent(win_rate)}%`, short: `${percent(win_rate)}%` };
  const [word, moves] = [sign === "+" ? "Win" : "Loss", Math.ceil(Number(plies) / 2)];
  return { long: `${word} in ${moves}`, short: `${word[0]}${moves}` };
}

/**
 * @typedef {object} Host What the analysis and its neighbours may ask of the study.
 * @property {() => void} redraw
 * @property {() => unknown} refresh
 * @property {(line: Move[] | null) => unknown} preview
 * @property {(move: Move) => Promise<unknown>} play
 */

export class Analysis {
  /** @type {Ranking | null} */
  ranking = null;
  /** @type {View | null} */
  #view = null;
  #fifths = 0;
  #list = h("ol", { className: "lines-list", ariaLabel: "Best moves" });
  #progress = h("p", "faint progress");
  #count = h("span");

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.switch = toggle("Analyse", settings.analyses, (analyses) => {
      prefer({ analyses });
      host.refresh();
    });
    this.element = h("div", "group", h("div", "heading", this.switch.element, this.#count), this.#list, this.#progress);
  }

  /**
   * @param {Position} position
   * @param {View} view
   * @param {boolean} mayRun Whether the engine is free for it.
   */
  async follow(position, view, mayRun) {
    [this.#view, this.ranking] = [view, null];
    const isOn = this.switch.input.checked;
    const fifths = (view.has_fifths && this.#fifths) || undefined;
    this.#showCount(view, fifths);
    this.#showRows(isOn && view.has_subject ? (fifths ?? settings.lines) : 0);
    if (!mayRun) return;
    if (!isOn || !view.has_subject || document.hidden) return cancel();
    /** @param {Ranking | null} ranking */
    const hear = (ranking) => {
      if (!ranking) return;
      this.ranking = ranking;
      this.#showRows(ranking.lines.length);
      this.host.redraw();
    };
    hear(await run("analyse", { position, lines: settings.lines, fifths }, hear));
  }

  /** @returns {NonNullable<Scene["spots"]>} */
  get spots() {
    return (this.ranking?.lines ?? []).flatMap((line) => {
      const spot = { tone: this.#tone(line), text: worth(line).short };
      return [{ point: line.moves[0], ...spot }, ...line.twins.map((point) => ({ point, tone: spot.tone }))];
    });
  }

  /** @param {Point} point */
  lineAt = (point) => this.ranking?.lines.find((line) => has([line.moves[0]], point))?.moves ?? null;

  /**
   * @param {Line} line
   * @returns {"best" | "good" | "poor"}
   */
  #tone(line) {
    const best = this.ranking?.lines[0] ?? line;
    return line === best ? "best" : best.win_rate - line.win_rate <= NEAR_BEST ? "good" : "poor";
  }

  /**
   * @param {View} view
   * @param {number} [fifths]
   */
  #showCount(view, fifths) {
    /** @type {[string, string][][]} */
    const [lines, offers] = [
      LINE_COUNTS.map((count) => [`${count}`, counted(count, "line")]),
      FIFTH_COUNTS.map((count) => [`${-count}`, `${count} fifth moves`]),
    ];
    const counts = select(
      [...lines, ...(view.has_fifths ? offers : [])],
      `${fifths ? -fifths : settings.lines}`,
      (value) => {
        this.#fifths = Math.max(0, -Number(value));
        if (!this.#fifths) prefer({ lines: Number(value) });
        this.switch.input.checked = true;
        this.host.refresh();
      },
    );
    counts.ariaLabel = "Moves to rank";
    const hadFocus = this.#count.contains(document.activeElement);
    fill(this.#count, counts);
    if (hadFocus) counts.focus();
  }

  /**
   * The rows stay while their contents change, so that one can be pressed in the middle of a search.
   * @param {number} count
   */
  #showRows(count) {
    const list = this.#list;
    while (list.childElementCount > count) list.lastElementChild?.remove();
    while (list.childElementCount < count) list.append(this.#row(list.childElementCount));
    for (const [index, row] of [...list.children].entries()) {
      const [line, summary] = [this.ranking?.lines[index], row.children[0]];
      const badge = h("span", `badge ${line ? this.#tone(line) : ""}`, line ? worth(line).long : "…");
      fill(
        summary,
        badge,
        line && h("strong", {}, label(line.moves[0])),
        line && h("span", "faint", labels(line.moves.slice(1))),
      );
      if (!line) summary.ariaPressed = "false";
    }
    const { depth = 0, nodes = 0, ms = 0 } = this.ranking ?? {};
    const speed = `${Math.round(nodes / Math.max(1, ms)).toLocaleString("en")}k positions a second`;
    fill(
      this.#progress,
      this.#view && `For ${side(this.#view.to_move)}`,
      this.ranking && ` · depth ${depth} · ${speed}`,
    );
    list.hidden = this.#progress.hidden = count === 0;
  }

  /** @param {number} index */
  #row(index) {
    const moves = () => this.ranking?.lines[index]?.moves ?? null;
    /** @param {boolean} isShown */
    const preview = (isShown) => {
      for (const line of this.#list.querySelectorAll(".line")) line.ariaPressed = `${isShown && line === summary}`;
      this.host.preview(isShown ? moves() : null);
    };
    const summary = h("button", { type: "button", className: "line", ariaPressed: "false" });
    summary.onclick = () => preview(summary.ariaPressed !== "true");
    summary.onblur = () => summary.ariaPressed === "true" && preview(false);
    summary.onpointerenter = summary.onpointerleave = ({ pointerType, type }) =>
      pointerType === "mouse" && preview(type === "pointerenter");
    const play = () => moves()?.slice(0, 1).map(this.host.play);
    return h("li", {}, summary, button("Play this move", play, { icon: "next", kind: "bare" }));
  }
}
