// Reviewing a game: its chart, its mistakes, and what was better.

/** @import { GameRecord, Position, Review } from "./types.js" */

import { drawChart, faultOf, standingText } from "./chart.js";
import { announce, button, causeOf, drawing, fill, h, pause, toast } from "./dom.js";
import { ask, hurry, run } from "./engine.js";
import { currentMode, enter, modes } from "./modes.js";
import { playedRecord, playFrom } from "./play.js";
import { sceneOf, sceneOfLine } from "./scene.js";
import { Slot } from "./shelf.js";
import { openStudy, studiedRecord } from "./study.js";
import { pebble, show } from "./table.js";
import { mainLineOf, recordOf, titleOf } from "./tree.js";
import { counted, ending, game, label, labels, notation, side } from "./words.js";

const MOVE_MS = 250;
const PLAYBACK_MS = 450;

/** @typedef {{ record: GameRecord, review: Review | null }} Work */

/** @type {Slot<Work>} */
const slot = new Slot("review");
/** @type {Work} */
let work = { record: recordOf({ rule: "freestyle", size: "15x15", turns: [] }), review: null };
let line = mainLineOf(work.record);
/** The number of moves on the board. */
let shown = 0;
let epoch = 0;

const chart = drawing("chart", "The win rate after each move");
const [heading, content, sources] = [h("div", "heading"), h("div", "group review"), h("div", "options")];
const steps = {
  Home: button("Start", () => goTo(0), { icon: "first", key: "Home" }),
  ArrowLeft: button("Back", () => goTo(shown - 1), { icon: "back", key: "←" }),
  ArrowRight: button("Next", () => goTo(shown + 1), { icon: "next", key: "→" }),
  End: button("End", () => goTo(length()), { icon: "last", key: "End" }),
  m: button("Mistake", () => goTo((faults().find(({ number }) => number > shown) ?? faults()[0]).number), {
    icon: "flag",
    key: "M",
  }),
};
const panel = h(
  "section",
  { ariaLabel: "Review" },
  h("div", "scroll", heading, content, sources),
  h("div", "bar", ...Object.values(steps)),
);

const length = () => work.review?.moves.length ?? line.position.turns.length - line.given;
const faults = () => work.review?.moves.filter((move) => work.review && faultOf(work.review, move)) ?? [];
/** @type {(moves: number) => Position} */
const after = (moves) => ({ ...line.position, turns: line.position.turns.slice(0, line.given + moves) });

/** @param {GameRecord | null} record */
export function reviewGame(record) {
  if (!record || record.nodes.length < 2) return toast("That game has no moves yet.");
  slot.begin();
  [work, line, shown] = [{ record, review: null }, mainLineOf(record), 0];
  save();
  return enter("review");
}

addEventListener("review-game", async () => reviewGame(await playedRecord()));

function save() {
  const kept = work;
  slot.save(() => ({ title: `Review of ${titleOf(kept.record)}`, body: kept }));
}

async function refresh() {
  const { record } = work;
  const { result, reason } = record.info;
  const details = [
    titleOf(record) !== game(record.rule).title && game(record.rule).title,
    result ? ending(result, reason) : counted(length(), "move"),
  ]
    .filter(Boolean)
    .join(" · ");
  const hasGame = length() > 0;
  const study = () => {
    openStudy({ name: "", records: [structuredClone(record)] });
    enter("study");
  };
  fill(heading, h("div", {}, h("h2", {}, hasGame ? titleOf(record) : "Review"), hasGame && h("p", "faint", details)));
  fill(
    sources,
    button("Review my game", async () => reviewGame(await playedRecord())),
    button("Review the study", () => reviewGame(studiedRecord())),
    hasGame && button("Study this game", study),
  );
  if (!hasGame)
    fill(content, h("p", {}, "See where a game was won and lost. Play one, or open, drop or paste a game file."));
  await goTo(shown);
  if (hasGame && !work.review && currentMode() === "review") await examine();
}

async function examine() {
  const [mine, bar] = [work, h("progress", { ariaLabel: "Moves examined" })];
  fill(content, h("p", "status", "Examining the moves…"), bar, h("div", "options", button("Stop", hurry)));
  try {
    const review = await run("review", { record: mine.record, time_ms: MOVE_MS }, ({ done, total }) => {
      Object.assign(bar, { max: total, value: done });
      goTo(done);
    });
    if (!review || mine !== work) return;
    work.review = review;
    save();
    await goTo(review.losing_move ?? faults()[0]?.number ?? review.moves.length);
  } catch (refusal) {
    fill(content, h("p", "error", `There is no review: ${causeOf(refusal)}.`));
  }
}

/** @param {number} number */
async function goTo(number) {
  shown = Math.min(length(), Math.max(0, number));
  const mine = ++epoch;
  const view = await ask("view", after(shown));
  if (mine !== epoch || currentMode() !== "review") return;
  const { review } = work;
  const better = review?.moves[shown - 1]?.better?.line[0];
  show({ scene: { ...sceneOf(view), spots: better ? [{ point: better, tone: "best" }] : [] }, view });
  steps.Home.disabled = steps.ArrowLeft.disabled = shown === 0;
  steps.End.disabled = steps.ArrowRight.disabled = shown === length();
  steps.m.disabled = faults().length === 0;
  if (!review) return;
  slot.mark(shown);
  // The chart stays where it is, or a drag along it would end.
  if (chart.parentNode !== content) fill(content, chart, h("div", "group"));
  drawChart(chart, review, notation(), shown, (chosen) => chosen !== shown && goTo(chosen));
  const summary = review.moves_left_out
    ? `Stopped with ${counted(review.moves_left_out, "move")} left`
    : faults().length > 0
      ? "Mistakes"
      : "No mistakes found";
  const parts = [verdict(review, view.to_move), h("h3", {}, summary), mistakes(review)];
  fill(content.children[1], ...parts);
}

/**
 * @param {Review} review
 * @param {import("./types.js").Colour} toMove
 */
function verdict(review, toMove) {
  const move = review.moves[shown - 1];
  const [at, fault] = [move ?? review.start, faultOf(review, move)];
  const title = `${move ? `${move.number}. ${side(move.colour)} ${label(move.point)}` : "Start"} · ${standingText(at, notation())}`;
  announce(`${title}. ${fault?.text ?? ""}`);
  const retry = () => (move ? playFrom(after(shown - 1), move.colour) : playFrom(after(0), toMove));
  const better = move?.better;
  return h(
    "div",
    `verdict group ${fault?.tone ?? ""}`,
    h("p", "status", title, fault && h("strong", {}, ` · ${fault.text}`)),
    h(
      "div",
      "options",
      better && button("Show the better line", () => playOut(better.line)),
      button("Try again from here", retry),
    ),
    better && h("p", "faint", `Better (${standingText(better, notation())}): ${labels(better.line)}`),
    at.comment && h("p", "remark faint", at.comment),
  );
}

/** @param {Review} review */
function mistakes(review) {
  const entries = faults().map((move) => {
    const fault = faultOf(review, move);
    const properties = {
      className: `entry ${fault?.tone}`,
      ariaCurrent: move.number === shown ? "true" : null,
      onclick: () => goTo(move.number),
    };
    const name = h("span", {}, `${move.number}. ${label(move.point)}${fault?.sign}`);
    return h("li", {}, h("button", properties, pebble(move.colour), name, h("small", {}, fault?.text)));
  });
  return h("ul", { className: "list", ariaLabel: "Mistakes" }, ...entries);
}

/** @param {import("./types.js").Move[]} better */
async function playOut(better) {
  const mine = ++epoch;
  for (let count = 1; count <= better.length; count++) {
    const scene = await sceneOfLine(after(shown - 1), better.slice(0, count));
    if (mine !== epoch) return;
    show({ scene: { ...scene, last: better[count - 1] } });
    await pause(PLAYBACK_MS);
  }
}

addEventListener("resize", () => currentMode() === "review" && goTo(shown));

modes.review = {
  panel,
  refresh,
  leave: () => epoch++,
  async restore(id) {
    const kept = await slot.load(id);
    if (kept) [work, line, shown] = [kept.body, mainLineOf(kept.body.record), Number(kept.place ?? 0)];
  },
  keys: Object.fromEntries(Object.entries(steps).map(([key, step]) => [key, () => step.click()])),
  work: () => ({ name: "review", records: [work.record], position: after(shown) }),
};
