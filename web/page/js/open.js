// Bringing games in: a file that is chosen or dropped, pasted text, a link, or earlier work.

/** @import { Head } from "./shelf.js" */

import { toBase64 } from "./bytes.js";
import { button, causeOf, dialog, field, fill, h, select, toast } from "./dom.js";
import { ask, catalogue } from "./engine.js";
import { currentMode, enter, modes } from "./modes.js";
import { findPuzzles } from "./puzzles.js";
import { reviewGame } from "./review.js";
import { discard, heads } from "./shelf.js";
import { openStudy } from "./study.js";
import { game, gameOptions } from "./words.js";

const [LINK, TEXT] = ["the link", "the text"];

/** @typedef {{ rule?: string, size?: string }} Overrides */

/**
 * Opens games in the review or among the puzzles if that is where the player is, and otherwise in the study.
 * Nothing changes unless there is a game to show.
 * @param {string} name
 * @param {() => Promise<Overrides & { bytes: string }>} read
 * @param {string} [mode]
 */
async function bring(name, read, mode = currentMode()) {
  let opened;
  try {
    opened = await ask("open", await read());
  } catch (refusal) {
    return toast(`Cannot open ${name}: ${causeOf(refusal)}`, { isError: true });
  }
  const { records, warnings } = opened;
  for (const open of document.querySelectorAll("dialog")) open.close();
  if (records[0].rule_assumed)
    warnings.push(
      `No rule is named, so ${game(records[0].rule).title} is assumed. The study's details can change that.`,
    );
  if (warnings.length > 0) toast(warnings.join("\n"));
  if (mode === "puzzles") return findPuzzles(name, records);
  if (mode === "review" && records.length === 1) return reviewGame(records[0]);
  openStudy({ name: [LINK, TEXT].includes(name) ? "" : name, records }, name === LINK);
  return enter("study");
}

/**
 * @param {Blob} blob
 * @param {Overrides} [overrides]
 */
async function contents(blob, overrides) {
  if (blob.size > catalogue.file_bytes) throw new Error(`it is larger than ${catalogue.file_bytes >> 20} MB`);
  return { ...overrides, bytes: await toBase64(blob) };
}

/** @type {(file: File, overrides?: Overrides) => unknown} */
const openFile = (file, overrides) => bring(file.name, () => contents(file, overrides));

/** @type {(text: string, overrides?: Overrides) => unknown} */
function openText(text, overrides) {
  const link = /^\s*https?:\/\/\S*?#(\S*)\s*$/.exec(text);
  return link ? openLink(link[1]) : bring(TEXT, () => contents(new Blob([text]), overrides));
}

/** @param {string} fragment What follows the # of a link. */
function openLink(fragment) {
  const { rule, size, moves, sgf } = Object.fromEntries(new URLSearchParams(fragment));
  const read = async () => {
    if (moves === undefined && sgf === undefined) throw new Error("it holds no position");
    // A link's points mean the same in every notation.
    return { ...(await contents(new Blob([sgf ?? (moves || "(;)")]), { rule, size })), is_link: true };
  };
  return bring(LINK, read, "study");
}

/** Opens what the address asks for, once: a reload then finds the work as the player has left it. */
export async function openAddress() {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (fragment !== "file") return openLink(fragment);
  const { name, bytes } = await ask("file", {});
  return bring(name, async () => ({ bytes }), "study");
}

/** @param {() => Overrides} [overrides] */
function chooseFile(overrides) {
  const input = h("input", { type: "file" });
  input.onchange = () => input.files?.[0] && openFile(input.files[0], overrides?.());
  input.click();
}

export function showOpen() {
  const rule = select([["", "As the file says"], ...gameOptions()], "");
  const size = h("input", { type: "text", placeholder: "As the file says" });
  const overrides = () => ({ rule: rule.value || undefined, size: size.value.trim() || undefined });
  const text = h("textarea", { rows: 2, placeholder: "Or paste moves, a game or a link", ariaLabel: "Text of a game" });
  const shelf = h("ul", { className: "list", ariaLabel: "Earlier work" });
  /** @param {Head} head */
  const entry = ({ id, kind, title, updated }) => {
    const resume = async () => {
      shown.close();
      await modes[kind].restore(id);
      await enter(kind);
    };
    const remove = button(
      `Delete ${title}`,
      () => {
        const confirm = () => {
          discard(id);
          list();
        };
        toast(`Delete "${title}" for good?`, { action: button("Delete", confirm) });
      },
      { icon: "remove", kind: "bare" },
    );
    const when = new Date(updated).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    return h(
      "li",
      {},
      h("button", { className: "entry", onclick: resume }, h("span", {}, title), h("small", {}, when)),
      remove,
    );
  };
  const list = () => fill(shelf, ...heads().map(entry));
  list();
  const shown = dialog("Open", [
    h(
      "p",
      "faint",
      "SGF, RenLib, .psq, .rec, .sav, PGN, RIF XML or a list of moves. You can also drop or paste it onto the page.",
    ),
    text,
    h("div", "fields", field("Rule", rule), field("Board", size)),
    h(
      "div",
      "options",
      button("Choose a file", () => chooseFile(overrides), { icon: "open", kind: "primary" }),
      button("Open the text", () => openText(text.value, overrides())),
    ),
    shelf.childElementCount > 0 && h("h3", {}, "Earlier work"),
    shelf,
  ]);
}

/** @param {Event} event */
export const isTyping = ({ target }) => target instanceof Element && target.matches("textarea, input[type=text]");

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (!file && (isTyping(event) || !text?.trim())) return;
  event.preventDefault();
  if (file) openFile(file);
  else if (text) openText(text);
}

addEventListener("choose-file", () => chooseFile());
addEventListener("hashchange", openAddress);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
