// The dialogs that begin a game and tell its rules.

/** @import { Position } from "./types.js" */

import { button, causeOf, choices, dialog, field, fill, h, select } from "./dom.js";
import { ask, catalogue, ruleNamed } from "./engine.js";
import { game, gameOptions, procedure, rulesOf, side } from "./words.js";

/**
 * @typedef {object} Terms
 * @property {Position} start
 * @property {number[]} humans The players that people are. Player 0 places the first stone.
 * @property {number} level
 * @property {number} thinkMs The longest that the engine thinks about a move.
 * @property {[number, number] | null} clock Each player's milliseconds, and those that a move adds.
 */

const LEVELS = [
  "Beginner",
  "Novice",
  "Casual",
  "Keen",
  "Club player",
  "Strong",
  "Expert",
  "Master",
  "Champion",
  "Full strength",
];
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 30],
];
const THINK_SECONDS = [1, 2, 5, 15, 60];

/** @param {number} level */
export const levelName = (level) => `Level ${level} · ${LEVELS[level - 1]}`;

/** @param {Position} position */
export function showRules({ rule, procedure: name }) {
  const opening = name ? [h("h3", {}, `The opening: ${procedure(name)[0]}`), h("p", {}, procedure(name)[1])] : [];
  dialog(`The rules of ${game(rule).title}`, [...rulesOf(rule).map((text) => h("p", {}, text)), ...opening]);
}

/**
 * The controls for a board's width and height. The height follows the width until it is chosen.
 * @param {{ size: string }} start
 */
function sizeField(start) {
  const [least, most] = catalogue.sides;
  /** @type {[string, string][]} */
  const sides = Array.from({ length: most - least + 1 }, (_, index) => [`${least + index}`, `${least + index}`]);
  const [width, height] = start.size.split("x").map((value) => select(sides, value));
  [width.ariaLabel, height.ariaLabel] = ["Width", "Height"];
  height.onchange = () => Object.assign(start, { size: `${width.value}x${height.value}` });
  width.onchange = (event) => {
    if (new Set(start.size.split("x")).size === 1) height.value = width.value;
    height.onchange?.(event);
  };
  return field("Board", h("div", "pair", width, "×", height));
}

/**
 * Asks for a game and a board, and for whatever else the caller adds.
 * @param {string} title
 * @param {Position} start It is changed as the player chooses.
 * @param {() => unknown} accept
 * @param {{ first?: HTMLElement[], details?: () => HTMLElement[] }} [more]
 */
export function chooseBoard(title, start, accept, { first = [], details = () => [] } = {}) {
  const [aim, grid, error] = [h("p", "faint aim"), h("div", "fields"), h("p", { className: "error", role: "alert" })];
  const showRule = () => {
    fill(
      aim,
      game(start.rule).aim,
      " ",
      button("Rules", () => showRules(start), { kind: "link" }),
    );
    fill(grid, sizeField(start), ...details());
  };
  const games = choices("Game", gameOptions(), start.rule, (rule) => {
    Object.assign(start, { rule, size: ruleNamed(rule).size, procedure: null });
    showRule();
  });
  games.classList.add("games");
  showRule();
  const begin = async () => {
    try {
      await ask("view", start);
    } catch (refusal) {
      return fill(error, causeOf(refusal));
    }
    shown.close();
    accept();
  };
  const shown = dialog(title, [games, aim, ...first, grid], [error, button("Start", begin, { kind: "primary" })]);
}

/**
 * @param {Terms} last
 * @param {(terms: Terms) => unknown} accept
 */
export function chooseTerms({ start: { rule, size, procedure: opening }, humans, level, thinkMs, clock }, accept) {
  /** @type {Terms} */
  const terms = { start: { rule, size, procedure: opening, turns: [] }, humans, level, thinkMs, clock };
  const slider = h("input", {
    type: "range",
    min: "1",
    max: `${catalogue.levels}`,
    value: `${level}`,
    ariaLabel: "Level",
  });
  const strength = field("", slider);
  const showLevel = () => {
    terms.level = slider.valueAsNumber;
    slider.disabled = terms.humans.length === 2;
    fill(strength.children[0], levelName(terms.level));
  };
  slider.oninput = showLevel;
  showLevel();
  /** @type {[string, string][]} */
  const seats = [
    ["0", `I play ${side("black")}`],
    ["1", `I play ${side("white")}`],
    ["0,1", "Two players"],
  ];
  const players = choices("Players", seats, humans.join(), (value) => {
    terms.humans = value.split(",").map(Number);
    showLevel();
  });
  const details = () => {
    const { start } = terms;
    /** @type {[string, string][][]} */
    const [procedures, clocks, times] = [
      ruleNamed(start.rule).procedures.map((name) => [name, procedure(name)[0]]),
      CLOCKS.map(([minutes, seconds]) => [`${minutes * 60_000},${seconds * 1000}`, `${minutes} min + ${seconds} s`]),
      THINK_SECONDS.map((seconds) => [`${seconds * 1000}`, `${seconds} s a move`]),
    ];
    /** @param {string} value */
    const setClock = (value) => Object.assign(terms, { clock: value ? value.split(",").map(Number) : null });
    /** @param {string} value */
    const setOpening = (value) => Object.assign(start, { procedure: value || null });
    return [
      field("Opening rule", select([["", "None"], ...procedures], start.procedure ?? "", setOpening)),
      field("Clock", select([["", "None"], ...clocks], terms.clock?.join() ?? "", setClock)),
      field(
        "Engine's time",
        select(times, `${terms.thinkMs}`, (value) => Object.assign(terms, { thinkMs: Number(value) })),
      ),
    ];
  };
  chooseBoard("New game", terms.start, () => accept(terms), { first: [players, strength], details });
}
