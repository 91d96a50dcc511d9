// Looking for a forced win, and then answering whatever defence the player tries.

/** @import { Host } from "./analysis.js" */
/** @import { Colour, Move, Position, View } from "./types.js" */

import { announce, button, fill, h } from "./dom.js";
import { hurry, run } from "./engine.js";
import { counted, labels, other, side } from "./words.js";

const LONGEST_MS = 20_000;

export class Solver {
  element = h("div", { className: "verdict group", hidden: true });
  /** @type {Colour | null} The side whose win is being put to the test. */
  #attacker = null;
  /** @type {Position | null} */
  #position = null;
  /** @type {View | null} */
  #view = null;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  get isBusy() {
    return this.element.ariaBusy === "true";
  }

  /**
   * Takes note of the position on the board, and says whether it needs the engine for it.
   * @param {Position} position
   * @param {View} view
   * @param {boolean} isNewMove Whether the player has just played it.
   */
  follow(position, view, isNewMove) {
    const isSame = JSON.stringify(position) === JSON.stringify(this.#position);
    [this.#position, this.#view] = [position, view];
    if (isSame && !this.isBusy) return false;
    const attacker = this.#attacker;
    if (attacker === view.to_move && isNewMove && !view.result) {
      this.solve();
      return true;
    }
    if (!attacker) this.#say("");
    else if (view.result) this.#say("The game is over. Step back to try another defence.", this.#done());
    else if (attacker === view.to_move)
      this.#say(`${side(attacker)} to move. Step back to try another defence.`, this.#done());
    else this.#say(`Try any defence for ${side(other(attacker))}, and the solver will answer it.`, this.#done());
    return false;
  }

  async solve() {
    const [position, view] = [this.#position, this.#view];
    if (!position || !view?.has_subject) return;
    const mover = side(view.to_move);
    this.#say(`Looking for ${mover}'s forced win…`, button("Stop", hurry));
    this.element.ariaBusy = "true";
    const solution = await run("solve", { position, time_ms: LONGEST_MS });
    if (!solution) return;
    const { status, means, line } = solution;
    const begin = () => {
      this.#attacker = view.to_move;
      return this.host.play(line[0]);
    };
    if (status === "win" && this.#attacker === view.to_move) return begin();
    this.#attacker = null;
    if (status === "win") {
      const text = `${mover} wins ${means} in ${counted(Math.ceil(line.length / 2), "move")}: ${labels(line)}`;
      this.#say(text, button("Try to defend", begin, { kind: "primary" }), this.#shower(line));
    } else {
      const open = means
        ? `${mover} has no forced win ${means}, and no other was found in the time.`
        : "The solver did not know in the time.";
      this.#say(status === "none" ? `${mover} has no forced win.` : open, this.#done());
    }
    announce(this.element.children[0].textContent ?? "");
    this.host.refresh();
  }

  /** @param {Move[]} line */
  #shower(line) {
    const shower = button("Show the line", () => {
      shower.ariaPressed = `${shower.ariaPressed !== "true"}`;
      this.host.preview(shower.ariaPressed === "true" ? line : null);
    });
    return shower;
  }

  #done() {
    return button("Done", () => this.reset());
  }

  reset() {
    this.#attacker = null;
    this.#say("");
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} actions
   */
  #say(text, ...actions) {
    Object.assign(this.element, { hidden: !text, ariaBusy: "false" });
    fill(this.element, h("p", {}, text), h("div", "options", ...actions));
    if (text) this.element.scrollIntoView({ block: "nearest" });
  }
}
