
// The page of a game. A moment, which is a mistake or a missed chance, has a tree of its own that starts at the
// position before its move. Each first move there has a `role`: better, played, works, fails or unknown. The last
// steps of a mistake's two lines have `groups` of their own.

const game = JSON.parse(byId("data").textContent);
const steps = linkSteps(game.steps);
const mainLine = steps.slice(0, game.moves + 1);
const goban = new Goban(onPoint);
const KO_NOTES = { good_ko: "wins the ko unless the opponent has a threat", bad_ko: "needs a ko threat" };
const FATES = { critical: "still unsettled", unknown: "undecided", seki: "in seki" };
const VERDICTS = ["critical", "dead", "seki", "unknown", "alive"];
const view = { step: null, layer: game.groups.at.length ? "groups" : "strings", zoomed: false, pinned: null, notice: "", reply: null, dragging: false };

steps.forEach((step, index) => Object.assign(step, { id: index <= game.moves ? `${index}` : `v${index}`, recorded: true }));
mainLine.forEach((step, number) => (step.number = number));

const isInGame = (step) => step.number !== undefined;
const isOrigin = (step) => isInGame(step) || step.moment?.root === step;
const branchOf = (step) => pathTo(step, isOrigin);
const numberOf = (step) => pathTo(step).findLast(isInGame).number;
const momentsAt = (number) => game.moments.filter((moment) => moment.number === number);
const variationsOf = (step) => step.children.filter((child) => child.recorded && (isInGame(step) ? !isInGame(child) : step.children[1]?.recorded));

function plantMoment(moment) {
  const twins = momentsAt(moment.number).indexOf(moment);
  const id = `m${moment.number}${twins ? `.${twins + 1}` : ""}`;
  const parent = mainLine[moment.number - 1];
  const { move, removed } = parent; // for the ko rule
  moment.root = { ...stepAfter(game, parent, opponent(moment.color), "pass"), move, removed, id, moment };
  for (const [index, [role, line]] of moment.lines.entries()) {
    let step = moment.root;
    for (const [color, move] of line) {
      step = childAt(step, move) ?? adopt(stepAfter(game, step, color, move), { moment, role: step.role ?? role, read: true });
    }
    step.groups ??= moment.ends?.[index];
  }
}

// The step after a move of the visitor's, made if it is new. Gives a string if the move is against the rules.
function tryMove(step, move) {
  const known = childAt(step, move);
  if (known) return known;
  const { moment } = step;
  const next = stepAfter(game, step, step.turn, move);
  if (next.fault) return next.fault;
  adopt(next, { moment, role: step.role ?? "unknown" });
  if (step === moment?.root && moment.threat) {
    const threat = stepAfter(game, next, next.turn, moment.threat);
    if (!threat.fault) adopt(threat, { moment, role: "unknown", isThreat: true });
  }
  return next;
}

function onPoint(vertex) {
  const { step } = view;
  if (stonesAt(step).has(vertex)) {
    const report = reportsAt(step).find(({ stones }) => stones.includes(vertex));
    view.pinned = report === view.pinned ? null : report;
    return showStatus();
  }
  const [coming] = isInGame(step) && !childAt(step, vertex)?.recorded ? momentsAt(step.number + 1) : [];
  const next = tryMove(coming?.root ?? step, vertex);
  if (typeof next === "string") {
    view.notice = next;
    return showStory();
  }
  go(next, isInGame(step) && !isInGame(next));
  if (next.color === next.moment?.color && next.children.length) view.reply = setTimeout(() => go(next.children[0]), REPLY_MS);
}

// ---- The board

function reportsAt(step) {
  if (step.groups) return view.layer === "groups" ? [...step.groups] : [];
  const number = step.moment?.root === step ? step.parent.number : step.number;
  return (game[view.layer]?.at[number] ?? []).map((index) => game[view.layer].table[index]);
}

function statusMarks(chosen) {
  const reports = chosen ? [chosen] : reportsAt(view.step);
  const urgent = chosen ? reports : reports.filter(({ verdict }) => verdict === "critical" && !view.step.moment);
  const kindOf = ({ verdict }) => (verdict === "alive" ? chosen && "stake" : verdict);
  return {
    stones: reports.filter(kindOf).flatMap((report) => report.stones.map((vertex) => [kindOf(report), vertex])),
    moves: ["defense", "attack"].flatMap((kind) => urgent.map((report) => [kind, report[kind]?.[0]])),
  };
}

// The stones at stake that have not been captured.
function standing(step) {
  const gone = new Set(branchOf(step).flatMap(({ removed }) => removed));
  return step.moment.stones.filter((vertex) => !gone.has(vertex));
}

function drawBoard(chosen = view.pinned) {
  const { step } = view;
  const { moment } = step;
  const stones = stonesAt(step);
  const branch = branchOf(step);
  const status = statusMarks(chosen);
  const fated = new Set(step.groups ? status.stones.map(([, vertex]) => vertex) : []);
  const stake = moment && !chosen ? standing(step).filter((vertex) => !fated.has(vertex)) : [];
  const numbered = new Set(numberMarks(branch).map(([, vertex]) => vertex));
  const others = status.stones.filter(([, vertex]) => !stake.includes(vertex) && !numbered.has(vertex));
  const signs = onePerPoint([
    ...(step === moment?.root ? [["better", moment.better], ["played", moment.move]] : []),
    ...recordMarks(step),
    ...numberMarks(branch),
    ...variationsOf(step).map((child, index) => ["variation", child.move, letter(index)]),
  ]);
  const marks = [
    ...stake.map((vertex) => ["stake", vertex]),
    ...others,
    ...status.moves.filter(([, vertex]) => !signs.some((sign) => sign[1] === vertex)),
    ...(stones.has(step.move) ? [["latest", step.move]] : []),
    ...signs,
  ];
  const fits = branch.slice(1).every(({ move }) => !isPoint(move) || inView(moment?.view ?? {}, colOf(move), rowOf(move)));
  goban.draw(game, moment && view.zoomed && fits ? moment.view : wholeView(game), stones, marks, step.turn);
}

// ---- The status of groups and strings

function answer(kind, [move, outcome] = []) {
  if (!isPoint(move)) return element("span", "");
  const cell = element("span", "", markIcon(kind), move, element("small", "", KO_NOTES[outcome] ? " ko" : ""));
  cell.title = `${move} ${kind === "attack" ? "kills" : "saves"} it${KO_NOTES[outcome] ? `: ${KO_NOTES[outcome]}` : ""}`;
  return cell;
}

function statusRow(report) {
  const { color, stones, verdict, proved } = report;
  const notes = [stones.length > 1 && counted(stones.length, "stone"), proved && "proved"].filter(Boolean).join(", ");
  const pin = () => {
    view.pinned = view.pinned === report ? null : report;
    showStatus();
  };
  const row = button(
    "",
    pin,
    element("span", `verdict ${verdict}`, MARKS[verdict]?.says ?? verdict),
    element("span", "", stoneIcon(color), `${stones[0]} `, element("small", "", notes)),
    answer("attack", report.attack),
    answer("defense", report.defense),
  );
  row.onpointerenter = (event) => event.pointerType === "mouse" && drawBoard(report);
  row.onpointerleave = () => drawBoard();
  return Object.assign(row, { report });
}

function fill(list, buttons, otherwise) {
  list.replaceChildren(...(buttons.length ? buttons.map((each) => element("li", "", each)) : [element("li", "none", otherwise)]));
}

function listStatus() {
  const rank = ({ verdict }) => VERDICTS.indexOf(verdict);
  const reports = reportsAt(view.step).sort((one, other) => rank(one) - rank(other) || other.stones.length - one.stones.length);
  const none = { groups: "The board is empty.", strings: "No string can be captured.", plain: "The status is hidden." };
  fill(byId("stake-list"), reports.map(statusRow), isOrigin(view.step) ? none[view.layer] : "The status is not read for this position.");
  for (const each of byId("layers").children) each.setAttribute("aria-pressed", each.id === view.layer);
  showStatus();
}

function showStatus() {
  const list = byId("stake-list");
  showCurrent(list, [...list.querySelectorAll("button")].find((row) => row.report === view.pinned));
  drawBoard();
}

// ---- The words

const letter = (index) => (index < 26 ? String.fromCharCode(97 + index) : `${index + 1}`);
const paragraph = (className, ...children) => element("p", className, ...children);
const cost = ({ points }) => (points === undefined ? "" : `≈ ${counted(Math.round(points), "point")}`);

function moveWords({ color, move, removed, parent }) {
  if (!move) return parent ? "A new position." : "The first position.";
  const before = stonesAt(parent);
  const taken = removed.filter((vertex) => before.get(vertex) === opponent(color)).length;
  return `${capital(color)} ${isPoint(move) ? `plays ${move}` : "passes"}${taken ? ` and takes ${counted(taken, "stone")}` : ""}.`;
}

// What has become of most of each side's stones at stake, at the end of a line.
function fateWords(step) {
  const before = stonesAt(step.moment.root);
  const left = standing(step);
  const fateOf = (vertex) => (left.includes(vertex) ? step.groups.find(({ stones }) => stones.includes(vertex)).verdict : "captured");
  const parts = [step.moment.color, opponent(step.moment.color)].flatMap((color) => {
    const fates = step.moment.stones.filter((vertex) => before.get(vertex) === color).map(fateOf);
    const share = (fate) => fates.filter((each) => each === fate).length;
    const [fate] = [...fates].sort((one, other) => share(other) - share(one));
    const which = share(fate) < fates.length ? `${share(fate)} of the` : "the";
    return fate ? [`${which} ${color} ${fates[1] ? "stones" : "stone"} ${share(fate) > 1 ? "are" : "is"} ${FATES[fate] ?? fate}`] : [];
  });
  return `Here ${parts.join(", and ")}.`;
}

// What is known of the line that the visitor is in.
function lineWords(step) {
  const { moment, role } = step;
  const [first, second] = branchOf(step);
  const enemy = capital(opponent(moment.color));
  if (!first) return paragraph("hint", `${capital(moment.color)} to play. Step through a line, or play your own try on the board.`);
  if (!step.read) {
    const unread = first.read ? "This leaves the line that goext read." : `goext has not read ${first.move}.`;
    return paragraph("hint", `${unread} ${second?.isThreat ? `${enemy} tries ${second.move}, as against the move played. ` : ""}Play on for both sides.`);
  }
  const reply = first.children[0]?.read && isPoint(first.children[0].move) ? ` ${enemy} has ${first.children[0].move}.` : "";
  const words = {
    better: `${first.move} is the better move.`,
    works: `${first.move} ${moment.weighed ? "looks about as good" : "works too"}.`,
    played: `${isPoint(first.move) ? `${first.move} was played` : "The move played was a pass"}.${reply}`,
    fails: `${first.move} ${moment.weighed ? "looks clearly worse" : "does not work"}.${reply}`,
    unknown: `${first.move} is unclear.${reply}`,
  };
  const ending = step.groups ? ` ${fateWords(step)}` : step.children.some((child) => child.read) ? "" : " The line ends here.";
  return paragraph(`outcome ${role}`, words[role], element("small", "", ending));
}

function momentStory(step) {
  const { moment } = step;
  const choice = (kind, name, move) => {
    const node = button(`choice ${kind}`, () => go(childAt(moment.root, move)), markIcon(kind), `${name} ${move}`);
    node.setAttribute("aria-pressed", step.role === kind);
    return node;
  };
  const line = step === moment.root ? [] : [lineButtons([...branchOf(step), ...restOf(step)], step, go)];
  const choices = element("div", "choices", choice("better", "Better:", moment.better), choice("played", "Played:", moment.move));
  const again = element("small", "", moment.repeats?.length ? ` Also missed at ${moment.repeats.join(", ")}.` : "");
  return [paragraph("sentence", moment.text, again), choices, lineWords(step), ...line];
}

function gameStory(step) {
  const callout = (moment) => button("callout", () => go(moment.root, true), `${moment.text} `, element("b", "", "See why"));
  const variations = variationsOf(step).map((child, index) =>
    button("", () => go(child, isInGame(step)), element("b", "order", letter(index)), child.move ?? "diagram"));
  return [
    paragraph("hint", moveWords(step)),
    ...momentsAt(step.number).map(callout),
    ...(variations.length ? [element("div", "moves variations", element("small", "", "Variations"), ...variations)] : []),
  ];
}

function showStory() {
  const { step, notice } = view;
  const { moment } = step;
  const number = numberOf(step);
  let heading = [`${step.recorded ? "Variation" : "Your try"} `, `after move ${number}`];
  if (isInGame(step)) heading = [`Move ${number} `, `of ${game.moves}`];
  if (moment) {
    const grounds = moment.proved === undefined ? "missed chance" : moment.proved ? "proved" : "judged";
    heading = [`Move ${moment.number} `, [cost(moment), grounds].filter(Boolean).join(" · ")];
  }
  byId("heading").replaceChildren(moment ? stoneIcon(moment.color) : "", heading[0], element("small", "", heading[1]));
  byId("story").replaceChildren(paragraph("outcome fails", notice), ...(moment ? momentStory(step) : gameStory(step)));
  byId("comment").textContent = step.comment ?? "";
  byId("now").scrollTop = 0;
}

// ---- Going from place to place

const here = () => view.step.moment?.number ?? numberOf(view.step);

function neighborMoment(direction) {
  const { moment } = view.step;
  if (moment) return game.moments[game.moments.indexOf(moment) + direction];
  return direction > 0 ? game.moments.find(({ number }) => number > here()) : game.moments.findLast(({ number }) => number <= here());
}

const atMove = (number) => mainLine[Math.max(0, Math.min(number, game.moves))];
const onward = (step) => (isInGame(step) ? mainLine[step.number + 1] : step.children[0]);

// Each button: the step that it leads to, and whether that is a jump.
const MOVES = {
  first: [(step) => (isInGame(step) ? mainLine[0] : branchOf(step)[0]?.parent), true],
  back: [(step) => step.parent],
  forward: [onward],
  last: [(step) => (isInGame(step) ? mainLine.at(-1) : restOf(step).at(-1)), true],
  leave: [() => atMove(here()), true],
  "previous-moment": [() => neighborMoment(-1)?.root, true],
  "next-moment": [() => neighborMoment(1)?.root, true],
};
const press = (id) => () => go(MOVES[id][0](view.step), MOVES[id][1]);

function show(step) {
  clearTimeout(view.reply);
  Object.assign(view, { step, pinned: null, notice: "" });
  for (const [id, [target]] of Object.entries(MOVES)) byId(id).disabled = (target(step) ?? step) === step;
  byId("slider").value = here();
  byId("track").hidden = !isInGame(step);
  byId("leave").hidden = isInGame(step);
  byId("zoom").hidden = !step.moment;
  byId("onward").hidden = !(step.moment && neighborMoment(1));
  document.body.classList.toggle("exploring", !isInGame(step));
  showCurrent(byId("moment-list"), (step.moment ?? momentsAt(step.number)[0])?.row);
  showStory();
  listStatus();
}

function placeOf(step) {
  const moves = pathTo(step, ({ id }) => id);
  return [(moves[0]?.parent ?? step).id, ...moves.map(({ move }) => move)].join("/");
}

function go(step, isJump = false) {
  if (!step || step === view.step) return;
  show(step);
  address.set(placeOf(step), isJump);
}

function openPlace(place) {
  const [id, ...moves] = place.split("/");
  const named = [...steps, ...game.moments.map(({ root }) => root)].find((step) => step.id === id);
  let step = named ?? (/^\d+$/.test(id) ? mainLine.at(-1) : game.start === null ? game.moments[0].root : mainLine[game.start]);
  for (const move of named ? moves : []) {
    const isMove = move === "pass" || (/^[A-Z][1-9]\d?$/.test(move) && inView(wholeView(game), colOf(move), rowOf(move)));
    const next = isMove ? tryMove(step, move) : "";
    if (typeof next === "string") break;
    step = next;
  }
  show(step);
}

function momentRow(moment) {
  const open = () => {
    go(moment.root, true);
    if (getComputedStyle(document.querySelector("aside")).overflowY === "visible") window.scrollTo(0, 0);
    else document.querySelector("aside").scrollTop = 0;
  };
  const points = element("span", "cost", moment.points === undefined ? "" : `−${Math.round(moment.points)}`);
  points.title = cost(moment);
  const tick = byId("ticks").appendChild(stoneIcon(moment.color));
  Object.assign(tick, { title: `Move ${moment.number}: ${moment.text}`, onclick: open });
  tick.style.left = `${(100 * moment.number) / game.moves}%`;
  moment.row = button("", open, element("b", "", stoneIcon(moment.color), moment.number), element("span", "", moment.text), points);
  moment.row.title = moment.text;
  return moment.row;
}

function toggleZoom() {
  view.zoomed = !view.zoomed;
  byId("zoom").setAttribute("aria-pressed", view.zoomed);
  drawBoard();
}

game.moments.forEach(plantMoment);
fill(byId("moment-list"), game.moments.map(momentRow), game.otherwise);
for (const id of Object.keys(MOVES)) byId(id).onclick = press(id);
for (const each of byId("layers").children) {
  each.onclick = () => {
    Object.assign(view, { layer: each.id, pinned: null });
    listStatus();
  };
}
byId("groups").hidden = !game.groups.at.length;
byId("zoom").onclick = toggleZoom;
byId("onward").onclick = press("next-moment");
byId("slider").max = game.moves;
byId("slider").oninput = (event) => {
  go(atMove(Number(event.target.value)), !view.dragging);
  view.dragging = true;
};
byId("slider").onchange = () => (view.dragging = false);
listenForKeys({
  home: press("first"),
  arrowleft: press("back"),
  arrowright: press("forward"),
  end: press("last"),
  escape: press("leave"),
  p: press("previous-moment"),
  n: press("next-moment"),
  z: toggleZoom,
  pageup: () => go(atMove(here() - 10)),
  pagedown: () => go(atMove(here() + 10)),
});
address.follow(openPlace);
