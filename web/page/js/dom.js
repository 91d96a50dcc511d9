// Making elements. Text is only ever added as text, so no name or comment can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l7 6-7 6",
  undo: "M9 5L4 10l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H11",
  hint: "M9.5 20h5M9 16.5c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  plus: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3.5M8 7l4-4 4 4M7 11H5v9h14v-9h-2",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  close: "M6 6l12 12M18 6L6 18",
  info: "M12 11v5.5M12 7.6v.1M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0",
  remove: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  promote: "M12 20V9M7 13l5-5 5 5M6 4h12",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  pass: "M5 12h14M14 7l5 5-5 5",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
};

/** @param {Child[]} children */
const nodes = (children) => children.flatMap((it) => (it instanceof Node ? [it] : it || it === 0 ? [text(it)] : []));
/** @param {string | number} content */
const text = (content) => document.createTextNode(String(content));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string | Partial<HTMLElementTagNameMap[T]>} [properties] A string is the class.
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's children, and keeps the keyboard's place among them.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const place = buttons().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  parent.replaceChildren(...nodes(children));
  if (place >= 0) (buttons()[place] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} className
 * @param {string} [label] Without one, a screen reader passes the drawing by.
 */
export function drawing(className, label) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", className);
  Object.assign(svg, label ? { role: "img", ariaLabel: label } : { ariaHidden: "true" });
  return svg;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = drawing("icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ icon?: keyof typeof ICONS, kind?: string, key?: string }} [options] The kind "bare" shows only the icon.
 */
export function button(label, action, { icon: name, kind = "", key } = {}) {
  const isBare = kind.includes("bare");
  const title = key ? `${label} (${key})` : isBare ? label : "";
  const element = h("button", { type: "button", className: kind, title, onclick: () => action() }, name && icon(name));
  if (isBare) element.ariaLabel = label;
  else element.append(h("span", {}, label));
  return element;
}

/**
 * @param {[string, string][]} options Each value with its text.
 * @param {string} value
 * @param {(value: string) => unknown} [changed]
 */
export function select(options, value, changed) {
  const element = h("select", { onchange: () => changed?.(element.value) });
  element.append(...options.map(([option, name]) => new Option(name, option, false, option === value)));
  return element;
}

let groups = 0;

/**
 * A row of choices, of which one holds.
 * @param {string} label
 * @param {[string, string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} changed
 */
export function choices(label, options, value, changed) {
  const name = `choices-${++groups}`;
  /** @param {[string, string]} option */
  const choice = ([option, title]) => {
    const input = h("input", { type: "radio", name, checked: option === value, onchange: () => changed(option) });
    return h("label", {}, input, h("span", {}, title));
  };
  return h("div", { className: "choices", role: "radiogroup", ariaLabel: label }, ...options.map(choice));
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} changed
 */
export function toggle(label, isOn, changed) {
  const input = h("input", { type: "checkbox", role: "switch", checked: isOn });
  input.onchange = () => changed(input.checked);
  return { input, element: h("label", "toggle", input, h("span", {}, label)) };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  if (control instanceof HTMLSelectElement) control.ariaLabel = label;
  return h(control instanceof HTMLDivElement ? "div" : "label", "field", h("span", {}, label), control);
}

/**
 * Shows a dialog, which leaves the document when it is closed.
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} [actions]
 */
export function dialog(title, body, actions) {
  const close = button("Close", () => element.close(), { icon: "close", kind: "bare" });
  const element = h(
    "dialog",
    { ariaLabel: title, onclose: () => element.remove() },
    h("header", {}, h("h2", {}, title), close),
    h("div", "body", ...body),
    actions && h("footer", {}, ...actions),
  );
  element.onpointerdown = (event) => event.target === element && element.close();
  document.body.append(element);
  element.showModal();
  return element;
}

/** @param {string} message What a screen reader is to say. */
export function announce(message) {
  const log = byId("announcements");
  log.append(h("p", {}, message));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

/**
 * A message that goes away by itself, or an error that stays for longer. It replaces the last one.
 * @param {string} message
 * @param {{ isError?: boolean, action?: HTMLButtonElement }} [options]
 */
export function toast(message, { isError = false, action } = {}) {
  const close = button("Dismiss", () => {}, { icon: "close", kind: "bare" });
  const element = h(
    "div",
    { className: "toast", role: isError ? "alert" : "status" },
    h("p", {}, message),
    action,
    close,
  );
  for (const control of element.querySelectorAll("button")) control.addEventListener("click", () => element.remove());
  document.querySelector(".toast")?.remove();
  // Nothing outside an open dialog can be seen or heard.
  (document.querySelector("dialog[open]") ?? byId("app")).append(element);
  setTimeout(() => element.remove(), (isError || action ? 8000 : 2500) + 40 * message.length);
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
