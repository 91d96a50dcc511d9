// Studying: a tree of variations with its notes, stones set up freely, and the engine's opinion.

/** @import { Host } from "./analysis.js" */
/** @import { Scene } from "./board.js" */
/** @import { TreeNode } from "./tree.js" */
/** @import { Colour, Edit, GameRecord, Move, Point, View } from "./types.js" */

import { Analysis } from "./analysis.js";
import { Book } from "./book.js";
import { editDetails } from "./details.js";
import { announce, button, causeOf, choices, fill, h, select, toast } from "./dom.js";
import { ask, ruleNamed } from "./engine.js";
import { currentMode, enter, modes } from "./modes.js";
import { chooseBoard } from "./new-game.js";
import { playedRecord, playFrom } from "./play.js";
import { COLOURS, foulAt, same, sceneOf, sceneOfLine, stoneAt } from "./scene.js";
import { Slot } from "./shelf.js";
import { Solver } from "./solve.js";
import { pebble, placeAtOnce, show } from "./table.js";
import { mainLineOf, recordOf, Tree, titleOf } from "./tree.js";
import { treeView } from "./tree-view.js";
import { counted, game, isMove, lastMove, other, side, sizeName, standing } from "./words.js";

/** @typedef {{ name: string, records: GameRecord[] }} Study */

/** Beyond this many moves or games, storing a study takes long enough to be felt. */
const [LARGE_TREE, LARGE_FILE] = [2000, 50];

/** @type {Slot<Study>} */
const slot = new Slot("study");
/** @type {Study} */
let study = { name: "", records: [recordOf({ rule: "renju", size: "15x15", turns: [] })] };
let index = 0;
let tree = new Tree(study.records[0]);
/** @type {View} */
let view;
/** @type {Scene | null} A line that is shown in place of the position. */
let previewed = null;
let [epoch, previews] = [0, 0];
let tool = "move";
/** @type {Promise<unknown>} Edits wait their turn, so that each is made on the board that the last one left. */
let edits = Promise.resolve();

/** @type {Host} */
const host = { redraw, refresh: () => refresh(), preview, play: (move) => edit(() => advance(move)) };
const [analysis, solver, book] = [new Analysis(host), new Solver(host), new Book(host)];
const graph = treeView(goTo);
const [heading, games, tools, toolOptions, status] = [
  h("div", "heading"),
  h("div", "group"),
  h("div", "later"),
  h("div", "options later"),
  h("div", "heading"),
];
const labelText = h("input", { type: "text", maxLength: 4, placeholder: "A, B, C…", ariaLabel: "Label's text" });
const comment = h("textarea", { rows: 2, placeholder: "Comment", ariaLabel: "Comment" });
comment.oninput = () => {
  tree.cursor.notes.comment = comment.value;
  save();
};
comment.onchange = drawTree;
const steps = {
  Home: button("Start", () => goTo(tree.root), { icon: "first", key: "Home" }),
  ArrowLeft: button("Back", () => goTo(tree.cursor.parent), { icon: "back", key: "←" }),
  ArrowRight: button("Next", () => goTo(tree.cursor.children[0]), { icon: "next", key: "→" }),
  End: button("End", () => goTo(tree.line().at(-1)), { icon: "last", key: "End" }),
};
const controls = {
  promote: button("Make this the main line", promote, { icon: "promote", kind: "bare" }),
  remove: button("Delete this move", remove, { icon: "remove", kind: "bare", key: "Delete" }),
  solve: button("Solve", () => solver.solve(), { key: "S" }),
  pass: button("Pass", () => host.play(null)),
  play: button("Play from here", () => playFrom(tree.position(), view.to_move)),
};
analysis.switch.element.after(controls.solve);
const actions = h("div", "options", controls.play, controls.pass, button("Study my game", takeGame));
const body = h(
  "div",
  "scroll study",
  heading,
  games,
  analysis.element,
  solver.element,
  book.element,
  status,
  graph.element,
  comment,
  tools,
  toolOptions,
  actions,
);
const panel = h("section", { ariaLabel: "Study" }, body, h("div", "bar", ...Object.values(steps)));

/**
 * Puts games on the board, and the study that was there on the shelf.
 * @param {Study} next
 * @param {boolean} [atEnd] Whether the last position is the one that matters.
 */
export function openStudy(next, atEnd) {
  slot.begin();
  study = next;
  turnTo(0);
  if (atEnd) tree.cursor = tree.line().at(-1) ?? tree.root;
  save();
}

/** The game that is being studied, unless the board is empty. */
export const studiedRecord = () => (tree.root.children.length > 0 ? tree.toRecord() : null);

/** @param {number} number Which of the study's games. A plain game is shown at its end, and any other at its start. */
function turnTo(number) {
  index = number;
  const record = study.records[index];
  tree = new Tree(record);
  const [line, { given }] = [tree.line(), mainLineOf(record)];
  const isPlain = line.length === tree.count && given === 0 && !record.setup?.black?.length;
  tree.cursor = line[isPlain ? line.length - 1 : given];
  solver.reset();
  listGames();
}

function listGames() {
  /** @type {[string, string][]} */
  const titles = study.records.map((record, number) => [`${number}`, `${number + 1}. ${titleOf(record)}`]);
  const list = select(titles, `${index}`, (value) => {
    slot.flush();
    turnTo(Number(value));
    refresh();
  });
  list.ariaLabel = "Game";
  games.hidden = titles.length < 2;
  fill(games, list);
}

function save() {
  const [kept, number, changed] = [study, index, tree];
  slot.mark({ index, address: tree.address });
  slot.save(
    () => {
      const record = changed.toRecord();
      kept.records[number] = record;
      const extent =
        kept.records.length > 1 ? counted(kept.records.length, "game") : counted(record.nodes.length - 1, "move");
      return {
        title: `${kept.name || titleOf(record)}, ${extent}`,
        body: kept,
        isBlank:
          !kept.name && !record.setup && record.nodes.length === 1 && Object.keys(changed.root.notes).length === 0,
      };
    },
    tree.count > LARGE_TREE || study.records.length > LARGE_FILE,
  );
}

/** @param {TreeNode | null | undefined} node */
async function goTo(node) {
  if (!node) return;
  tree.cursor = node;
  if (await refresh()) announce(`${lastMove(view)} ${node.notes.comment ?? ""}`);
}

/**
 * Says whether the position is still the one to show.
 * @param {View} [known] The view of a move that the player has just made.
 * @returns {Promise<boolean>}
 */
async function refresh(known) {
  const [mine, position] = [++epoch, tree.position()];
  const next = known ?? (await ask("view", position).catch((refusal) => causeOf(refusal)));
  if (mine !== epoch || currentMode() !== "study") return false;
  if (typeof next === "string") {
    toast(`That variation cannot be played. ${next}`, { isError: true });
    await goTo(tree.cursor.parent);
    return false;
  }
  [view, previewed] = [next, null];
  previews++;
  slot.mark({ index, address: tree.address });
  analysis.follow(position, view, !solver.follow(position, view, Boolean(known)));
  book.follow(position, () => ({ comment: comment.value, ranking: analysis.ranking }));
  render();
  return true;
}

/** @param {() => unknown} change */
function edit(change) {
  edits = edits.then(change).catch((refusal) => {
    toast(causeOf(refusal), { isError: true });
    redraw();
  });
  return edits;
}

/** @param {Move | Edit} turn */
async function advance(turn) {
  const [from, position] = [tree.cursor, tree.position()];
  const next = await ask("view", { ...position, turns: [...position.turns, turn] });
  if (from !== tree.cursor) return;
  if (tree.play(turn)) save();
  if (await refresh(next)) announce(lastMove(view));
}

/**
 * Stones that are set up one after another make one node.
 * @param {Edit["points"]} points
 * @param {Colour} toMove
 */
function setUp(points, toMove) {
  const { turn, children } = tree.cursor;
  if (isMove(turn) || children.length > 0) return advance({ points, to_move: toMove });
  tree.cursor.turn = {
    points: [...turn.points.filter(([at]) => !same(at, points[0]?.[0])), ...points],
    to_move: toMove,
  };
  save();
  return refresh();
}

/** @param {Point} point */
function toggleLabel(point) {
  const { notes } = tree.cursor;
  const others = (notes.labels ?? []).filter(([at]) => !same(at, point));
  const letter = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((it) => others.every(([, text]) => text !== it)) ?? "?";
  notes.labels =
    others.length < (notes.labels?.length ?? 0) ? others : [...others, [point, labelText.value.trim() || letter]];
  save();
  redraw();
}

/** @param {Point} point */
function pick(point) {
  const [stone, foul, colour] = [stoneAt(view, point), foulAt(view, point), COLOURS.find((it) => it === tool)];
  if (tool === "label") return toggleLabel(point);
  if (tool !== "move")
    return (colour || stone) && setUp([[point, colour && colour !== stone ? colour : null]], view.to_move);
  if (foul?.stopsMove) return announce(foul.text);
  if (stone) return;
  if (!previewed && !view.result) placeAtOnce(point, view.to_move);
  return advance(point);
}

function promote() {
  tree.promote();
  save();
  render();
}

function remove() {
  const [owner, putBack] = [tree, tree.remove()];
  if (!putBack) return;
  const undo = () => {
    if (owner !== tree) return;
    putBack();
    save();
    refresh();
  };
  toast("Deleted, with all that followed it.", { action: button("Undo", undo) });
  save();
  refresh();
}

/** @param {Move[] | null} line */
async function preview(line) {
  const mine = ++previews;
  const scene = line && (await sceneOfLine(tree.position(), line).catch(() => null));
  if (mine !== previews || (!scene && !previewed)) return;
  previewed = scene;
  redraw();
}

function redraw() {
  if (currentMode() !== "study") return;
  const { notes, children } = tree.cursor;
  const labels = [...book.labels, ...(notes.shapes ?? []), ...(notes.labels ?? [])];
  const known = children.length > 1 ? children.flatMap(({ turn }) => (Array.isArray(turn) ? [turn] : [])) : [];
  const bare = known.filter((point) => labels.every(([at]) => !same(at, point)));
  /** @type {Scene} */
  const scene = {
    ...sceneOf(view),
    labels,
    next: bare.map((point) => ({ point, colour: view.to_move })),
    spots: analysis.ranking ? analysis.spots : book.spots,
  };
  show({
    scene: previewed ?? scene,
    view: previewed ? undefined : view,
    placing: tool === "move" && !view.result ? view.to_move : COLOURS.find((it) => it === tool),
    pick: (point) => edit(() => pick(point)),
    hover: (point) => preview(point && tool === "move" ? analysis.lineAt(point) : null),
  });
}

function drawTree() {
  const { black = [], white = [], dead = [], to_move } = tree.record.setup ?? {};
  graph.draw(tree, to_move ?? COLOURS[(black.length + white.length + dead.length) % 2]);
}

function showTools() {
  /** @type {[string, string][]} */
  const names = [
    ["move", "Move"],
    ["black", side("black")],
    ["white", side("white")],
    ["erase", "Erase"],
    ["label", "Label"],
  ];
  const choose = (/** @type {string} */ name) => {
    tool = name;
    render();
  };
  if (tools.textContent !== names.map(([, name]) => name).join(""))
    fill(tools, choices("Choosing a point", names, tool, choose));
  const turn = button(`Give ${side(other(view.to_move))} the move`, () => edit(() => setUp([], other(view.to_move))));
  fill(toolOptions, tool === "label" ? labelText : tool !== "move" && turn);
}

function startAfresh() {
  const start = { rule: tree.record.rule, size: tree.record.size, turns: [] };
  chooseBoard("New study", start, () => {
    openStudy({ name: "", records: [recordOf(start)] });
    refresh();
  });
}

function showDetails() {
  editDetails(tree.toRecord(), (changes) => {
    tree.record = Object.assign(study.records[index], changes);
    save();
    listGames();
    refresh();
  });
}

async function takeGame() {
  const record = await playedRecord();
  if (!record) return toast("You have no game in play.");
  openStudy({ name: "", records: [record] }, true);
  return enter("study");
}

function render() {
  const { record, cursor } = tree;
  const title = titleOf(record);
  const rule = `${game(record.rule).title}${record.rule_assumed ? " (assumed)" : ""}`;
  const details = [rule !== title && rule, sizeName(record.size), view.opening].filter(Boolean).join(" · ");
  fill(
    heading,
    h("div", {}, h("h2", {}, title), h("p", "faint", details)),
    button("Details of the game", showDetails, { icon: "edit", kind: "bare" }),

    button("New study", startAfresh, { icon: "plus", kind: "bare", key: "N" }),
  );
  const pairs = ruleNamed(view.rule).has_captures && ` · pairs ${view.captures.black}–${view.captures.white}`;
  const summary = h(
    "p",
    "status",
    !view.result && pebble(view.to_move),
    " ",
    standing(view),
    h("small", {}, ` · ${counted(view.moves.length, "move")}`, pairs),
  );
  fill(status, summary, controls.promote, controls.remove);
  if (comment.value !== (cursor.notes.comment ?? "")) comment.value = cursor.notes.comment ?? "";
  steps.Home.disabled = steps.ArrowLeft.disabled = controls.remove.disabled = !cursor.parent;
  steps.End.disabled = steps.ArrowRight.disabled = cursor.children.length === 0;
  controls.promote.disabled = tree.address.every((step) => step === 0);
  controls.solve.disabled = controls.play.disabled = !view.has_subject;
  controls.pass.disabled = !view.may_pass;
  showTools();
  redraw();
  drawTree();
}

/** @param {number} step */
const sibling = (step) => tree.cursor.parent?.children[tree.cursor.parent.children.indexOf(tree.cursor) + step];

// Nobody reads the analysis in a hidden tab.
document.addEventListener(
  "visibilitychange",
  () => currentMode() === "study" && analysis.switch.input.checked && !solver.isBusy && refresh(),
);

modes.study = {
  panel,
  refresh: () => refresh(),
  async restore(id) {
    const kept = await slot.load(id);
    if (!kept) return listGames();
    const place = /** @type {{ index: number, address: number[] }} */ (kept.place);
    study = kept.body;
    turnTo(place.index);
    tree.address = place.address;
  },
  keys: {
    Home: () => goTo(tree.root),
    ArrowLeft: () => goTo(tree.cursor.parent),
    ArrowRight: () => goTo(tree.cursor.children[0]),
    End: () => goTo(tree.line().at(-1)),
    ArrowUp: () => goTo(sibling(-1)),
    ArrowDown: () => goTo(sibling(1)),
    Delete: remove,
    a: () => analysis.switch.input.click(),
    s: () => controls.solve.click(),
    n: startAfresh,
  },
  work: () => ({
    name: study.name || "study",
    records: study.records.with(index, tree.toRecord()),
    position: tree.position(),
  }),
};
