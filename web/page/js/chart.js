// A review's chart and its words. Like the board, it is also part of a review's HTML file.

/** @import { Notation, Review, Standing, Verdict } from "./types.js" */

import { shape } from "./board.js";

/** Room round the curve for the dots on it. */
const INSET = 8;
const FAULT_COLOURS = { inaccuracy: "#e0b126", mistake: "#ee7d22", blunder: "#e0353b" };
const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const SIDE_COLOURS = { Black: "#35353a", White: "#e6e2d8" };

/** @param {number} rate Only a forced result is shown as certain. */
export const percent = (rate) => Math.min(99, Math.max(1, Math.round(Math.round(1000 * rate) / 10)));

/** @type {(at: Standing, notation: Omit<Notation, "name">) => string} */
export const standingText = (at, notation) =>
  at.forced ? `${notation[at.forced]} wins by force` : `${notation.black} ${percent(at.win_rate)}%`;

/**
 * How grave a move's fault is, and what it is. A sound move has none.
 * @param {Review} review
 * @param {Verdict | undefined} move
 */
export function faultOf(review, move) {
  const isLosing = move?.number === review.losing_move;
  const tone = isLosing ? "blunder" : (move?.judgement ?? (move?.missed_win ? "inaccuracy" : null));
  if (!move || !tone) return null;
  const text = [move.judgement, move.missed_win && "misses a forced win", isLosing && "the losing move"]
    .filter(Boolean)
    .join(", ");
  return { tone, sign: FAULT_SIGNS[tone], text: text[0].toUpperCase() + text.slice(1) };
}

/**
 * Draws the first player's win rate after each move.
 * @param {SVGSVGElement} svg
 * @param {Review} review
 * @param {Omit<Notation, "name">} notation
 * @param {number} shown The number of the move on the board.
 * @param {(number: number) => unknown} choose
 */
export function drawChart(svg, review, notation, shown, choose) {
  const { clientWidth: width, clientHeight: height } = svg;
  const count = Math.max(1, review.moves.length);
  /** @type {Record<string, (value: number) => number>} */
  const { x, y } = {
    x: (number) => INSET + ((width - 2 * INSET) * number) / count,
    y: (rate) => INSET + (height - 2 * INSET) * (1 - rate),
  };
  const rates = [review.start, ...review.moves].map((at) => at.win_rate);
  const curve = rates.map((rate, number) => `${x(number)},${y(rate)}`);
  const [first, second] = [notation.black, notation.white].map(
    (name) => SIDE_COLOURS[/** @type {"Black" | "White"} */ (name)],
  );
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  shape(svg, "rect", { width, height, fill: second });
  const area = [
    `0,${height}`,
    `0,${y(rates[0])}`,
    ...curve,
    `${width},${y(rates[rates.length - 1])}`,
    `${width},${height}`,
  ];
  shape(svg, "polygon", { points: area.join(" "), fill: first });
  shape(svg, "path", { d: `M0 ${y(0.5)}H${width}`, stroke: "#8e897d", "stroke-dasharray": "3 3" });
  shape(svg, "path", { d: `M${x(shown)} 0V${height}`, stroke: "#1fa890", "stroke-width": 2 });
  for (const move of review.moves) {
    const fault = faultOf(review, move);
    const dot = { cx: x(move.number), cy: y(move.win_rate), r: move.number === review.losing_move ? 5.5 : 4 };
    if (fault) shape(svg, "circle", { ...dot, fill: FAULT_COLOURS[fault.tone], stroke: "#fff", "stroke-width": 1.2 });
  }
  svg.onpointerdown = svg.onpointermove = ({ buttons, clientX, clientY }) => {
    const place = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    if (buttons === 1) choose(Math.round(((place.x - INSET) / (width - 2 * INSET)) * count));
  };
}
