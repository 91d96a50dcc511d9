// The page's four modes, of which one has the board and the engine at a time.

/** @import { GameRecord, Position } from "./types.js" */

import { byId } from "./dom.js";
import { cancel } from "./engine.js";
import { prefer } from "./settings.js";

/**
 * @typedef {object} Mode
 * @property {HTMLElement} panel
 * @property {() => unknown} refresh Shows the mode's position, and sets the engine to work on it.
 * @property {() => void} [leave]
 * @property {(id?: string) => Promise<unknown>} restore Opens a piece from the shelf, by default the last.
 * @property {Record<string, () => unknown>} keys
 * @property {() => { name: string, records: GameRecord[], position: Position } | null} work What there is to share.
 */

/** @type {Record<string, Mode>} */
export const modes = {};
let current = "";

export const currentMode = () => current;

/** @param {string} name */
export function enter(name) {
  cancel();
  modes[current]?.leave?.();
  current = name;
  prefer({ mode: name });
  for (const tab of byId("modes").children) tab.ariaCurrent = tab.id === `to-${name}` ? "page" : null;
  if (modes[name].panel.parentNode !== byId("panel")) byId("panel").replaceChildren(modes[name].panel);
  return modes[name].refresh();
}
