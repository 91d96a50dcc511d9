// Runs the wasm engine. A search never returns to the event loop, and shared memory would need special headers.
// So each job comes with a ticket: a blob's address, which the page revokes to stop it and the search keeps trying.

/** How often a search tries its ticket, which takes a millisecond or two. */
const POLL_MS = 50;

/**
 * @typedef {object} Exports What web/engine exports.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {() => boolean} take_weights
 * @property {() => void} take_message
 */

/** @type {WebAssembly.Module} */
let module;
/** @type {Exports | null} */
let engine = null;
const supplied = new Set();
let job = { ticket: "", nextPoll: 0, isStopped: false };

/** @param {string} ticket */
function isRevoked(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

const filotto = {
  milliseconds: () => performance.now(),
  wants_stop() {
    if (job.ticket && !job.isStopped && performance.now() >= job.nextPoll) {
      job.isStopped = isRevoked(job.ticket);
      job.nextPoll = performance.now() + POLL_MS;
    }
    return job.isStopped;
  },
  /** @type {(start: number, length: number) => void} */
  send(start, length) {
    if (engine) postMessage(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start >>> 0, length)));
  },
};

/**
 * @param {Exports} to
 * @param {Uint8Array} bytes
 */
function deliver(to, bytes) {
  const start = to.inbox(bytes.length) >>> 0;
  new Uint8Array(to.memory.buffer).set(bytes, start);
}

/** @param {{ text: string, weights?: string[], ticket?: string }} call */
async function answer({ text, weights = [], ticket = "" }) {
  engine ??= /** @type {Exports} */ ((await WebAssembly.instantiate(module, { filotto })).exports);
  for (const name of weights) {
    if (supplied.has(name)) continue;
    const response = await fetch(`../weights/${name}.bin`).catch(() => null);
    if (!response?.ok)
      throw new Error(`the engine's weights for ${name} could not be fetched: go online once to play it`);
    deliver(engine, new Uint8Array(await response.arrayBuffer()));
    if (!engine.take_weights()) throw new Error(`the engine's weights for ${name} are damaged`);
    supplied.add(name);
  }
  job = { ticket, nextPoll: 0, isStopped: false };
  deliver(engine, new TextEncoder().encode(text));
  engine.take_message();
}

let queue = Promise.resolve();
addEventListener("message", ({ data }) => {
  module ??= data.module;
  queue = queue
    .then(() => answer(data))
    .catch((error) => {
      // After a trap the engine's memory is in no known state.
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
        engine = null;
        supplied.clear();
      }
      postMessage(JSON.stringify({ id: data.id, error: error.message }));
    });
});
