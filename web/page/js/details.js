// The dialog for a record's players, event and rule.

/** @import { GameRecord, Info } from "./types.js" */

import { button, causeOf, dialog, field, fill, h, select } from "./dom.js";
import { ask } from "./engine.js";
import { mainLineOf } from "./tree.js";
import { gameOptions, side } from "./words.js";

/**
 * @param {GameRecord} record
 * @param {(changes: Partial<GameRecord>) => unknown} accept
 */
export function editDetails(record, accept) {
  const info = { ...record.info };
  /** @type {(title: string, name: "black" | "white" | "event" | "date") => HTMLElement} */
  const text = (title, name) => {
    const input = h("input", {
      type: "text",
      value: info[name],
      oninput: () => Object.assign(info, { [name]: input.value }),
    });
    return field(title, input);
  };
  /** @type {[string, string][]} */
  const results = [
    ["", "None"],
    ["black", `${side("black")} won`],
    ["white", `${side("white")} won`],
    ["draw", "Draw"],
  ];
  const result = select(results, info.result ?? "", (value) => {
    Object.assign(info, { result: /** @type {Info["result"]} */ (value || null), reason: "" });
  });
  const [rule, error] = [select(gameOptions(), record.rule), h("p", { className: "error", role: "alert" })];
  const apply = async () => {
    try {
      await ask("view", { ...mainLineOf(record).position, rule: rule.value });
    } catch (refusal) {
      return fill(error, `The main line is no game under that rule: ${causeOf(refusal)}`);
    }
    shown.close();
    accept({ info, rule: rule.value, rule_assumed: false });
  };
  const names = [
    text(side("black"), "black"),
    text(side("white"), "white"),
    text("Event", "event"),
    text("Date", "date"),
  ];
  const fields = h("div", "fields", ...names, field("Rule", rule), field("Result", result));
  const shown = dialog("Details of the game", [fields, error], [button("Apply", apply, { kind: "primary" })]);
}
