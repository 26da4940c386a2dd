"use strict";

const CELL = 30;
const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const SHAPES = {
  critical: "m0-8 7.2 12.5h-14.4z",
  dead: "m-5-5 10 10m0-10-10 10",
  unknown: "m-5 0h10",
  defense: "m-6.5-6.5h13v13h-13z",
  star: "m0-13 3.6 8.4 9.1 0.8-6.9 6 2 8.9-7.8-4.7-7.8 4.7 2-8.9-6.9-6 9.1-0.8z",
};
const KO_NOTES = { good_ko: "wins the ko unless the opponent has a threat", bad_ko: "needs a ko threat" };

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("data").textContent);
const last = game.positions.length - 1;
const missNumbers = game.positions.flatMap((position, number) => (position.misses ? [number] : []));
const picture = byId("board").firstElementChild;
const layer = picture.appendChild(document.createElementNS(picture.namespaceURI, "g"));
let current = 0;
let pinned = null; // the string that was clicked, whose marks alone stand out

// Text goes through append(), which never reads it as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function draw(tag, className, vertex, attributes) {
  const node = document.createElementNS(picture.namespaceURI, tag);
  const x = COLUMNS.indexOf(vertex[0]) * CELL;
  const y = (game.height - Number(vertex.slice(1))) * CELL;
  const all = { class: className, transform: `translate(${x} ${y})`, "data-vertex": vertex, ...attributes };
  for (const [name, value] of Object.entries(all)) node.setAttribute(name, value);
  layer.append(node);
}

const drawShape = (shape, className, vertex) => draw("path", className, vertex, { d: `M0 0${SHAPES[shape]}` });
const isPoint = (move) => Boolean(move) && move !== "pass";
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function stonesAt(number) {
  const stones = new Map();
  for (const { removed = [], added = [] } of game.positions.slice(0, number + 1)) {
    for (const vertex of removed) stones.delete(vertex);
    for (const [vertex, color] of added) stones.set(vertex, color);
  }
  return stones;
}

function stringsAt(number) {
  const strings = (game.positions[number].strings ?? []).map((index) => game.strings[index]);
  return strings.sort((one, other) => one.verdict.localeCompare(other.verdict) || other.stones.length - one.stones.length);
}

function drawBoard(chosen = pinned) {
  const position = game.positions[current];
  const stones = stonesAt(current);
  const strings = stringsAt(current);
  const faint = (string) => (chosen && chosen !== string ? " aside" : "");
  // A dead string's capture can wait, so it is shown only on request.
  const urgent = chosen ? [chosen] : strings.filter((string) => string.verdict !== "dead");
  const saving = new Set(urgent.map((string) => string.defense[0]).filter(isPoint));
  layer.replaceChildren();
  for (const vertex of stones.keys()) draw("circle", "shade", vertex, { r: 14.4, cx: 1, cy: 1.6 });
  for (const [vertex, color] of stones) draw("circle", color, vertex, { r: 14.2 });
  for (const string of strings) {
    for (const vertex of string.stones) drawShape(string.verdict, string.verdict + faint(string), vertex);
  }
  for (const vertex of saving) drawShape("defense", "defense", vertex);
  for (const vertex of new Set(urgent.map((string) => string.attack[0]).filter(isPoint))) {
    draw("circle", "attack", vertex, { r: saving.has(vertex) ? 4.2 : 6.5 });
  }
  for (const miss of position.misses ?? []) {
    for (const vertex of miss.stones) draw("circle", "miss", vertex, { r: 14 });
    drawShape("star", "miss move", miss.move);
  }
  if (isPoint(position.move)) draw("circle", "latest", position.move, { r: 13.5 });
}

function stringName({ color, stones }) {
  const size = element("small", "", stones.length > 1 ? ` ×${stones.length}` : "");
  const stone = element("i", `stone ${color}`);
  stone.title = color;
  return element("span", "", stone, stones[0], size);
}

function answer(kind, [move, outcome]) {
  if (!move) return element("small", "", outcome === "unknown" ? "?" : "");
  const cell = element("span", "", element("i", `key ${kind}`), move, element("small", "", KO_NOTES[outcome] ? " ko" : ""));
  cell.title = `${move} ${kind === "attack" ? "captures" : "saves"} it${KO_NOTES[outcome] ? `: ${KO_NOTES[outcome]}` : ""}`;
  return cell;
}

function stringRow(string) {
  const verdict = element("span", `verdict ${string.verdict}`, string.verdict);
  const moves = [answer("attack", string.attack), answer("defense", string.defense)];
  const button = element("button", "", verdict, stringName(string), ...moves);
  button.setAttribute("aria-pressed", false);
  button.onmouseenter = () => drawBoard(string);
  button.onmouseleave = () => drawBoard();
  button.onclick = () => {
    pinned = pinned === string ? null : string;
    for (const other of byId("strings").querySelectorAll("button")) {
      other.setAttribute("aria-pressed", other === button && pinned !== null);
    }
    drawBoard();
  };
  return element("li", "", button);
}

function missRow(number, miss) {
  const what = element("span", "", `${capital(game.positions[number].color)} could ${miss.kind} `, stringName(miss));
  const button = element("button", "", element("b", "", String(number)), what, element("small", "", `at ${miss.move}`));
  button.dataset.number = number;
  button.onclick = () => {
    show(number);
    byId("stage").scrollIntoView({ block: "nearest" });
  };
  return element("li", "", button);
}

function fill(id, rows, otherwise) {
  byId(id).replaceChildren(...(rows.length ? rows : [element("li", "none", otherwise)]));
}

const nextMiss = () => missNumbers.find((number) => number > current) ?? current;
const previousMiss = () => missNumbers.findLast((number) => number < current) ?? current;

function show(number) {
  current = Math.max(0, Math.min(number, last));
  pinned = null;
  const { color, move, captured, misses = [], comment = "" } = game.positions[current];
  const played = isPoint(move) ? `plays ${move}${captured ? ` and takes ${counted(captured, "stone")}` : ""}` : "passes";
  byId("heading").replaceChildren(`Move ${current} `, element("small", "", `of ${last}`));
  byId("played").textContent = color ? `${capital(color)} ${played}.` : "The first position.";
  byId("missed").replaceChildren(
    ...misses.map((miss) => element("p", "", `★ ${miss.move} would ${miss.kind} `, stringName(miss))),
  );
  byId("comment").textContent = comment;
  byId("slider").value = current;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = current === last;
  byId("previous-miss").disabled = previousMiss() === current;
  byId("next-miss").disabled = nextMiss() === current;
  fill("strings", stringsAt(current).map(stringRow), "No string can be captured.");
  for (const button of byId("misses").querySelectorAll("button")) {
    const here = Number(button.dataset.number) === current;
    button.setAttribute("aria-current", here);
    if (here) byId("misses").scrollTop = button.offsetTop - byId("misses").clientHeight / 2;
  }
  drawBoard();
}

const steps = {
  first: () => 0,
  back: () => current - 1,
  forward: () => current + 1,
  last: () => last,
  "previous-miss": previousMiss,
  "next-miss": nextMiss,
};
const keys = {
  home: steps.first,
  arrowleft: steps.back,
  arrowright: steps.forward,
  end: steps.last,
  pageup: () => current - 10,
  pagedown: () => current + 10,
  p: previousMiss,
  n: nextMiss,
};
for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => show(step());
document.onkeydown = (event) => {
  const step = keys[event.key.toLowerCase()];
  if (step && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    show(step());
  }
};
byId("slider").max = last;
byId("slider").oninput = (event) => show(Number(event.target.value));
for (const number of missNumbers) {
  byId("ticks").appendChild(element("i", "")).style.left = `${(100 * number) / last}%`;
}
fill(
  "misses",
  missNumbers.flatMap((number) => game.positions[number].misses.map((miss) => missRow(number, miss))),
  "No capture or rescue was missed.",
);
window.onhashchange = () => show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : game.start);
window.onhashchange();
