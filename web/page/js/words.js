// What things are called, and the rules told to people. Nothing here decides anything.

/** @import { Colour, Move, Turn, View } from "./types.js" */

import { catalogue } from "./engine.js";
import { settings } from "./settings.js";

const TAKE_TURNS = "Take turns to put a stone on an empty point. Rows count across, down and diagonally.";
const FOULS =
  "The first player needs exactly five, and may not make six in a row, two fours at once or two open threes at once. " +
  "Such points are marked with a cross: choose one to see why. The second player has no limits.";
const PAIRS =
  "Close in exactly two enemy stones between the stone that you play and another of yours, and you capture them. " +
  "It is safe to play into such a place.";
const PENTE = "Five or more in a row wins, and so do five captured pairs.";
const SECOND_STONE = "The first stone goes on the centre, and that player's next one outside the central 5×5";

/** @type {Record<string, { title: string, aim: string, more?: string[] }>} */
const GAMES = {
  freestyle: { title: "Gomoku", aim: "Five or more in a row wins." },
  standard: { title: "Standard Gomoku", aim: "Exactly five in a row wins. Six or more do not." },
  renju: { title: "Renju", aim: "Five in a row wins, but the first player has forbidden moves.", more: [FOULS] },
  caro: { title: "Caro", aim: "Exactly five in a row wins, unless enemy stones touch both ends." },
  "caro-overline": {
    title: "Caro with overlines",
    aim: "Five wins unless enemy stones touch both ends. Six or more always win.",
  },
  repensi: {
    title: "Repensi",
    aim: "Renju in which a pair that you close in turns to your colour.",
    more: [PAIRS, "A captured pair changes colour, and may complete a row. No number of pairs wins.", FOULS],
  },
  pente: { title: "Pente", aim: PENTE, more: [PAIRS] },
  "pente-tournament": {
    title: "Tournament Pente",
    aim: "Pente in which the first player's second stone keeps away from the centre.",
    more: [PENTE, PAIRS, `${SECOND_STONE}.`],
  },
  "g-pente": {
    title: "G-Pente",
    aim: "Tournament Pente with eight more points barred to that second stone.",
    more: [PENTE, PAIRS, `${SECOND_STONE}, and not 3 or 4 points from the centre along its row or column.`],
  },
};

/** @type {Record<string, [string, string]>} */
const PROCEDURES = {
  swap2: [
    "Swap2",
    "One player places three stones. The other chooses a colour, or adds two stones and hands the choice back.",
  ],
  rif: [
    "RIF",
    "One player places three stones near the centre, and the other may swap. After move 4, two fifth moves are offered and the opponent keeps one.",
  ],
  yamaguchi: ["Yamaguchi", "As RIF, but whoever places the three stones also declares the number of fifth moves."],
  "soosyrv-8": [
    "Soosõrv-8",
    "As RIF, but whoever plays move 4 declares one to eight fifth moves, and the other player may swap again.",
  ],
  "taraguchi-10": [
    "Taraguchi-10",
    "Five moves are played in growing squares, with a chance to swap after each. In place of the swap after move 4, ten fifth moves may be offered.",
  ],
  "d-pente": ["D-Pente", "One player places four stones, and the other chooses a colour."],
};

/** @type {Record<string, string>} */
const REASONS = {
  five: "with five in a row",
  captures: "by captures",
  overline: "by a forbidden overline",
  "double-four": "by a forbidden double four",
  "double-three": "by a forbidden double three",
  resign: "by resignation",
  time: "on time",
  full: "on a full board",
  passes: "after two passes",
};

/** @param {string} rule */
export const game = (rule) => GAMES[rule] ?? { title: rule, aim: "" };
/** @param {string} rule */
export const rulesOf = (rule) => [game(rule).aim, TAKE_TURNS, ...(game(rule).more ?? [])];
/** @param {string} name */
export const procedure = (name) => PROCEDURES[name] ?? [name, ""];
/** @returns {[string, string][]} */
export const gameOptions = () => Object.entries(GAMES).map(([rule, { title }]) => [rule, title]);

export const notation = () => catalogue.notations.find((it) => it.name === settings.notation) ?? catalogue.notations[0];
/** @param {Colour} colour */
export const side = (colour) => notation()[colour];
/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "black" ? "white" : "black");
/** @param {Move} move */
export const label = (move) => (move ? notation().columns[move[0]] + (move[1] + 1) : "pass");
/** @param {Move[]} moves */
export const labels = (moves) => moves.map(label).join(" ");
/** @type {(turn: Turn) => turn is Move} */
export const isMove = (turn) => turn === null || Array.isArray(turn);
/** @param {string} size */
export const sizeName = (size) => size.replace("x", "×");
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {Colour | "draw"} result
 * @param {string | null} reason
 */
export const ending = (result, reason) =>
  `${result === "draw" ? "A draw" : `${side(result)} wins`} ${REASONS[reason ?? ""] ?? ""}`.trim();

/** @param {View} view */
export const standing = (view) => (view.result ? ending(view.result, view.reason) : `${side(view.to_move)} to move`);

/**
 * The last move and what came of it, for a screen reader.
 * @param {View} view
 */
export function lastMove(view) {
  const move = view.moves.at(-1);
  if (move === undefined) return `${counted(view.black.length + view.white.length, "stone")}. ${standing(view)}.`;
  const taken = view.last_captured.length > 0 ? `, capturing ${labels(view.last_captured)}` : "";
  return `${side(other(view.to_move))} ${label(move)}${taken}.${view.result ? ` ${standing(view)}.` : ""}`;
}
