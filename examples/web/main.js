import { advise, Game, Rules } from "libblackjack";
import { drawExtras, drawHand, drawHands, element, signed, words } from "./draw.js";

const BANKROLL = 1000;
const STORAGE_KEY = "libblackjack-example";
const CHOICES = ["rules", "bet", "side-bet", "side-stake"];

const byId = (id) => document.getElementById(id);
const query = new URLSearchParams(location.search);
let game;

function draw() {
  const view = game.view();
  const result = view.over && view.seats[0].bet > 0 ? ` (${signed(game.net)})` : "";
  byId("dealer").replaceChildren(drawHand(view.dealer));
  byId("hands").replaceChildren(...drawHands(view));
  byId("extras").replaceChildren(...view.seats.flatMap(drawExtras));
  byId("money").textContent = `Bankroll ${game.bankroll()}${result}`;
  byId("advice").textContent =
    view.over || view.question === "play" ? "" : `Offer: ${words(view.question)}`;
  byId("betting").hidden = !view.over;
  byId("side-stake").disabled = byId("side-bet").value === "";

  const buttons = view.legal_actions.map((name) =>
    element("button", { name, onclick: () => change(() => game.act(name)) }, words(name)),
  );
  const hint = { name: "hint", className: "quiet", onclick: () => attempt(showHint) };
  byId("actions").replaceChildren(...buttons, view.over ? "" : element("button", hint, "hint"));
  document.querySelector(".turn")?.scrollIntoView({ block: "nearest" });
}

function showHint() {
  const { best, values, exact } = advise(game);
  const worth = `${exact ? "" : "about "}${signed(values[best], 3)} of the bet`;
  byId("advice").textContent = `Best: ${words(best)}, worth ${worth}`;
  document.getElementsByName(best)[0].classList.add("advised");
}

function attempt(action) {
  try {
    action();
    byId("error").textContent = "";
  } catch (error) {
    byId("error").textContent = error.message;
  }
}

// A save holds the cards to come. That will do for play money; a real table keeps it on a server.
function change(action) {
  attempt(() => {
    action();
    draw();
    const choices = Object.fromEntries(CHOICES.map((id) => [id, byId(id).value]));
    const stored = { query: location.search, save: game.save(), choices };
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  });
}

function newGame() {
  const seed = query.has("seed") ? BigInt(query.get("seed")) : null;
  game = new Game(byId("rules").value, { bankroll: BANKROLL, seed });
}

function deal() {
  const name = byId("side-bet").value;
  // On a copy, so that a refused bet leaves the last round on the table.
  const next = game.copy();
  if (name) next.setRules(game.rules.replace({ sideBets: [name] }));
  const sideBets = name ? { [name]: byId("side-stake").valueAsNumber } : {};
  next.deal(byId("bet").valueAsNumber, { sideBets });
  game = next;
}

/** Goes on with the stored game, unless the address asks for another. */
function resume() {
  const stored = JSON.parse(localStorage.getItem(STORAGE_KEY));
  if (stored?.query !== location.search) return;
  game = Game.load(stored.save);
  for (const id of CHOICES) byId(id).value = stored.choices[id];
}

function offerChoices() {
  const group = (label, names) =>
    element("optgroup", { label }, ...names.map((name) => new Option(name)));
  byId("rules").append(group("Blackjack", Rules.presets), group("Variants", Rules.variants));
  if (query.has("rules"))
    byId("rules").prepend(new Option(query.get("rules"), query.get("rules"), true, true));
  byId("side-bet").append(...Rules.builtInSideBets.map((name) => new Option(name)));
}

function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    change(action);
  };
}

offerChoices();
onSubmit("setup", newGame);
onSubmit("betting", deal);
byId("side-bet").onchange = () => change(() => {});
attempt(resume);
const notResumed = byId("error").textContent;
change(game ? () => {} : newGame);
if (notResumed) byId("error").textContent = `The last game could not be resumed: ${notResumed}`;
