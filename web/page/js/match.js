// A game in play: its terms, its turns and its clocks. It is plain data, so that it can be stored as it is.

/** @import { Terms } from "./new-game.js" */
/** @import { Colour, GameRecord, Position, Turn, View } from "./types.js" */

import { COLOURS } from "./scene.js";
import { recordOf } from "./tree.js";

/**
 * @typedef {object} Progress
 * @property {{ turn: Turn, player: number, left: number[] }[]} log Each turn, with the clocks as they stood before it.
 * @property {number[]} left Each player's milliseconds.
 * @property {{ winner: Colour, reason: string } | null} ending An end that does not show on the board.
 * @property {string} date
 */
/** @typedef {Terms & Progress} Match */

/**
 * @param {Terms} terms
 * @returns {Match}
 */
export function newMatch(terms) {
  const [time, now] = [terms.clock?.[0] ?? 0, new Date()];
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { ...terms, log: [], left: [time, time], ending: null, date };
}

/** @type {(match: Match) => Position} */
export const positionOf = ({ start, log }) => ({ ...start, turns: [...start.turns, ...log.map(({ turn }) => turn)] });

/** @type {(view: View, colour: Colour) => number} */
export const playerOf = (view, colour) => (colour === view.first_player ? 0 : 1);

/**
 * Whoever acts next, unless the game is over.
 * @type {(match: Match, view: View) => number | null}
 */
export const actorOf = (match, view) => (view.actor && !match.ending ? playerOf(view, view.actor) : null);

/**
 * The moves of the game, without the choices of its opening procedure.
 * @type {(match: Match, view: View) => Position}
 */
export const movesOf = (match, view) =>
  match.start.procedure ? { ...match.start, procedure: null, turns: view.moves } : positionOf(match);

/**
 * @param {Match} match
 * @param {View} view
 * @returns {GameRecord}
 */
export function recordOfMatch(match, view) {
  /** @param {Colour} colour */
  const name = (colour) => (match.humans.includes(playerOf(view, colour)) ? "Player" : `Filotto level ${match.level}`);
  const [black, white] = match.humans.length === 2 ? ["", ""] : COLOURS.map(name);
  const [result, reason] = [match.ending?.winner ?? view.result, match.ending?.reason ?? view.reason ?? ""];
  const procedure = match.start.procedure ?? null;
  return recordOf(movesOf(match, view), { black, white, date: match.date, result, reason, procedure });
}

/**
 * Goes back to the last time that a person had a choice.
 * @param {Match} match
 */
export function takeBack(match) {
  const index = match.log.findLastIndex(({ player }) => match.humans.includes(player));
  if (index >= 0 && match.ending?.reason !== "resign") match.left = [...match.log.splice(index)[0].left];
  match.left = match.left.map((left) => left || (match.clock?.[0] ?? 0));
  match.ending = null;
}
