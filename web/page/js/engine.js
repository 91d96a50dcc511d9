// Calls to the engine, whichever back end runs it.

/** @import { Calls, Jobs } from "./types.js" */

import { byId } from "./dom.js";
import { settings } from "./settings.js";
import { connect } from "./transport.js";

/** The engine has said why it will not do something. Any other error is a fault of the page. */
export class Refusal extends Error {}

const HOST_CALLS = ["file", "book", "add_to_book"];

/** @type {Map<number, { text: string, resolve(result: unknown): void, reject(error: Error): void, hear?(news: unknown): void }>} */
const waiting = new Map();
let lastId = 0;
let jobId = 0;

const transport = connect({
  receive({ id, result, news, error }) {
    const call = waiting.get(id);
    if (news !== undefined) return call?.hear?.(news);
    waiting.delete(id);
    if (error === undefined) call?.resolve(result);
    else call?.reject(new Refusal(error));
  },
  unanswered: () => [...waiting.values()].map((call) => call.text),
  connected(isConnected) {
    byId("offline").hidden = isConnected;
  },
});

export const isNative = transport.isNative;

/** @param {object} body */
const message = (body) => JSON.stringify({ id: ++lastId, notation: settings.notation, ...body });

/**
 * Asks something that is answered at once, even while a job runs.
 * @template {keyof Calls} T
 * @param {T} name
 * @param {Calls[T][0]} args
 * @returns {Promise<Calls[T][1]>}
 */
export function ask(name, args) {
  return new Promise((resolve, reject) => {
    const text = message({ [HOST_CALLS.includes(name) ? "host" : "ask"]: { [name]: args } });
    waiting.set(lastId, { text, resolve, reject });
    transport.send(lastId, text);
  });
}

export const catalogue = await ask("catalogue", {});

/** @param {string} name */
export const ruleNamed = (name) => catalogue.rules.find((rule) => rule.name === name) ?? catalogue.rules[0];

/**
 * Gives the engine a job in place of the last one. The result is null if the job is cancelled or replaced.
 * @template {keyof Jobs} T
 * @param {T} name
 * @param {Jobs[T][0]} args
 * @param {(news: Jobs[T][2]) => void} [hear]
 * @returns {Promise<Jobs[T][1] | null>}
 */
export function run(name, args, hear) {
  cancel();
  const subject = "position" in args ? args.position : "record" in args ? args.record : null;
  const weights = (subject ? [ruleNamed(subject.rule)] : catalogue.rules).map((rule) => rule.weights);
  return new Promise((resolve, reject) => {
    const text = message({ job: { [name]: args } });
    jobId = lastId;
    waiting.set(jobId, { text, resolve, reject, hear });
    transport.start(jobId, text, weights);
  });
}

/** @param {string} rule One that is about to be played. */
export const prepare = (rule) => transport.keep?.(ruleNamed(rule).weights);

/** Makes the job answer with what it has. */
export function hurry() {
  if (waiting.has(jobId)) transport.stop();
}

export function cancel() {
  hurry();
  waiting.get(jobId)?.resolve(null);
  waiting.delete(jobId);
}

export const seed = () => Math.floor(Math.random() * 2 ** 48);

// A page that the browser keeps for its Back button must not go on searching.
addEventListener("pagehide", hurry);
