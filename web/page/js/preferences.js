// The dialog for what the player prefers, with the list of keys.

import { choices, dialog, field, h, toggle } from "./dom.js";
import { catalogue, isNative } from "./engine.js";
import { currentMode, enter } from "./modes.js";
import { prefer, settings } from "./settings.js";

const KEYS = [
  ["B", "Go to the board. There, arrows or a typed point move the cursor, Enter chooses, and Esc leaves."],
  ["1 2 3 4", "Play, study, review, puzzles"],
  ["← → ↑ ↓", "Step through moves and variations"],
  ["U H N", "Undo, hint, new"],
  ["A S M", "Analyse, solve, next mistake"],
  ["O E #", "Open, save and share, move numbers"],
];

/** @param {Partial<typeof settings>} changes */
export function apply(changes) {
  prefer(changes);
  enter(currentMode());
}

export function showPreferences() {
  /** @type {[string, string][][]} */
  const [themes, confirmations] = [
    [
      ["auto", "As the system"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    [
      ["auto", "On dense boards"],
      ["always", "Always"],
      ["never", "Never"],
    ],
  ];
  const confirm = "A finger's tap aims, and a second places";
  dialog("Settings", [
    field(
      "Theme",
      choices("Theme", themes, settings.theme, (theme) => prefer({ theme })),
    ),
    field(
      confirm,
      choices(confirm, confirmations, settings.confirm, (value) => prefer({ confirm: value })),
    ),
    toggle("Move numbers", settings.numbers, (numbers) => apply({ numbers })).element,
    toggle("pente.org's labels and colours", settings.notation === "pente-org", (isOn) =>
      apply({ notation: isOn ? "pente-org" : "filotto" }),
    ).element,
    h("h3", {}, "Keys"),
    h("div", "keys", ...KEYS.flatMap(([keys, effect]) => [h("span", {}, h("kbd", {}, keys)), h("span", {}, effect)])),
    h(
      "p",
      "faint",
      `Filotto ${catalogue.version}, running ${isNative ? "on this computer" : "in this browser"}. Your work stays in this browser.`,
    ),
  ]);
}
