// From what the engine says of a position to what the board draws.

/** @import { Scene } from "./board.js" */
/** @import { Colour, Move, Point, Position, View } from "./types.js" */

import { ask } from "./engine.js";
import { settings } from "./settings.js";
import { label, notation, other, side } from "./words.js";

/** @type {Colour[]} */
export const COLOURS = ["black", "white"];

/** @type {(a: Move | undefined, b: Move | undefined) => boolean} */
export const same = (a, b) => `${a}` === `${b}`;
/** @type {(points: Point[], point: Point) => boolean} */
export const has = (points, point) => points.some((it) => same(it, point));
/** @type {(view: View, point: Point) => Colour | undefined} */
export const stoneAt = (view, point) => COLOURS.find((colour) => has(view[colour], point));

/**
 * @param {View} view
 * @param {number} [numbered] How many of the last moves bear a number.
 * @returns {Scene}
 */
export function sceneOf(view, numbered = settings.numbers ? view.moves.length : 0) {
  const numbers = new Map(view.moves.slice(view.moves.length - numbered).map((move, index) => [`${move}`, index + 1]));
  const removed = view.last_captured.filter((point) => !stoneAt(view, point));
  return {
    width: view.width,
    height: view.height,
    notation: notation(),
    stones: COLOURS.flatMap((colour) =>
      view[colour].map((point) => ({ point, colour, number: numbers.get(`${point}`) })),
    ),
    last: view.last_move,
    captured: removed.map((point) => ({ point, colour: view.to_move })),
    flipped: view.last_captured.filter((point) => stoneAt(view, point) === other(view.to_move)),
    dead: view.dead,
    shaded: view.restricted,
    forbidden: view.forbidden.map(({ point }) => point),
    rows: view.winning_row.length > 0 ? [{ stones: view.winning_row, tone: "win" }] : [],
  };
}

/**
 * A line as it stands at its end, with its moves numbered from one.
 * @param {Position} position
 * @param {Move[]} line
 */
export async function sceneOfLine(position, line) {
  const view = await ask("view", { ...position, turns: [...position.turns, ...line] });
  return { ...sceneOf(view, line.length), last: line[0], forbidden: [], shaded: [] };
}

/**
 * Why a point is forbidden, or why it only seems to be.
 * @param {View} view
 * @param {Point | null} point
 */
export function foulAt(view, point) {
  const found = view.explanations.find((it) => same(it.point, point));
  if (!found || !point) return null;
  const verdict = found.kind
    ? `is forbidden to ${side("black")}: it makes ${found.kind === "overline" ? "an" : "a"} ${found.kind.replace("-", " ")}`
    : `is allowed: ${found.rows[0].kind === "five" ? "a five outranks a foul" : "at most one of its threes is real"}`;
  /** @type {NonNullable<Scene["rows"]>} */
  const rows = found.rows.map(({ kind, stones }) => ({ stones, tone: kind === "false-three" ? "poor" : "foul" }));
  return { text: `${label(point)} ${verdict}.`, rows, stopsMove: Boolean(found.kind) && view.to_move === "black" };
}
