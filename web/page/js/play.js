// Playing a game, against the engine or a friend.

/** @import { Scene } from "./board.js" */
/** @import { Match } from "./match.js" */
/** @import { Terms } from "./new-game.js" */
/** @import { Colour, Point, Position, Request, Turn, View } from "./types.js" */

import { announce, button, causeOf, dialog, field, fill, h, pause, select, toast } from "./dom.js";
import { ask, cancel, catalogue, prepare, ruleNamed, run, seed } from "./engine.js";
import { actorOf, movesOf, newMatch, playerOf, positionOf, recordOfMatch, takeBack } from "./match.js";
import { currentMode, enter, modes } from "./modes.js";
import { chooseTerms, levelName, showRules } from "./new-game.js";
import { COLOURS, foulAt, sceneOf, stoneAt } from "./scene.js";
import { Slot } from "./shelf.js";
import { pebble, placeAtOnce, show } from "./table.js";
import { counted, ending, game, label, labels, lastMove, other, procedure, side, sizeName } from "./words.js";

/** The engine waits this long to move, so that what the player's move did can be seen first. */
const COURTESY_MS = 350;
const HINT_MS = 1000;
const TICK_MS = 100;

/** @type {Slot<Match>} */
const slot = new Slot("play");
let match = newMatch({
  start: { rule: "freestyle", size: "15x15", turns: [] },
  humans: [0],
  level: 2,
  thinkMs: 2000,
  clock: null,
});
/** @type {View} */
let view;
/** @type {{ text: string, points: Point[] } | null} */
let hint = null;
/** Counts the changes of position, so that an answer about an earlier one is dropped. */
let epoch = 0;
let isWaiting = false;
let [ticker, lastTick] = [0, 0];

const [heading, players, status, options] = [
  h("div", "heading"),
  h("div", "players"),
  h("p", "status"),
  h("div", "options"),
];
const moves = h("ol", { className: "score", ariaLabel: "Moves" });
const clocks = {
  black: h("span", { className: "clock", role: "timer" }),
  white: h("span", { className: "clock", role: "timer" }),
};
const controls = {
  undo: button("Undo", undo, { icon: "undo", key: "U" }),
  hint: button("Hint", advise, { icon: "hint", key: "H" }),
  pass: button("Pass", () => take(null), { icon: "pass" }),
  resign: button("Resign", resign, { icon: "flag" }),
  fresh: button("New game", () => chooseTerms(match, begin), { icon: "plus", key: "N" }),
};
const body = h("div", "scroll", heading, players, h("div", "prompt", status, options), moves);
const panel = h("section", { ariaLabel: "Play" }, body, h("div", "bar", ...Object.values(controls)));

const actor = () => actorOf(match, view);
const isHumansTurn = () => match.humans.includes(actor() ?? -1);
const isAgainstEngine = () => match.humans.length === 1;

/** @param {Terms} terms */
function begin(terms) {
  stopClock();
  slot.begin();
  match = newMatch(terms);
  save();
  return enter("play");
}

/**
 * Plays on from a position against the engine.
 * @param {Position} start
 * @param {Colour} colour The player's.
 */
export const playFrom = (start, colour) =>
  begin({ ...match, start, humans: [colour === "black" ? 0 : 1], clock: null });

/** The game as a record, unless it has no moves. */
export async function playedRecord() {
  return match.log.length > 0 ? recordOfMatch(match, await ask("view", positionOf(match))) : null;
}

function save() {
  const opponent = isAgainstEngine() ? `against level ${match.level}` : "between two players";
  slot.mark(match.left);
  slot.save(() => ({
    title: `${game(match.start.rule).title} ${opponent}, ${counted(match.log.length, "turn")}`,
    body: match,
    isBlank: match.log.length === 0,
  }));
}

/** @param {View} [known] The view of the position, if it has been asked for already. */
async function refresh(known) {
  const mine = ++epoch;
  cancel();
  stopClock();
  isWaiting = true;
  const next = known ?? (await ask("view", positionOf(match)));
  if (mine !== epoch) return;
  [view, hint, isWaiting] = [next, null, false];
  if (currentMode() !== "play") return;
  render();
  prepare(view.rule);
  const player = actor();
  if (player === null) return;
  if (match.clock && match.log.length > 0) [ticker, lastTick] = [window.setInterval(tick, TICK_MS), performance.now()];
  if (isHumansTurn()) return;
  const time = match.clock ? { left_ms: Math.floor(match.left[player]), increment_ms: match.clock[1] } : {};
  const thinking = run("think", {
    position: positionOf(match),
    level: match.level,
    time_ms: match.thinkMs,
    seed: seed(),
    ...time,
  });
  // The wait is not the engine's thinking, so it is not on its clock.
  const [thought] = await Promise.all([thinking.finally(() => mine === epoch && stopClock()), pause(COURTESY_MS)]);
  if (thought && mine === epoch) await take(thought.turn, thought.points);
}

/**
 * Takes a turn for whoever acts next, unless the rules refuse it.
 * @param {Turn} turn
 * @param {Point[]} [points] Those of an action.
 */
async function take(turn, points = []) {
  const [mine, player, before] = [epoch, actor(), view];
  if (isWaiting || player === null) return;
  isWaiting = true;
  const position = positionOf(match);
  const next = await ask("view", { ...position, turns: [...position.turns, turn] }).catch((refusal) => {
    toast(causeOf(refusal), { isError: true });
  });
  if (mine !== epoch) return;
  isWaiting = false;
  if (!next) return render();
  stopClock();
  match.log.push({ turn, player, left: [...match.left] });
  if (match.clock && actorOf(match, next) !== player) match.left[player] += match.clock[1];
  const shown = refresh(next);
  const action = typeof turn === "string" && `${nameOf(player, before)}: ${inWords(turn, points)}.`;
  if (action) (match.humans.includes(player) ? announce : toast)(action);
  else announce(next.moves.length > before.moves.length ? lastMove(next) : `On offer: ${labels(next.offered)}.`);
  if (next.request && isHumansTurn()) announce(question(next.request));
  save();
  await shown;
}

/** @param {Point} point */
function pick(point) {
  if (isWaiting || stoneAt(view, point)) return;
  const foul = foulAt(view, point);
  if (foul?.stopsMove) return announce(foul.text);
  if (!view.request || view.request.kind === "place") placeAtOnce(point, view.to_move);
  return take(point);
}

function undo() {
  if (controls.undo.disabled) return;
  stopClock();
  takeBack(match);
  announce("Taken back.");
  save();
  return refresh();
}

async function advise() {
  if (controls.hint.disabled) return;
  hint = { text: "Looking for a hint…", points: [] };
  render();
  const thought = await run("think", {
    position: positionOf(match),
    level: catalogue.levels,
    time_ms: HINT_MS,
    seed: seed(),
  });
  if (!thought) return;
  hint = { text: `Hint: ${inWords(thought.turn, thought.points)}.`, points: thought.points };
  announce(hint.text);
  render();
}

function resign() {
  const confirm = () => {
    asked.close();
    const loser = isAgainstEngine()
      ? COLOURS.find((colour) => match.humans.includes(playerOf(view, colour)))
      : view.actor;
    if (loser && actor() !== null) end(other(loser), "resign");
  };
  const actions = [button("Play on", () => asked.close()), button("Resign", confirm, { kind: "primary" })];
  const asked = dialog("Resign this game?", [h("p", {}, "You can still review it afterwards.")], actions);
}

/**
 * @param {Colour} winner
 * @param {string} reason
 */
function end(winner, reason) {
  match.ending = { winner, reason };
  announce(`${ending(winner, reason)}.`);
  save();
  refresh(view);
}

function charge() {
  const [player, now] = [actor(), performance.now()];
  if (player !== null) match.left[player] = Math.max(0, match.left[player] - (now - lastTick));
  lastTick = now;
}

function tick() {
  charge();
  showClocks();
  slot.mark(match.left);
  if (view.actor && match.left[playerOf(view, view.actor)] === 0) end(other(view.actor), "time");
}

function stopClock() {
  if (ticker) charge();
  clearInterval(ticker);
  ticker = 0;
}

function showClocks() {
  for (const colour of COLOURS) {
    const seconds = Math.ceil(match.left[playerOf(view, colour)] / 1000);
    clocks[colour].textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clocks[colour].classList.toggle("low", seconds <= 10);
  }
}

/** @type {(player: number, at?: View) => string} */
function nameOf(player, at = view) {
  if (isAgainstEngine()) return match.humans.includes(player) ? "You" : "Filotto";
  return match.start.procedure ? `Player ${player + 1}` : side(COLOURS[player === playerOf(at, "black") ? 0 : 1]);
}

/** @type {(turn: Turn, points: Point[]) => string} */
function inWords(turn, points) {
  if (typeof turn !== "string") return labels(points) || "pass";
  const [verb, count] = turn.split(" ");
  /** @type {Record<string, string>} */
  const phrases = {
    swap: "swap colours",
    stay: "keep the colours",
    declare: `declare ${counted(Number(count), "fifth move")}`,
  };
  return phrases[verb] ?? `${verb} ${labels(points)}`;
}

/** @param {Request} request */
function question({ kind, count, drafted, colours, declared }) {
  const [left, more] = [count - drafted, drafted > 0 ? "more " : ""];
  const task = {
    place: `place ${counted(left, `${more}stone`)}`,
    offer: `offer ${counted(left, `${more}fifth move`)}`,
    declare: "declare the number of fifth moves",
    pick: "keep one of the fifth moves on offer",
    swap: "",
  }[kind];
  const text = [colours && "choose your colour", task].filter(Boolean).join(", or ");
  const note = declared && kind !== "offer" && kind !== "pick" ? ` Declared: ${counted(declared, "fifth move")}.` : "";
  return `${isAgainstEngine() ? text[0].toUpperCase() + text.slice(1) : `${nameOf(actor() ?? 0)}: ${text}`}.${note}`;
}

/** @returns {[string, ...(HTMLElement | null)[]]} What to say, and the choices that go with it. */
function prompt() {
  const [result, request] = [match.ending?.winner ?? view.result, view.request];
  if (result) {
    const isWon = result !== "draw" && isAgainstEngine() && match.humans.includes(playerOf(view, result));
    const review = button("Review the game", () => dispatchEvent(new Event("review-game")), {
      icon: "chart",
      kind: "primary",
    });
    const text = `${isWon ? "You win! " : ""}${ending(result, match.ending?.reason ?? view.reason)}.`;
    return [text, match.log.length > 0 ? review : null, button("Play again", () => begin(match))];
  }
  if (!isHumansTurn()) return ["Filotto is thinking…"];
  if (!request) {
    const first = `Choose a point to begin. ${game(view.rule).aim}`;
    return [
      hint?.text ??
        (view.moves.length === 0 ? first : isAgainstEngine() ? "Your move." : `${side(view.to_move)} to move.`),
    ];
  }
  const { colours, kind, count } = request;
  const takers = colours ? COLOURS.map((colour) => button(`Take ${side(colour)}`, () => take(colours[colour]))) : [];
  const counts = select(
    Array.from({ length: count }, (_, index) => [`${index + 1}`, `${index + 1}`]),
    "2",
  );
  const declare = [
    field("Fifth moves", counts),
    button("Declare", () => take(`declare ${counts.value}`), { kind: "primary" }),
  ];
  return [`${question(request)} ${hint?.text ?? ""}`, ...(kind === "declare" ? declare : takers)];
}

/** @param {Colour} colour */
function playerCard(colour) {
  const player = playerOf(view, colour);
  const pairs = ruleNamed(view.rule).has_captures && h("small", "pairs", counted(view.captures[colour], "pair"));
  const role = match.humans.includes(player) ? side(colour) : `Level ${match.level}`;
  const name = h(
    "span",
    "name",
    h("strong", {}, nameOf(player)),
    h("span", {}, role !== nameOf(player) && h("small", {}, role), pairs),
  );
  const title = match.humans.includes(player) ? "" : levelName(match.level);
  return h(
    "div",
    { className: `player ${player === actor() ? "active" : ""}`, title },
    pebble(colour),
    name,
    match.clock && clocks[colour],
  );
}

function render() {
  const { rule, size, procedure: opening } = match.start;
  const details = [sizeName(size), opening && procedure(opening)[0], view.opening].filter(Boolean).join(" · ");
  const rules = button("Rules", () => showRules(match.start), { icon: "info", kind: "quiet" });
  fill(heading, h("div", {}, h("h2", {}, game(rule).title), h("p", "faint", details)), rules);
  fill(players, ...COLOURS.map(playerCard));
  showClocks();
  const [text, ...choices] = prompt();
  fill(status, text);
  fill(options, ...choices);
  /** @param {number} index */
  const mover = (index) => ((view.moves.length - index) % 2 ? other(view.to_move) : view.to_move);
  fill(moves, ...view.moves.map((move, index) => h("li", {}, pebble(mover(index)), label(move))));
  moves.scrollTop = moves.scrollHeight;
  controls.undo.disabled = !match.ending && !match.log.some(({ player }) => match.humans.includes(player));
  controls.hint.disabled = !isHumansTurn();
  controls.pass.hidden = !ruleNamed(rule).has_fouls;
  controls.pass.disabled = !isHumansTurn() || !view.may_pass;
  controls.resign.disabled = actor() === null || match.log.length === 0;
  /** @type {Scene["spots"]} */
  const offers = view.offered.map((point, index) => ({ point, tone: "good", text: `${index + 1}` }));
  /** @type {Scene} */
  const scene = { ...sceneOf(view), spots: offers, rings: hint?.points.map((point) => ({ point, tone: "best" })) };
  const places = isHumansTurn() && !["swap", "declare"].includes(view.request?.kind ?? "");
  show({ scene, view, placing: places ? view.to_move : null, pick: places ? pick : null });
}

modes.play = {
  panel,
  refresh: () => refresh(),
  leave() {
    epoch++;
    stopClock();
  },
  async restore(id) {
    const kept = await slot.load(id);
    stopClock();
    if (kept) match = { ...kept.body, left: /** @type {number[]} */ (kept.place) ?? kept.body.left };
  },
  keys: { u: undo, h: advise, n: () => controls.fresh.click() },
  work: () => ({ name: match.start.rule, records: [recordOfMatch(match, view)], position: movesOf(match, view) }),
};
