// Keeps the site for use offline: the page at once, and each rule's weights when they are first fetched.
// scripts/site.sh puts SITE before this. A new version takes over once the old one's tabs are closed.

/** @type {{ VERSION: string, FILES: string[] }} */
const { VERSION, FILES } = Reflect.get(globalThis, "SITE");
/** @typedef {Event & { request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void }} WorkerEvent */
/** @type {{ registration: { scope: string }, clients: { claim(): Promise<void> }, addEventListener(type: string, listener: (event: WorkerEvent) => void): void }} */
const worker = /** @type {never} */ (globalThis);

// Other sites may share the origin, as they do on GitHub Pages.
const PREFIX = `filotto ${worker.registration.scope} `;
const opened = () => caches.open(PREFIX + VERSION);
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function install() {
  // The rules that could be played offline still can be after an update.
  const kept = await Promise.all((await ownCaches()).map(async (name) => (await caches.open(name)).keys()));
  const weights = new Set(
    kept
      .flat()
      .map(({ url }) => url)
      .filter((url) => url.endsWith(".bin")),
  );
  await (await opened()).addAll([...FILES, ...weights].map((url) => new Request(url, { cache: "no-cache" })));
}

async function activate() {
  for (const name of await ownCaches()) if (name !== PREFIX + VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const cache = await opened();
  const page = request.url.split(/[?#]/)[0] === worker.registration.scope;
  const kept = await cache.match(page ? "index.html" : request, { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok && request.url.endsWith(".bin")) await cache.put(request, response.clone());
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
