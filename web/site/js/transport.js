// The way to the wasm engine. One worker searches, and another answers meanwhile. Both end with the tab.

/** @import { Listener, Transport } from "../../page/js/types.js" */

const module = await fetch("engine.wasm")
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile)
  .catch((error) => {
    document.getElementById("panel")?.append(`The engine could not be loaded: ${error.message}`);
    throw error;
  });

/** Only what is fetched once the service worker has the page is kept. */
const controlled = new Promise((resolve) => {
  if (navigator.serviceWorker?.controller) resolve(null);
  navigator.serviceWorker?.addEventListener("controllerchange", resolve);
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
});
const kept = new Set();

/** @param {string} name */
async function keep(name) {
  if (kept.has(name)) return;
  kept.add(name);
  await controlled;
  await fetch(`weights/${name}.bin`)
    .then((response) => response.blob())
    .catch(() => kept.delete(name));
}

/**
 * @param {Listener} listener
 * @returns {Transport}
 */
export function connect(listener) {
  const [referee, thinker] = ["referee", "thinker"].map((name) => {
    const worker = new Worker("js/worker.js", { type: "module", name });
    worker.onmessage = ({ data }) => listener.receive(JSON.parse(data));
    return worker;
  });
  let ticket = "";
  const stop = () => URL.revokeObjectURL(ticket);
  return {
    isNative: false,
    send: (id, text) => referee.postMessage({ module, id, text }),
    start(id, text, weights) {
      stop();
      ticket = URL.createObjectURL(new Blob());
      thinker.postMessage({ module, id, text, weights, ticket });
      weights.forEach(keep);
    },
    stop,
    keep,
  };
}
