// The page's start: its modes, its toolbar and its keys.

import { button, byId, causeOf, toast } from "./dom.js";
import { Refusal } from "./engine.js";
import { currentMode, enter, modes } from "./modes.js";
import { isTyping, openAddress, showOpen } from "./open.js";
import { apply, showPreferences } from "./preferences.js";
import { settings } from "./settings.js";
import { showShare } from "./share.js";

const MODES = { play: "Play", study: "Study", review: "Review", puzzles: "Puzzles" };

/** @param {unknown} error */
const report = (error) => toast(causeOf(error), { isError: true });
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  report(event.reason);
});

/** @type {Record<string, () => unknown>} */
const keys = {
  b: () => byId("board").focus(),
  o: showOpen,
  e: showShare,
  "#": () => apply({ numbers: !settings.numbers }),
  "?": showPreferences,
};
for (const [index, [name, title]] of Object.entries(MODES).entries()) {
  const go = () => currentMode() !== name && enter(name);
  keys[index + 1] = go;
  byId("modes").append(Object.assign(button(title, go, { key: `${index + 1}` }), { id: `to-${name}` }));
}
byId("tools").append(
  button("Open", showOpen, { icon: "open", kind: "bare", key: "O" }),
  button("Save and share", showShare, { icon: "share", kind: "bare", key: "E" }),
  button("Settings", showPreferences, { icon: "settings", kind: "bare", key: "?" }),
);

await Promise.all(Object.values(modes).map((mode) => mode.restore().catch(report)));
enter(settings.mode in MODES ? settings.mode : "play");
openAddress();
byId("app").ariaBusy = "false";

addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const hasOwnKeys = event.target instanceof Element && event.target.matches("select, input[type=radio]");
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    isTyping(event) ||
    hasOwnKeys ||
    document.querySelector("dialog[open]")
  )
    return;
  const action = modes[currentMode()].keys[key] ?? keys[key];
  if (!action) return;
  event.preventDefault();
  action();
});
