// The two back ends, as the tests start them. FILOTTO names the program, and FILOTTO_SITE the site's folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = process.env.FILOTTO ?? join(ROOT, "target/debug/filotto");
const SITE = process.env.FILOTTO_SITE ?? join(ROOT, "target/site");
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** @param {string[]} args Of `filotto gui`. */
export async function startProgram(...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const page = process.env.FILOTTO_PAGE ? ["--page", process.env.FILOTTO_PAGE] : [];
  const child = spawn(PROGRAM, ["gui", "--no-open", "--threads", "1", ...port, ...page, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exit.then(() => Promise.reject(new Error("filotto gui ended"))),
  ]);
  return { url: String(url), pid: child.pid, stop: () => child.kill() && exit };
}

/** @type {Map<string, Buffer>} */
const compressed = new Map();

/** Serves the site as GitHub Pages does: below a path, compressed, and with no headers of its own. */
export async function startSite() {
  /** @type {Map<string, number>} The compressed size of each file that was asked for. */
  const served = new Map();
  const server = createServer(async (request, response) => {
    const name = request.url?.replace(/^\/filotto\//, "") || "index.html";
    const body =
      compressed.get(name) ??
      (await readFile(join(SITE, name)).then(
        (bytes) => gzipSync(bytes),
        () => null,
      ));
    if (!body) return response.writeHead(404).end();
    compressed.set(name, body);
    served.set(name, body.length);
    response
      .writeHead(200, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
        "Content-Encoding": "gzip",
      })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${port}/filotto/`, served, stop };
}
