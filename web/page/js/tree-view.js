// A tree of variations, drawn from left to right. Of a large one, only what is near the line on the board is drawn.

/** @import { Tree, TreeNode } from "./tree.js" */
/** @import { Colour } from "./types.js" */

import { shape } from "./board.js";
import { drawing, h } from "./dom.js";
import { isMove, label, other, side } from "./words.js";

const [STEP_X, STEP_Y, RADIUS] = [36, 32, 13.5];
/** A tree of up to this many nodes is drawn whole. */
const SMALL_TREE = 300;
/** Otherwise each move of the line shows this many other moves, each of them followed this far. */
const [SIDE_LINES, SIDE_LENGTH] = [3, 3];

/**
 * The runs of nodes to draw, each on a row of its own and after the one that it branches from.
 * @param {Tree} tree
 */
function layOut(tree) {
  const [line, isSmall] = [new Set(tree.line()), tree.count <= SMALL_TREE];
  /** @type {Map<TreeNode, { column: number, row: number }>} */
  const places = new Map();
  /** @type {number[]} The first free row in each column. */
  const free = [];
  const waiting = [{ first: tree.root, column: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { first, column } = next;
    const run = [];
    let aside = 0;
    for (let node = first; node && (isSmall || line.has(node) || aside++ < SIDE_LENGTH); node = node.children[0])
      run.push(node);
    const start = Math.max(0, column - 1);
    const row = Math.max(0, ...free.slice(start, column + run.length).filter(Boolean));
    for (let at = start; at < column + run.length; at++) free[at] = row + 1;
    for (const [offset, node] of run.entries()) {
      places.set(node, { column: column + offset, row });
      const showsAll = isSmall || node === tree.cursor || node === tree.cursor.parent;
      /** @type {(child: TreeNode, index: number) => boolean} */
      const isShown = (child, index) =>
        index > 0 && (showsAll || line.has(child) || (line.has(node) && index <= SIDE_LINES));
      waiting.push(
        ...node.children
          .filter(isShown)
          .map((child) => ({ first: child, column: column + offset + 1 }))
          .reverse(),
      );
    }
  }
  return { places, line, columns: free.length, rows: Math.max(...free) };
}

/** @param {(node: TreeNode) => unknown} choose */
export function treeView(choose) {
  const svg = drawing("", "The tree of variations");
  const element = h("div", { className: "tree", tabIndex: -1 }, svg);

  /**
   * @param {Tree} tree
   * @param {Colour} first The side to move at the root.
   */
  function draw(tree, first) {
    const { places, line, columns, rows } = layOut(tree);
    const scale = Number.parseFloat(getComputedStyle(element).fontSize) / 15;
    const [width, height] = [columns * STEP_X + 8, rows * STEP_Y + 12];
    svg.replaceChildren();
    svg.setAttribute("viewBox", `${-STEP_X / 2 - 4} ${-STEP_Y / 2 - 6} ${width} ${height}`);
    Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    const links = shape(svg, "path");
    /** @type {Map<TreeNode | null, Colour>} */
    const toMove = new Map();
    let path = "";
    for (const [node, { column, row }] of places) {
      const [x, y, from] = [column * STEP_X, row * STEP_Y, node.parent && places.get(node.parent)];
      const mover = toMove.get(node.parent);
      toMove.set(node, !mover ? first : isMove(node.turn) ? other(mover) : node.turn.to_move);
      if (from) path += `M${x - STEP_X} ${from.row * STEP_Y}${from.row === row ? "" : `V${y - 10}q0 10 10 10`}H${x}`;
      const played = mover && isMove(node.turn) ? { ink: side(mover).toLowerCase(), text: label(node.turn) } : null;
      const state = node === tree.cursor ? "cursor" : line.has(node) ? "" : "aside";
      const group = shape(svg, "g", { class: `${played?.ink ?? "edit"} ${state}` });
      shape(group, "circle", { cx: x, cy: y, r: RADIUS });
      shape(group, "text", { x, y, dy: "0.34em" }, played?.text ?? (mover ? "±" : ""));
      if (node.notes.comment) shape(group, "rect", { x: x + 7, y: y - 15, width: 8, height: 8, rx: 4 });
      group.addEventListener("click", () => choose(node));
    }
    links.setAttribute("d", path);
    const { column = 0, row = 0 } = places.get(tree.cursor) ?? {};
    element.scrollTo(
      (column + 0.5) * STEP_X * scale - element.clientWidth * 0.6,
      (row + 0.7) * STEP_Y * scale - element.clientHeight / 2,
    );
  }
  return { element, draw };
}
