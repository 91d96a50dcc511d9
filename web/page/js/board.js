// The drawing of a board. It knows no rules and imports nothing, so that a review's HTML file can hold it too.
// Its colours are attributes, so that the same drawing can be saved as a diagram.

/** @import { Colour, Notation, Point } from "./types.js" */

/** @typedef {{ point: Point, colour: Colour, number?: number }} Stone */
/** @typedef {keyof typeof TONES} Tone */

/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {Omit<Notation, "name">} notation
 * @property {Stone[]} stones
 * @property {Point | null} [last]
 * @property {Stone[]} [captured] Stones that the last move took off.
 * @property {Stone[]} [next] The moves that a tree goes on with.
 * @property {Point[]} [flipped]
 * @property {Point[]} [dead]
 * @property {Point[]} [shaded]
 * @property {Point[]} [forbidden]
 * @property {{ stones: Point[], tone: Tone }[]} [rows]
 * @property {[Point, string][]} [labels]
 * @property {{ point: Point, tone: Tone, text?: string }[]} [spots] Moves that are suggested.
 * @property {{ point: Point, tone: Tone }[]} [rings]
 */

const CELL = 100;
const MARGIN = 92;
const RADIUS = 47;
const INK = "#4a3417";
const WOOD = "#e6c283";
const TONES = {
  best: "#0d7a68",
  good: "#3d6fb6",
  poor: "#7d7466",
  foul: "#c62f2a",
  win: "#e8452c",
  flip: "#8a4fd0",
  book: "#7a4fb0",
};
const TEXT_ON = { black: "#f4f1ea", white: "#1d1c1a" };

/**
 * Adds a shape to a drawing.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {string | number} [text]
 */
export function shape(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = String(text);
  return parent.appendChild(element);
}

/** @param {Element} svg */
function definePaints(svg) {
  const defs = shape(svg, "defs");
  /** @type {(tag: string, attributes: Record<string, string | number>, stops: Record<string, string>) => void} */
  const gradient = (tag, attributes, stops) => {
    const paint = shape(defs, tag, attributes);
    for (const [offset, value] of Object.entries(stops)) {
      const [colour, opacity = 1] = value.split(" ");
      shape(paint, "stop", { offset, "stop-color": colour, "stop-opacity": opacity });
    }
  };
  const lit = { cx: 0.36, cy: 0.3, r: 0.75 };
  gradient("radialGradient", { id: "black", ...lit }, { "0%": "#62646a", "42%": "#27282c", "100%": "#0c0c0e" });
  gradient("radialGradient", { id: "white", ...lit }, { "0%": "#ffffff", "58%": "#f3f1ec", "100%": "#c9c5bb" });
  gradient("radialGradient", { id: "shadow" }, { "72%": "#2b1a05 0.5", "100%": "#2b1a05 0" });
  gradient(
    "linearGradient",
    { id: "sheen", x2: 1, y2: 1 },
    { "0%": "#fff3d6 0.36", "55%": "#e6c283 0", "100%": "#a86f22 0.2" },
  );
  /** @type {Record<string, string>} */
  const grain = {};
  for (let at = 0; at <= 100; at += 0.5) {
    grain[`${at}%`] = `#9a641e ${(0.03 * (1 + Math.sin(at * 3.1 + 4 * Math.sin(at * 0.43)))).toFixed(3)}`;
  }
  gradient("linearGradient", { id: "grain", x2: 1, y2: 0.015 }, grain);
}

export class Board {
  /** @type {Map<string, Element>} */
  #stones = new Map();
  #frame = "";
  #size = { width: 0, height: 0 };

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    svg.setAttribute("font-family", "Inter, system-ui, sans-serif");
    svg.setAttribute("text-anchor", "middle");
    definePaints(svg);
    const layer = () => shape(svg, "g");
    this.layers = { grid: layer(), under: layer(), stones: layer(), over: layer(), aim: layer() };
  }

  /** @param {Scene} scene */
  draw(scene) {
    const frame = [scene.width, scene.height, scene.notation.columns].join();
    if (frame !== this.#frame) this.#drawGrid(scene);
    this.#frame = frame;
    this.#drawStones(scene);
    this.#drawMarks(scene);
  }

  /**
   * Shows where a stone would go.
   * @param {Point | null} point
   * @param {{ ink?: string, hasSights?: boolean }} [style] The sights are lines that a finger cannot cover.
   */
  aim(point, { ink, hasSights } = {}) {
    const layer = this.layers.aim;
    layer.replaceChildren();
    if (!point) return;
    const { cx, cy } = this.#centre(point);
    if (hasSights) {
      const [right, bottom] = [this.#size.width, this.#size.height].map((count) => (count - 1) * CELL);
      const line = { stroke: TONES.best, "stroke-width": 8, fill: "none" };
      shape(layer, "path", { d: `M-45 ${cy}H${right + 45}M${cx} -45V${bottom + 45}`, opacity: 0.6, ...line });
      shape(layer, "circle", { cx, cy, r: RADIUS + 6, ...line });
    }
    if (ink) shape(layer, "circle", { cx, cy, r: RADIUS, fill: `url(#${ink})`, opacity: hasSights ? 0.8 : 0.5 });
  }

  /**
   * The point nearest to a place on the screen, if that is on the board.
   * @param {{ clientX: number, clientY: number }} place
   * @returns {Point | null}
   */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [right, top] = [this.#size.width - 1, this.#size.height - 1];
    if (Math.min(x, y, right * CELL - x, top * CELL - y) < -MARGIN) return null;
    /** @type {(length: number, most: number) => number} */
    const nearest = (length, most) => Math.min(most, Math.max(0, Math.round(length / CELL)));
    return [nearest(x, right), top - nearest(y, top)];
  }

  /** The distance between two lines, in the screen's pixels. */
  get spacing() {
    return CELL * (this.svg.getScreenCTM()?.a ?? 0);
  }

  /** @param {Point} point */
  #centre([x, y]) {
    return { cx: x * CELL, cy: (this.#size.height - 1 - y) * CELL };
  }

  /** @param {Scene} scene */
  #drawGrid({ width, height, notation }) {
    this.#size = { width, height };
    this.#stones.clear();
    for (const layer of Object.values(this.layers)) layer.replaceChildren();
    const { grid } = this.layers;
    const [right, bottom] = [(width - 1) * CELL, (height - 1) * CELL];
    const wood = { x: -MARGIN, y: -MARGIN, width: right + 2 * MARGIN, height: bottom + 2 * MARGIN };
    this.svg.setAttribute("viewBox", Object.values(wood).join(" "));
    this.svg.style.setProperty("--shape", String(wood.width / wood.height));
    shape(grid, "rect", { ...wood, fill: WOOD, class: "wood" });
    for (const paint of ["grain", "sheen"]) shape(grid, "rect", { ...wood, fill: `url(#${paint})` });
    const names = shape(grid, "g", { fill: INK, opacity: 0.78, "font-size": 27, "font-weight": 500, class: "names" });
    let lines = "";
    for (let x = 0; x < width; x++) {
      lines += `M${x * CELL} 0V${bottom}`;
      shape(names, "text", { x: x * CELL, y: bottom + 65, dy: "0.33em" }, notation.columns[x]);
    }
    for (let y = 0; y < height; y++) {
      lines += `M0 ${y * CELL}H${right}`;
      shape(names, "text", { x: -66, y: y * CELL, dy: "0.35em" }, height - y);
    }
    shape(grid, "path", { d: lines, stroke: INK, "stroke-width": 2.2, opacity: 0.7, class: "lines" });
    shape(grid, "rect", { width: right, height: bottom, fill: "none", stroke: INK, "stroke-width": 4, class: "edge" });
    /** @param {number} count */
    const stars = (count) =>
      count < 11 ? [] : count > 16 && count % 2 ? [3, (count - 1) / 2, count - 4] : [3, count - 4];
    const points = stars(width).flatMap((x) => stars(height).map((y) => [x, y]));
    if (width % 2 && height % 2) points.push([(width - 1) / 2, (height - 1) / 2]);
    for (const [x, y] of points) shape(grid, "circle", { cx: x * CELL, cy: y * CELL, r: 8, fill: INK });
  }

  /**
   * Stones that stay are left alone, so that only those that change are animated.
   * @param {Scene} scene
   */
  #drawStones({ stones, notation, last, flipped = [] }) {
    const before = this.#stones;
    this.#stones = new Map();
    for (const { point, colour } of stones) {
      const ink = notation[colour].toLowerCase();
      const key = `${point} ${ink}`;
      let stone = before.get(key);
      if (!stone) {
        const { cx, cy } = this.#centre(point);
        const change = flipped.some((it) => `${it}` === `${point}`)
          ? "flipped"
          : `${last}` === `${point}`
            ? "placed"
            : "";
        stone = shape(this.layers.stones, "g", { class: `stone ${ink} ${change}`, "data-at": `${point}` });
        shape(stone, "circle", { cx: cx + 3, cy: cy + 6, r: RADIUS + 5, fill: "url(#shadow)" });
        shape(stone, "circle", { cx, cy, r: RADIUS, fill: `url(#${ink})` });
      }
      before.delete(key);
      this.#stones.set(key, stone);
    }
    for (const gone of before.values()) gone.remove();
  }

  /** @param {Scene} scene */
  #drawMarks(scene) {
    const { under, over } = this.layers;
    under.replaceChildren();
    over.replaceChildren();
    /** @param {Colour} colour */
    const ink = (colour) => /** @type {Colour} */ (scene.notation[colour].toLowerCase());
    /** @type {(layer: Element, point: Point, attributes: Record<string, string | number>) => Element} */
    const disc = (layer, point, attributes) =>
      shape(layer, "circle", { ...this.#centre(point), r: RADIUS, "data-at": `${point}`, ...attributes });
    /** @type {(point: Point, text: string | number, fill: string, kind: string) => Element} */
    const write = (point, text, fill, kind) => {
      const { cx: x, cy: y } = this.#centre(point);
      const size = [48, 48, 42, 35][[...String(text)].length] ?? 28;
      return shape(
        over,
        "text",
        { x, y, dy: "0.36em", fill, "font-size": size, "font-weight": 600, class: kind },
        text,
      );
    };
    const squares = (scene.shaded ?? []).map((point) => this.#centre(point));
    const d = squares.map(({ cx, cy }) => `M${cx - 50} ${cy - 50}h100v100h-100z`).join("");
    if (d) shape(under, "path", { d, fill: INK, opacity: 0.2, class: "shade" });
    for (const point of scene.dead ?? []) disc(under, point, { fill: TONES.poor });
    for (const { point, colour } of scene.captured ?? []) {
      disc(under, point, { fill: `url(#${ink(colour)})`, "fill-opacity": 0.28, r: 34, class: "captured" });
      disc(under, point, { fill: "none", stroke: INK, "stroke-width": 3, "stroke-dasharray": "9 8.8", r: 34 });
    }
    for (const { point, colour } of scene.next ?? []) {
      disc(under, point, { fill: `url(#${ink(colour)})`, stroke: INK, "stroke-width": 2, r: 17, class: "next" });
    }
    for (const point of scene.forbidden ?? []) {
      const { cx, cy } = this.#centre(point);
      const cross = { d: `M${cx - 19} ${cy - 19}l38 38m0 -38l-38 38`, "stroke-width": 10, "stroke-linecap": "round" };
      shape(under, "path", { ...cross, stroke: TONES.foul, class: "forbidden", "data-at": `${point}` });
    }
    for (const { stones, tone } of scene.rows ?? []) {
      const centres = stones.map((point) => this.#centre(point)).map(({ cx, cy }) => `${cx},${cy}`);
      const line = { points: centres.join(" "), stroke: TONES[tone], "stroke-linecap": "round", fill: "none" };
      shape(under, "polyline", { ...line, "stroke-width": 112, opacity: 0.38, class: `row ${tone}` });
      for (const point of stones) disc(over, point, { fill: "none", stroke: TONES[tone], "stroke-width": 6 });
    }
    const rings = [...(scene.flipped ?? []).map((point) => ({ point, tone: "flip" })), ...(scene.rings ?? [])];
    for (const { point, tone } of rings) {
      disc(over, point, {
        fill: "none",
        stroke: TONES[/** @type {Tone} */ (tone)],
        "stroke-width": 8,
        class: `ring ${tone}`,
      });
    }
    const labels = new Map((scene.labels ?? []).map(([point, text]) => [`${point}`, { point, text }]));
    for (const { point, colour, number } of scene.stones) {
      const [isLast, text] = [`${scene.last}` === `${point}`, labels.get(`${point}`)?.text];
      labels.delete(`${point}`);
      if (text) write(point, text, TEXT_ON[ink(colour)], "label");
      else if (number)
        write(
          point,
          number,
          isLast ? (ink(colour) === "black" ? "#ff8d75" : TONES.foul) : TEXT_ON[ink(colour)],
          "number",
        );
      else if (isLast) disc(over, point, { r: 13, fill: TONES.win, class: "last" });
    }
    for (const { point, text } of labels.values()) {
      disc(under, point, { r: 36, fill: WOOD, class: "wood" });
      write(point, text, "#26190a", "label");
    }
    for (const { point, tone, text = "" } of scene.spots ?? []) {
      disc(over, point, {
        r: text ? 45 : 27,
        fill: TONES[tone],
        stroke: "#fff",
        "stroke-width": 4,
        class: `spot ${tone}`,
      });
      const written = text && write(point, text.replace("%", ""), "#fff", "rate");
      if (written && text.endsWith("%")) shape(written, "tspan", { "font-size": 23 }, "%");
    }
  }
}
