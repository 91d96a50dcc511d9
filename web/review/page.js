// The script of a review's HTML file. `filotto review` puts the two modules that it imports before it.
// Text from a game file reaches the page only through textContent, so it is never read as markup.

/** @import { Stone } from "../page/js/board.js" */
/** @import { Colour, Move, Notation, Point, Review, Verdict } from "../page/js/types.js" */

import { Board } from "../page/js/board.js";
import { drawChart, faultOf, percent, standingText } from "../page/js/chart.js";

/**
 * @typedef {Record<"black" | "white" | "event" | "date" | "reason", string | null>} Names
 * @typedef {{ rule: string, rule_assumed: boolean, width: number, height: number, file: string, game: number }} Source
 * @typedef {Review & Names & Source & { result: Colour | "draw" | null, winning_row: Point[] | null }} Reviewed
 */

/** @param {string} kind */
const dataOf = (kind) =>
  [...document.querySelectorAll(`script.${kind}`)].map((data) => JSON.parse(data.textContent ?? ""));
/** @type {Reviewed[]} */
const games = dataOf("game");
/** @type {Notation[]} In the data, "black" is always the first player. The notation says what each is called. */
const [notation] = dataOf("notation");
let game = games[0];
/** The number of moves on the board. */
let shown = 0;

/** @param {string} id */
const byId = (id) => /** @type {HTMLButtonElement & SVGSVGElement} */ (document.getElementById(id));
/** @param {Move} point */
const label = (point) => (point ? notation.columns[point[0]] + (point[1] + 1) : "pass");
/** @param {Reviewed} of */
const pairing = (of) => `${of.black ?? notation.black} – ${of.white ?? notation.white}`;
const nextFault = () => game.moves.find((move) => move.number > shown && faultOf(game, move));
const board = new Board(byId("board"));

/** @param {number} count */
function stonesAfter(count) {
  /** @type {Map<string, Stone>} */
  const stones = new Map();
  for (const colour of /** @type {Colour[]} */ (["black", "white"])) {
    for (const point of game.start[colour]) stones.set(label(point), { point, colour });
  }
  for (const { point, colour, number, removed, flipped } of game.moves.slice(0, count)) {
    if (point) stones.set(label(point), { point, colour, number });
    for (const stone of removed) stones.delete(label(stone));
    for (const stone of flipped) stones.set(label(stone), { ...stones.get(label(stone)), point: stone, colour });
  }
  return [...stones.values()];
}

/** @param {Verdict | undefined} move */
function drawBoard(move) {
  const better = move?.better?.line[0];
  board.draw({
    width: game.width,
    height: game.height,
    notation,
    stones: stonesAfter(shown),
    last: move?.point,
    captured: move?.removed.map((point) => ({ point, colour: move.colour === "black" ? "white" : "black" })),
    flipped: move?.flipped,
    rows: shown === game.moves.length && game.winning_row ? [{ stones: game.winning_row, tone: "win" }] : [],
    spots: better ? [{ point: better, tone: "best" }] : [],
  });
}

function pairsTaken() {
  const pairs = { black: 0, white: 0 };
  for (const move of game.moves.slice(0, shown)) pairs[move.colour] += (move.removed.length + move.flipped.length) / 2;
  if (pairs.black + pairs.white === 0) return "";
  return `Pairs taken: ${notation.black} ${pairs.black}, ${notation.white} ${pairs.white}`;
}

/** @param {Verdict | undefined} move */
function writeNote(move) {
  const [at, fault, better] = [move ?? game.start, faultOf(game, move), move?.better];
  const heading = move ? `${move.number}. ${notation[move.colour]} ${label(move.point)}` : "Start";
  const how = better?.kind ? `, ${better.kind === "threats" ? "by threats" : better.kind.toUpperCase()}` : "";
  byId("note").setAttribute("class", fault?.tone ?? "");
  byId("standing").textContent = `${heading} · ${standingText(at, notation)}`;
  byId("pairs").textContent = pairsTaken();
  byId("faults").textContent = fault?.text ?? "";
  byId("advice").textContent = better
    ? `Better (${standingText(better, notation)}${how}): ${better.line.map(label).join(" ")}`
    : "";
  byId("comment").textContent = at.comment ?? "";
}

/** @param {number} count */
function showMove(count) {
  shown = Math.min(game.moves.length, Math.max(0, count));
  const [move, list] = [game.moves[shown - 1], byId("moves")];
  const buttons = list.querySelectorAll("button");
  drawBoard(move);
  drawChart(byId("chart"), game, notation, shown, showMove);
  writeNote(move);
  for (const [index, button] of buttons.entries()) button.ariaCurrent = `${index + 1 === shown}`;
  list.scrollTop = (buttons[shown - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  byId("first").disabled = byId("back").disabled = shown === 0;
  byId("last").disabled = byId("forward").disabled = shown === game.moves.length;
  byId("fault").disabled = !nextFault();
}

/** @param {Verdict} move */
function moveButton(move) {
  const [button, played, rate] = ["button", "span", "span"].map((tag) => document.createElement(tag));
  const fault = faultOf(game, move);
  played.textContent = `${move.number}. ${label(move.point)}${fault?.sign ?? ""}`;
  rate.textContent = move.forced ? `${notation[move.forced][0]} wins` : `${percent(move.win_rate)}%`;
  button.append(played, rate);
  button.className = fault?.tone ?? "";
  button.onclick = () => showMove(move.number);
  return button;
}

/** @param {number} index */
function showGame(index) {
  game = games[index];
  const ending = game.result && (game.result === "draw" ? "Draw" : `${notation[game.result]} wins`);
  const details = [
    `${game.rule}${game.rule_assumed ? " (assumed)" : ""} ${game.width}×${game.height}`,
    game.event,
    game.date,
    ending && (game.reason ? `${ending} (${game.reason})` : ending),
    game.losing_move && `lost at move ${game.losing_move}`,
    game.moves_left_out && `stopped after move ${game.moves.length} of ${game.moves.length + game.moves_left_out}`,
  ];
  document.title = byId("players").textContent = pairing(game);
  byId("details").textContent = details.filter(Boolean).join(" · ");
  byId("moves").replaceChildren(...game.moves.map(moveButton));
  showMove(game.losing_move ?? game.moves.length);
}

const STEPS = {
  first: { key: "Home", target: () => 0 },
  back: { key: "ArrowLeft", target: () => shown - 1 },
  forward: { key: "ArrowRight", target: () => shown + 1 },
  last: { key: "End", target: () => game.moves.length },
  fault: { key: "m", target: () => nextFault()?.number ?? shown },
};
for (const [id, step] of Object.entries(STEPS)) byId(id).onclick = () => showMove(step.target());
document.onkeydown = (event) => {
  const step = Object.values(STEPS).find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  showMove(step.target());
};
const chooser = document.getElementsByTagName("select")[0];
for (const listed of games) chooser.add(new Option(`${pairing(listed)} (${listed.file}, game ${listed.game})`));
chooser.hidden = games.length < 2;
chooser.onchange = () => showGame(chooser.selectedIndex);
byId("subject").textContent = notation.black;
if (games.length > 0) showGame(0);
