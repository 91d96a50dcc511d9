"use strict";
// Text from a game file reaches the page only through textContent, so it is never read as markup.

const games = [...document.querySelectorAll("script.game")].map((data) => JSON.parse(data.textContent));
const notation = JSON.parse(document.querySelector("script.notation").textContent);
const PLOT = { left: 42, top: 12, width: 544, height: 136 };
const STONE_RADIUS = 0.46;
const SUFFIXES = { inaccuracy: "?!", mistake: "?", blunder: "??" };
let game;
let shown = 0; // The number of moves on the board.

const byId = (id) => document.getElementById(id);
// In the data, "black" is always the first player. The notation says what each player is called and drawn as.
const sideName = (colour) => notation[colour];
const ink = (colour) => sideName(colour).toLowerCase();
const column = (x) => notation.columns[x];
const label = (point) => (point ? column(point[0]) + (point[1] + 1) : "pass");
const percent = (rate) => `${Math.min(99, Math.max(1, Math.round(Math.round(1000 * rate) / 10)))}%`;
const standing = (at) => (at.forced ? `${sideName(at.forced)} wins by force` : `${notation.black} ${percent(at.win_rate)}`);
const pairing = (game) => `${game.black ?? notation.black} – ${game.white ?? notation.white}`;
const isLosing = (move) => move.number === game.losing_move;
const tone = (move) => (isLosing(move) ? "blunder" : move.judgement ?? (move.missed_win ? "inaccuracy" : ""));
const nextFault = () => game.moves.find((move) => move.number > shown && tone(move));

function draw(svg, tag, attributes, text = "") {
  const shape = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  svg.append(shape);
}

function stonesAfter(count) {
  const stones = new Map();
  for (const colour of ["black", "white"]) {
    for (const point of game.start[colour]) stones.set(label(point), { point, colour, number: "" });
  }
  for (const { point, colour, number, removed, flipped } of game.moves.slice(0, count)) {
    if (point) stones.set(label(point), { point, colour, number });
    for (const stone of removed) stones.delete(label(stone));
    for (const stone of flipped) stones.get(label(stone)).colour = colour;
  }
  return stones.values();
}

function drawBoard(move) {
  const [svg, right, bottom] = [byId("board"), game.width - 1, game.height - 1];
  const disc = ([x, y], kind) => draw(svg, "circle", { cx: x, cy: bottom - y, r: STONE_RADIUS, class: kind });
  const write = ([x, y], text, kind = "") => draw(svg, "text", { x, y: bottom - y, class: kind }, text);
  svg.replaceChildren();
  svg.setAttribute("viewBox", `-1.3 -0.8 ${right + 2.1} ${bottom + 2.1}`);
  for (let x = 0; x <= right; x++) {
    draw(svg, "line", { x1: x, x2: x, y1: 0, y2: bottom });
    write([x, -0.85], column(x));
  }
  for (let y = 0; y <= bottom; y++) {
    draw(svg, "line", { x1: 0, x2: right, y1: y, y2: y });
    write([-0.85, y], y + 1);
  }
  for (const { point, colour, number } of stonesAfter(shown)) {
    disc(point, ink(colour));
    write(point, number, ink(colour));
  }
  if (!move) return;
  for (const point of move.removed) {
    disc(point, `removed ${ink(move.colour === "black" ? "white" : "black")}`);
    write(point, "×", "cross");
  }
  for (const point of move.flipped) disc(point, "ring flipped");
  if (shown === game.moves.length) for (const point of game.winning_row ?? []) disc(point, "ring winning");
  if (move.better) disc(move.better.line[0], "ring better");
  if (move.point) disc(move.point, "ring played");
}

function drawChart() {
  const [svg, count] = [byId("chart"), Math.max(1, game.moves.length)];
  const x = (number) => PLOT.left + (PLOT.width * number) / count;
  const y = (rate) => PLOT.top + PLOT.height * (1 - rate);
  const curve = [game.start, ...game.moves].map((at, number) => `${x(number)},${y(at.win_rate)}`);
  svg.replaceChildren();
  draw(svg, "rect", { x: x(0), y: y(1), width: PLOT.width, height: PLOT.height, class: ink("white") });
  draw(svg, "polygon", { points: [`${x(0)},${y(0)}`, ...curve, `${x(game.moves.length)},${y(0)}`].join(" "), class: ink("black") });
  draw(svg, "line", { x1: x(0), x2: x(count), y1: y(0.5), y2: y(0.5), class: "level" });
  for (const rate of [0, 0.5, 1]) draw(svg, "text", { x: PLOT.left / 2, y: y(rate) }, `${100 * rate}%`);
  const tick = 5 * Math.ceil(count / 60);
  for (let number = 0; number <= count; number += tick) draw(svg, "text", { x: x(number), y: y(0) + 12 }, number);
  draw(svg, "line", { x1: x(shown), x2: x(shown), y1: y(0), y2: y(1), class: "cursor" });
  for (const move of game.moves.filter(tone)) {
    draw(svg, "circle", { cx: x(move.number), cy: y(move.win_rate), r: isLosing(move) ? 7 : 4.5, class: tone(move) });
  }
}

function pairsTaken() {
  const pairs = { black: 0, white: 0 };
  for (const move of game.moves.slice(0, shown)) pairs[move.colour] += (move.removed.length + move.flipped.length) / 2;
  if (pairs.black + pairs.white === 0) return "";
  return `Pairs taken: ${notation.black} ${pairs.black}, ${notation.white} ${pairs.white}`;
}

function writeNote(move) {
  const at = move ?? game.start;
  const heading = move ? `${move.number}. ${sideName(move.colour)} ${label(move.point)}` : "Start";
  const faults = move ? [move.judgement, move.missed_win && "misses a forced win", isLosing(move) && "the losing move"] : [];
  const better = move?.better;
  const how = better?.kind ? `, ${better.kind === "threats" ? "by threats" : better.kind.toUpperCase()}` : "";
  byId("note").className = move ? tone(move) : "";
  byId("standing").textContent = `${heading} · ${standing(at)}`;
  byId("pairs").textContent = pairsTaken();
  byId("faults").textContent = faults.filter(Boolean).join(", ");
  byId("advice").textContent = better ? `Better (${standing(better)}${how}): ${better.line.map(label).join(" ")}` : "";
  byId("comment").textContent = at.comment ?? "";
}

function showMove(count) {
  shown = Math.min(game.moves.length, Math.max(0, count));
  const [move, list] = [game.moves[shown - 1], byId("moves")];
  drawBoard(move);
  drawChart();
  writeNote(move);
  [...list.children].forEach((button, index) => button.setAttribute("aria-current", index + 1 === shown));
  list.scrollTop = (list.children[shown - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  byId("first").disabled = byId("back").disabled = shown === 0;
  byId("last").disabled = byId("forward").disabled = shown === game.moves.length;
  byId("fault").disabled = !nextFault();
}

function moveButton(move) {
  const [button, played, rate] = ["button", "span", "span"].map((tag) => document.createElement(tag));
  played.textContent = `${move.number}. ${label(move.point)}${SUFFIXES[tone(move)] ?? ""}`;
  rate.textContent = move.forced ? `${sideName(move.forced)[0]} wins` : percent(move.win_rate);
  button.append(played, rate);
  button.className = tone(move);
  button.onclick = () => showMove(move.number);
  return button;
}

function showGame(index) {
  game = games[index];
  const ending = game.result && (game.result === "draw" ? "Draw" : `${sideName(game.result)} wins`);
  const details = [
    `${game.rule}${game.rule_assumed ? " (assumed)" : ""} ${game.width}×${game.height}`,
    game.event,
    game.date,
    ending && (game.reason ? `${ending} (${game.reason})` : ending),
    game.losing_move && `lost at move ${game.losing_move}`,
    game.moves_left_out && `stopped after move ${game.moves.length} of ${game.moves.length + game.moves_left_out}`,
  ];
  document.title = byId("players").textContent = pairing(game);
  byId("details").textContent = details.filter(Boolean).join(" · ");
  byId("moves").replaceChildren(...game.moves.map(moveButton));
  showMove(game.losing_move ?? game.moves.length);
}

const STEPS = {
  first: { key: "Home", target: () => 0 },
  back: { key: "ArrowLeft", target: () => shown - 1 },
  forward: { key: "ArrowRight", target: () => shown + 1 },
  last: { key: "End", target: () => game.moves.length },
  fault: { key: "m", target: () => nextFault()?.number ?? shown },
};
for (const [id, step] of Object.entries(STEPS)) byId(id).onclick = () => showMove(step.target());
document.onkeydown = (event) => {
  const step = Object.values(STEPS).find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  showMove(step.target());
};
byId("chart").onclick = ({ clientX, clientY }) => {
  const { x } = new DOMPoint(clientX, clientY).matrixTransform(byId("chart").getScreenCTM().inverse());
  showMove(Math.round(((x - PLOT.left) / PLOT.width) * game.moves.length));
};
for (const listed of games) byId("games").add(new Option(`${pairing(listed)} (${listed.file}, game ${listed.game})`));
byId("subject").textContent = notation.black;
byId("games").hidden = games.length < 2;
byId("games").onchange = (event) => showGame(event.target.selectedIndex);
if (games.length > 0) showGame(0);
