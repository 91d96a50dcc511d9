// A game's tree of variations, and the place in it that is on the board.

/** @import { Edit, GameRecord, Info, Move, Notes, Position } from "./types.js" */

import { same } from "./scene.js";
import { game, isMove } from "./words.js";

/** @typedef {{ parent: TreeNode | null, children: TreeNode[], turn: Move | Edit, notes: Notes }} TreeNode */

/**
 * The record of one line.
 * @param {Position} position It has no opening procedure.
 * @param {Partial<Info>} [info]
 * @returns {GameRecord}
 */
export function recordOf({ rule, size, setup, turns }, info) {
  const names = { black: "", white: "", name: "", event: "", site: "", round: "", date: "", reason: "" };
  const line = turns.map((turn, parent) => ({ parent, turn: /** @type {Move | Edit} */ (turn) }));
  const nodes = [{ parent: 0, turn: null }, ...line];
  return { version: 1, rule, size, setup, info: { ...names, result: null, procedure: null, ...info }, nodes };
}

/**
 * The position after the main line, and how many of its turns only set the game up.
 * @param {GameRecord} record
 */
export function mainLineOf(record) {
  const tree = new Tree(record);
  const position = tree.position(tree.line().at(-1));
  return { position, given: position.turns.findLastIndex((turn) => !isMove(turn)) + 1 };
}

/** @param {GameRecord} record */
export function titleOf({ info, rule }) {
  return info.black || info.white ? `${info.black || "?"} – ${info.white || "?"}` : info.name || game(rule).title;
}

export class Tree {
  /** @param {GameRecord} record */
  constructor(record) {
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, turn, ...notes } of record.nodes) {
      const node = { parent: nodes[parent] ?? null, children: [], turn, notes };
      node.parent?.children.push(node);
      nodes.push(node);
    }
    this.record = record;
    this.root = nodes[0];
    this.cursor = this.root;
    this.count = nodes.length;
  }

  /** @returns {GameRecord} */
  toRecord() {
    const nodes = [];
    const waiting = [{ node: this.root, parent: 0 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      for (const node of next.node.children.toReversed()) waiting.push({ node, parent: nodes.length });
      nodes.push({ parent: next.parent, turn: next.node.turn, ...next.node.notes });
    }
    return { ...this.record, nodes };
  }

  /** The nodes from the root to this one. */
  path(node = this.cursor) {
    const path = [node];
    for (let step = node.parent; step; step = step.parent) path.push(step);
    return path.reverse();
  }

  /** The path to the cursor, and on by the first child at each branch. */
  line() {
    const line = this.path();
    for (let node = this.cursor.children[0]; node; node = node.children[0]) line.push(node);
    return line;
  }

  /** @returns {Position} */
  position(node = this.cursor) {
    const { rule, size, setup } = this.record;
    return {
      rule,
      size,
      setup,
      turns: this.path(node)
        .slice(1)
        .map((step) => step.turn),
    };
  }

  /** Which child is taken at each step to the cursor. */
  get address() {
    return this.path().flatMap((node) => node.parent?.children.indexOf(node) ?? []);
  }

  set address(steps) {
    this.cursor = steps.reduce((node, step) => node.children[step] ?? node, this.root);
  }

  /**
   * Goes on by a turn, in a new variation if need be, and says whether the tree has grown.
   * @param {Move | Edit} turn
   */
  play(turn) {
    const parent = this.cursor;
    const known = isMove(turn) && parent.children.find((child) => isMove(child.turn) && same(child.turn, turn));
    this.cursor = known || { parent, children: [], turn, notes: {} };
    if (known) return false;
    parent.children.push(this.cursor);
    this.count++;
    return true;
  }

  /** Takes the cursor's node out, with all that follows it, and gives the way to put it back. */
  remove() {
    const [node, parent] = [this.cursor, this.cursor.parent];
    if (!parent) return null;
    const place = parent.children.indexOf(node);
    parent.children.splice(place, 1);
    this.cursor = parent;
    return () => {
      parent.children.splice(place, 0, node);
      this.cursor = node;
    };
  }

  /** Makes the main line pass through the cursor. */
  promote() {
    for (const node of this.path()) node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
  }
}
