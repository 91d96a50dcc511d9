// Where the player's work is kept: in the browser, as soon as it changes, and never over another tab's.
// Each piece has a small head in localStorage, which can be read without waiting, and a body in IndexedDB.

import { causeOf, toast } from "./dom.js";
import { recall } from "./settings.js";

const HEADS = "filotto.work.1.";
const BODIES = "bodies";
/** Large work is stored after this long a pause in the editing. */
const PAUSE_MS = 700;

/**
 * @typedef {object} Head
 * @property {string} id
 * @property {string} kind The mode that it belongs to.
 * @property {string} title
 * @property {number} updated
 * @property {string} revision
 * @property {boolean} [isBlank] Whether it holds only the choice of a game, and is not worth keeping.
 * @property {unknown} [place] Where the player was in it.
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {unknown} error */
const warn = (error) =>
  toast(`The browser cannot keep your work, so save it as a file: ${causeOf(error)}`, { isError: true });

const opening = indexedDB.open("filotto", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore(BODIES);
const database = await outcome(opening).catch(warn);

const uniqueName = () => Date.now().toString(36) + Math.random().toString(36).slice(2);

/** @returns {Head[]} Everything kept, newest first. */
export function heads() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(HEADS));
  return keys
    .flatMap((key) => recall(key) ?? [])
    .filter((head) => !head.isBlank)
    .sort((a, b) => b.updated - a.updated);
}

/** @param {string} id */
export const bodyOf = async (id) => database && outcome(database.transaction(BODIES).objectStore(BODIES).get(id));

/** @param {string} id */
export function discard(id) {
  localStorage.removeItem(HEADS + id);
  database?.transaction(BODIES, "readwrite").objectStore(BODIES).delete(id);
}

/**
 * The piece of work that one mode has open in this tab.
 * @template T
 */
export class Slot {
  /** @type {Head | null} */
  #head = null;
  /** @type {(() => { title: string, body: T, isBlank?: boolean }) | null} */
  #unsaved = null;
  /** @type {unknown} */
  #place;
  #timer = 0;

  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
    this.key = `filotto.open.${kind}`;
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /**
   * Opens a piece: by default this tab's last, or else that of any tab.
   * @param {string} [id]
   * @returns {Promise<{ body: T, place: unknown } | null>}
   */
  async load(id = recall(this.key, sessionStorage) ?? recall(this.key)) {
    this.flush();
    /** @type {Head | null} */
    const head = recall(HEADS + id);
    const body = head && (await bodyOf(id));
    if (!body) return null;
    [this.#head, this.#place] = [head, head.place];
    this.#remember(id);
    return { body, place: head.place };
  }

  /** Begins another piece. The last stays on the shelf. */
  begin() {
    this.flush();
    if (this.#head && recall(HEADS + this.#head.id)?.isBlank) discard(this.#head.id);
    [this.#head, this.#place] = [null, undefined];
    this.#remember("");
  }

  /** @param {() => { title: string, body: T, isBlank?: boolean }} describe */
  save(describe, isLarge = false) {
    this.#unsaved = describe;
    clearTimeout(this.#timer);
    if (isLarge && this.#head) this.#timer = window.setTimeout(() => this.flush(), PAUSE_MS);
    else this.flush();
  }

  /** @param {unknown} place */
  mark(place) {
    this.#place = place;
    const head = this.#head && recall(HEADS + this.#head.id);
    if (head && head.revision === this.#head?.revision)
      localStorage.setItem(HEADS + head.id, JSON.stringify({ ...head, place }));
  }

  flush() {
    if (!this.#unsaved || !database) return;
    const { title, body, isBlank } = this.#unsaved();
    this.#unsaved = null;
    // If another tab has changed the piece, this tab goes on with a copy.
    const last = this.#head;
    const id = last && recall(HEADS + last.id)?.revision === last.revision ? last.id : uniqueName();
    this.#head = {
      id,
      kind: this.kind,
      title,
      isBlank,
      updated: Date.now(),
      revision: uniqueName(),
      place: this.#place,
    };
    try {
      const transaction = database.transaction(BODIES, "readwrite");
      transaction.onabort = () => warn(transaction.error);
      transaction.objectStore(BODIES).put(body, id);
      transaction.commit();
      localStorage.setItem(HEADS + id, JSON.stringify(this.#head));
      this.#remember(id);
    } catch (error) {
      warn(error);
    }
  }

  /** @param {string} id */
  #remember(id) {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(this.key, JSON.stringify(id));
  }
}
