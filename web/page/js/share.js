// Taking work away: as a game file, a diagram or a link.

/** @import { Position } from "./types.js" */

import { Board } from "./board.js";
import { fromBase64 } from "./bytes.js";
import { button, dialog, drawing, h, toast } from "./dom.js";
import { ask, catalogue } from "./engine.js";
import { currentMode, modes } from "./modes.js";
import { shownScene } from "./table.js";
import { recordOf } from "./tree.js";
import { counted, isMove, labels } from "./words.js";

const DIAGRAM_PIXELS = 1400;
/** Each format's name, its title and its extension. */
const FORMATS = [
  ["sgf", "SGF", "sgf"],
  ["lib", "RenLib", "lib"],
  ["psq", "Piskvork", "psq"],
  ["pente-org", "pente.org", "pgn"],
  ["moves", "Move list", "txt"],
];

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The board as it is shown, as an SVG file. */
function diagram() {
  const [svg, scene] = [drawing(""), shownScene()];
  if (scene) new Board(svg).draw(scene);
  const { width, height } = svg.viewBox.baseVal;
  svg.setAttribute("width", `${DIAGRAM_PIXELS}`);
  svg.setAttribute("height", `${Math.round((DIAGRAM_PIXELS * height) / width)}`);
  svg.removeAttribute("aria-hidden");
  svg.removeAttribute("style");
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

async function picture() {
  const image = h("img", { src: URL.createObjectURL(diagram()) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** @param {Position} position */
async function linkTo(position) {
  const { rule, size, setup, turns } = position;
  const page = location.origin + location.pathname;
  if (turns.every(isMove) && !setup?.black?.length && !setup?.white?.length && setup?.to_move !== "white") {
    const { columns } = catalogue.notations[0];
    const moves = turns.map((move) => (move ? columns[move[0]] + (move[1] + 1) : "+pass+")).join("");
    return `${page}#rule=${rule}&size=${size}&moves=${moves}`;
  }
  const { bytes } = await ask("save", { records: [recordOf(position)], format: "sgf" });
  return `${page}#${new URLSearchParams({ sgf: (await fromBase64(bytes).text()).replaceAll("\n", "") })}`;
}

/**
 * @param {string} text
 * @param {string} what
 */
async function copy(text, what) {
  await navigator.clipboard.writeText(text);
  toast(`The ${what} copied.`);
}

export async function showShare() {
  const work = modes[currentMode()].work();
  if (!work) return;
  const { records, position } = work;
  const name = work.name.replace(/\.\w+$/, "");
  /** @param {string[]} format */
  const saver = ([format, title, extension]) =>
    button(title, async () => {
      const { bytes, warnings } = await ask("save", { records, format });
      download(fromBase64(bytes), `${name}.${extension}`);
      if (warnings.length > 0) toast(`Saved, but ${warnings.join("; ")}.`);
    });
  const link = h("input", { type: "text", readOnly: true, value: await linkTo(position), ariaLabel: "Link" });
  link.onfocus = () => link.select();
  const moves = position.turns.every(isMove) && position.turns.length > 0 ? labels(position.turns) : null;
  dialog("Save and share", [
    h("h3", {}, "This position"),
    link,
    h(
      "div",
      "options",
      button("Copy the link", () => copy(link.value, "link is"), { kind: "primary" }),
      moves && button("Copy the moves", () => copy(moves, "moves are")),
    ),
    h("h3", {}, "A diagram"),
    h(
      "div",
      "options",
      button("SVG", () => download(diagram(), `${name}.svg`)),
      button("PNG", async () => download(await picture(), `${name}.png`)),
    ),
    h("h3", {}, records.length > 1 ? `A file of all ${counted(records.length, "game")}` : "A game file"),
    h("div", "options", ...FORMATS.map(saver)),
    h("p", "faint", "SGF keeps everything: variations, comments, labels and stones that were set up."),
  ]);
}
