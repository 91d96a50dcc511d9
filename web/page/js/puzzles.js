// Puzzles, from the player's own games or from a file, with the engine on the other side.

/** @import { Match } from "./match.js" */
/** @import { GameRecord, Move, Point, Position, Puzzle, View } from "./types.js" */

import { announce, button, causeOf, fill, h, pause, toast } from "./dom.js";
import { ask, cancel, run } from "./engine.js";
import { positionOf, recordOfMatch } from "./match.js";
import { currentMode, modes } from "./modes.js";
import { foulAt, same, sceneOf, sceneOfLine, stoneAt } from "./scene.js";
import { bodyOf, heads, Slot } from "./shelf.js";
import { pebble, placeAtOnce, show } from "./table.js";
import { mainLineOf, recordOf } from "./tree.js";
import { counted, game, label, labels, lastMove, other, side } from "./words.js";

const SOLVER_MS = 4000;
const COURTESY_MS = 350;
/** The puzzles are listed this many at a time. */
const LISTED = 35;

/** @typedef {{ name: string, puzzles: Puzzle[], solved: number[] }} Collection */

/** @type {Slot<Collection>} */
const slot = new Slot("puzzles");
/** @type {Collection} */
let collection = { name: "", puzzles: [], solved: [] };
let index = 0;
/** @type {Move[]} The moves of this attempt. */
let tried = [];
/** @type {View} */
let view;
let epoch = 0;

const [heading, question, progress] = [h("div", "heading"), h("div", "group"), h("div", "group")];
const numbers = h("div", { className: "chips numbers", role: "group", ariaLabel: "The puzzles" });
const sources = h(
  "div",
  "options",
  button("Find puzzles in my games", fromOwnGames),
  button("Open a file", () => dispatchEvent(new Event("choose-file"))),
);
const controls = {
  ArrowLeft: button("Previous", () => turnTo(index - 1), { icon: "back", key: "←" }),
  u: button("Try again", () => turnTo(index), { icon: "undo", key: "U" }),
  h: button("Solution", reveal, { icon: "hint", key: "H" }),
  ArrowRight: button("Next", () => turnTo(index + 1), { icon: "next", key: "→" }),
};
const body = h("div", "scroll", heading, question, progress, numbers, sources);
const panel = h("section", { ariaLabel: "Puzzles" }, body, h("div", "bar", ...Object.values(controls)));

/** @returns {Position} */
function position() {
  const start = collection.puzzles[index]?.position ?? { rule: "freestyle", size: "15x15", turns: [] };
  return { ...start, turns: [...start.turns, ...tried] };
}

function save() {
  const kept = collection;
  slot.save(() => ({ title: `${counted(kept.puzzles.length, "puzzle")} from ${kept.name}`, body: kept }));
}

async function fromOwnGames() {
  const records = [];
  for (const { id } of heads().filter(({ kind }) => kind === "play")) {
    const match = /** @type {Match | undefined} */ (await bodyOf(id));
    if (match?.log.length) records.push(recordOfMatch(match, await ask("view", positionOf(match))));
  }
  return records.length > 0 ? findPuzzles("my games", records) : toast("You have played no game yet.");
}

/**
 * A position that was set up is a puzzle as it stands, as is the end of a game in which none is found.
 * @param {string} name
 * @param {GameRecord[]} records
 */
export async function findPuzzles(name, records) {
  cancel();
  const mine = ++epoch;
  /** @type {Puzzle[]} */
  const puzzles = [];
  let isStopped = false;
  const stop = () => {
    isStopped = true;
    cancel();
  };
  const [bar, status] = [h("progress", { max: records.length, ariaLabel: "Games examined" }), h("p", "status")];
  fill(progress, status, bar, h("div", "options", button("Stop", stop)));
  for (const [done, record] of records.entries()) {
    const { position: whole, given } = mainLineOf(record);
    /** @type {(moves: number) => Position} */
    const after = (moves) => ({ ...whole, turns: whole.turns.slice(0, given + moves) });
    const posed = { task: null, grade: null, line: [], comment: record.nodes[0].comment ?? "" };
    if (given > 0 || record.setup?.black?.length || record.setup?.white?.length) {
      puzzles.push({ position: after(0), ...posed });
      continue;
    }
    bar.value = done;
    fill(status, `Looking through game ${done + 1} of ${records.length}: ${counted(puzzles.length, "puzzle")} so far.`);
    const found = await run("puzzles", { record });
    if (!found) break;
    puzzles.push(...found.map(({ after: moves, ...puzzle }) => ({ ...puzzle, position: after(moves), comment: "" })));
    const isPosition = found.length === 0 && name !== "my games" && !record.info.result;
    if (isPosition && (await ask("view", whole)).has_subject) puzzles.push({ position: whole, ...posed });
    if (isStopped || mine !== epoch) break;
  }
  fill(progress);
  if (puzzles.length === 0 && mine === epoch)
    toast("No puzzle was found. One needs a single move that wins, or that saves the game.");
  if (puzzles.length > 0) {
    slot.begin();
    [collection, index] = [{ name, puzzles, solved: [] }, 0];
    save();
  }
  if (currentMode() === "puzzles") await turnTo(index);
}

/** @param {number} number */
async function turnTo(number) {
  cancel();
  [index, tried] = [number, []];
  slot.mark(index);
  const [mine, puzzle, count] = [++epoch, collection.puzzles[index], collection.puzzles.length];
  controls.ArrowLeft.disabled = index === 0;
  controls.ArrowRight.disabled = index + 1 >= count;
  controls.u.disabled = controls.h.disabled = !puzzle;
  if (!(await look(mine))) return;
  if (!puzzle)
    return say("Find the one move that wins, or the one that saves the game. The engine plays the other side.");
  if (!puzzle.task && view.has_subject) {
    say("Looking at the position…");
    const posed = await run("pose", { position: puzzle.position, time_ms: SOLVER_MS });
    if (!posed || mine !== epoch) return;
    Object.assign(puzzle, posed);
  }
  if (!view.has_subject) return say("This game is already over.");
  const task = puzzle.task === "defend" ? `stop ${side(other(view.to_move))}'s win` : "win";
  say(`${side(view.to_move)} to play and ${task}.`, { mayMove: true });
}

/**
 * Fetches the view of the attempt, and says whether it is still wanted.
 * @param {number} mine
 */
async function look(mine) {
  const next = await ask("view", position());
  if (mine !== epoch || currentMode() !== "puzzles") return false;
  view = next;
  if (tried.length > 0) announce(lastMove(view));
  return true;
}

/**
 * @param {string} text
 * @param {{ tone?: string, mayMove?: boolean }} [state]
 */
function say(text, { tone = "", mayMove = false } = {}) {
  const { puzzles, solved } = collection;
  const puzzle = puzzles[index];
  const details =
    puzzle &&
    [game(view.rule).title, puzzle.grade && `grade ${puzzle.grade}`, `${solved.length} solved`]
      .filter(Boolean)
      .join(" · ");
  const title = puzzle ? `Puzzle ${index + 1} of ${puzzles.length}${solved.includes(index) ? " ✓" : ""}` : "Puzzles";
  fill(heading, h("div", {}, h("h2", {}, title), h("p", "faint", details)));
  const note = h(
    "div",
    `verdict ${tone}`,
    h("p", "status", mayMove && !tone && pebble(view.to_move), " ", tone ? h("strong", {}, text) : text),
  );
  fill(question, note, puzzle?.comment && h("p", "remark faint", puzzle.comment));
  const first = index - (index % LISTED);
  /** @param {number} number */
  const entry = (number) =>
    Object.assign(
      button(`${number + 1}`, () => turnTo(number), { kind: solved.includes(number) ? "solved" : "" }),
      { ariaCurrent: number === index ? "true" : null },
    );
  fill(numbers, ...puzzles.slice(first, first + LISTED).map((_, offset) => entry(first + offset)));
  numbers.hidden = puzzles.length < 2;
  announce(text);
  show({
    scene: sceneOf(view, tried.length),
    view,
    placing: mayMove ? view.to_move : null,
    pick: mayMove ? attempt : null,
  });
}

/** @param {string} text */
function succeed(text) {
  if (!collection.solved.includes(index)) collection.solved.push(index);
  save();
  say(`Solved! ${text}`, { tone: "right" });
}

/** @param {Point} point */
async function attempt(point) {
  const [foul, solver] = [foulAt(view, point), view.to_move];
  if (foul?.stopsMove) return announce(foul.text);
  if (stoneAt(view, point)) return;
  const mine = ++epoch;
  say("Thinking…");
  placeAtOnce(point, solver);
  tried.push(point);
  try {
    if (!(await look(mine))) return;
  } catch (refusal) {
    tried.pop();
    return say(causeOf(refusal), { tone: "blunder", mayMove: true });
  }
  if (view.result) return view.result === solver ? succeed("") : say("That does not win.", { tone: "blunder" });
  say("Thinking…");
  await (collection.puzzles[index].task === "defend" ? judgeDefence(mine, point) : defend(mine));
}

/**
 * @param {number} mine
 * @param {Point} point
 */
async function judgeDefence(mine, point) {
  const { line, grade } = collection.puzzles[index];
  if (same(point, line[0])) return succeed("That stops the win.");
  const attack = await run("solve", { position: position(), time_ms: SOLVER_MS });
  if (!attack || mine !== epoch) return;
  if (attack.status === "win") say(`${side(view.to_move)} still wins: ${labels(attack.line)}`, { tone: "blunder" });
  // A puzzle that was found in a game, and so has a grade, has no second defence.
  else if (grade) say("That does not stop the win.", { tone: "blunder" });
  else succeed("No win was found after that.");
}

/** @param {number} mine */
async function defend(mine) {
  const [defence] = await Promise.all([
    run("defend", { position: position(), time_ms: SOLVER_MS }),
    pause(COURTESY_MS),
  ]);
  if (!defence || mine !== epoch) return;
  tried.push(defence.turn);
  if (!(await look(mine))) return;
  const reply = `${side(other(view.to_move))} answers ${label(defence.turn)}`;
  if (view.result === view.to_move) succeed("");
  else if (defence.is_lost) say(`Right. ${reply}. Go on.`, { tone: "right", mayMove: true });
  else say(`${reply}, and no win is left to find. Try again.`, { tone: "blunder", mayMove: !view.result });
}

async function reveal() {
  const { position: start, line } = collection.puzzles[index];
  if (line.length === 0) return toast("The solver has found no solution to show.");
  cancel();
  const mine = ++epoch;
  const scene = await sceneOfLine(start, line);
  if (mine !== epoch) return;
  say(`The solution: ${labels(line)}`);
  show({ scene });
}

modes.puzzles = {
  panel,
  refresh: () => turnTo(index),
  leave: () => epoch++,
  async restore(id) {
    const kept = await slot.load(id);
    if (kept) [collection, index] = [kept.body, Number(kept.place ?? 0)];
  },
  keys: Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, () => control.click()])),
  work: () => ({ name: "puzzle", records: [recordOf(position())], position: position() }),
};
