// The one board on the page, and the ways to choose a point on it: mouse, finger and keyboard.

/** @import { Scene } from "./board.js" */
/** @import { Colour, Point, View } from "./types.js" */

import { Board } from "./board.js";
import { announce, button, byId, drawing, fill, h } from "./dom.js";
import { foulAt, has, same } from "./scene.js";
import { settings } from "./settings.js";
import { label, notation, side } from "./words.js";

/** Below this many pixels between lines, a finger's tap only aims, and a second one places. */
const FINGER_SPACING = 20;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {object} Table What is on the board, and what choosing a point does.
 * @property {Scene} scene
 * @property {View} [view] Lets a forbidden point explain itself.
 * @property {Colour | null} [placing] The stone in the player's hand.
 * @property {((point: Point) => unknown) | null} [pick]
 * @property {(point: Point | null) => unknown} [hover]
 */

const frame = byId("board");
const board = new Board(frame.appendChild(drawing("board")));
const [caption, confirmation] = [byId("caption"), byId("confirm")];

/** @type {Table | null} */
let table = null;
/** @type {{ point: Point, hasSights: boolean } | null} */
let aim = null;
/** @type {Point | null} The point that a finger has aimed at, and not yet confirmed. */
let held = null;
let typed = "";

/** Lines look alike only if they are a whole number of the screen's own pixels wide. */
const fitLines = () =>
  frame.style.setProperty("--line-width", `${Math.max(1, Math.floor(devicePixelRatio)) / devicePixelRatio}px`);
addEventListener("resize", fitLines);
fitLines();

/** @param {Table} next */
export function show(next) {
  const isOffBoard = aim && (aim.point[0] >= next.scene.width || aim.point[1] >= next.scene.height);
  table = next;
  if (isOffBoard || (held && !next.pick)) aim = held = null;
  draw();
}

export const shownScene = () => table?.scene;

function draw() {
  if (!table) return;
  const { scene, view, placing } = table;
  const foul = view && aim && foulAt(view, aim.point);
  board.draw(foul ? { ...scene, rows: foul.rows } : scene);
  const isFree = aim && !foul?.stopsMove && !stoneOn(aim.point) && !has(scene.shaded ?? [], aim.point);
  const isCovered = scene.spots?.some((spot) => spot.text && same(spot.point, aim?.point));
  const ink = placing && isFree && !isCovered ? side(placing).toLowerCase() : undefined;
  board.aim(aim?.point ?? null, { ink, hasSights: aim?.hasSights });
  caption.textContent = foul?.text ?? "";
  caption.classList.toggle("low", (aim?.point[1] ?? 0) > scene.height / 2);
  confirmation.hidden = !held;
}

/** @param {Point} point */
const stoneOn = (point) => table?.scene.stones.find((stone) => same(stone.point, point));

/**
 * @param {Point | null} point
 * @param {boolean} [hasSights]
 */
function aimAt(point, hasSights = false) {
  const hasMoved = !same(point, aim?.point ?? null);
  if (!hasMoved && hasSights === (aim?.hasSights ?? false)) return;
  aim = point && { point, hasSights };
  draw();
  if (hasMoved) table?.hover?.(point);
}

/** @param {Point} point */
function pick(point) {
  held = null;
  draw();
  table?.pick?.(point);
}

/**
 * Shows a stone before the engine has said what comes of it.
 * @param {Point} point
 * @param {Colour} colour
 */
export function placeAtOnce(point, colour) {
  if (!table || stoneOn(point) || has(table.scene.shaded ?? [], point)) return;
  const { scene } = table;
  board.draw({ ...scene, stones: [...scene.stones, { point, colour }], last: point, spots: [], captured: [] });
  board.aim(null);
}

/** @param {Point} point */
function pickByFinger(point) {
  // The aim stays on a forbidden point, so that its explanation does.
  if (!(table?.view && foulAt(table.view, point)?.stopsMove)) aimAt(null);
  pick(point);
}

/** @param {Point | null} point */
function hold(point) {
  held = point;
  const confirm = point && button(`Place on ${label(point)}`, () => pickByFinger(point), { kind: "primary" });
  fill(
    confirmation,
    button("Cancel", () => hold(null)),
    confirm,
  );
  aimAt(point, true);
  draw();
}

frame.onpointerdown = frame.onpointermove = (event) => {
  if (event.isPrimary) aimAt(board.pointAt(event), event.pointerType === "touch");
};
frame.onpointerup = (event) => {
  const point = board.pointAt(event);
  if (!event.isPrimary || event.button !== 0) return;
  if (event.pointerType !== "touch") return point && pick(point);
  if (!point || !table?.pick) return hold(null);
  const mustConfirm = settings.confirm === "always" || (settings.confirm === "auto" && board.spacing < FINGER_SPACING);
  if (mustConfirm && !same(point, held)) hold(point);
  else pickByFinger(point);
};
frame.onpointercancel = () => hold(null);
frame.onpointerleave = (event) => event.pointerType !== "touch" && aimAt(null);
// A click must not take the focus, or the arrow keys would stop stepping through the moves.
frame.onmousedown = (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
};

/** @param {Point} point */
function moveCursor(point) {
  if (!table || point[0] < 0 || point[1] < 0 || point[0] >= table.scene.width || point[1] >= table.scene.height) return;
  aimAt(point, true);
  const stone = stoneOn(point);
  announce(
    (table.view && foulAt(table.view, point)?.text) ?? `${label(point)}, ${stone ? side(stone.colour) : "empty"}`,
  );
}

/** @returns {Point} */
const startingPoint = () => table?.scene.last ?? [(table?.scene.width ?? 0) >> 1, (table?.scene.height ?? 0) >> 1];

frame.onfocus = () => frame.matches(":focus-visible") && moveCursor(startingPoint());
frame.onblur = () => aimAt(held, true);
frame.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [point, arrow] = [aim?.point ?? startingPoint(), ARROWS[event.key]];
  const column = notation().columns.toLowerCase().indexOf(event.key.toLowerCase());
  if (arrow) {
    moveCursor([point[0] + arrow[0], point[1] + arrow[1]]);
  } else if (event.key === "Enter" || event.key === " ") {
    pick(point);
  } else if (event.key.length === 1 && column >= 0) {
    moveCursor([column, point[1]]);
  } else if (/^\d$/.test(event.key)) {
    moveCursor([point[0], Number(typed + event.key) - 1]);
  } else {
    if (event.key === "Escape") frame.blur();
    return;
  }
  typed = /^\d$/.test(event.key) && !typed ? event.key : "";
  event.preventDefault();
  event.stopPropagation();
};

/**
 * A small stone, for use among words.
 * @param {Colour} colour
 */
export const pebble = (colour) => h("span", `pebble ${side(colour).toLowerCase()}`);
