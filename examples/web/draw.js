// Turns a view into elements. It knows no rule of the game.

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const words = (name) => name.replaceAll("_", " ");
export const signed = (amount, digits = 0) => (amount > 0 ? "+" : "") + amount.toFixed(digits);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function drawCard(card) {
  if (card === null) {
    return element("span", { className: "card down", role: "img", ariaLabel: "face down" });
  }
  const [rank, suit] = card;
  const className = "DH".includes(suit) ? "card red" : "card";
  return element("span", { className }, (rank === "T" ? "10" : rank) + SUITS[suit]);
}

export function drawHand(hand, hasTurn = false) {
  const notes = [
    hand.value > 0 && (hand.soft ? "soft " : "") + hand.value,
    hand.stake && `stake ${hand.stake}`,
    hand.free_stake && `free ${hand.free_stake}`,
    hand.outcome && `${words(hand.outcome)} ${signed(hand.net)}`,
  ];
  const caption = element("p", {}, notes.filter(Boolean).join(" · "));
  const className = hasTurn ? "hand turn" : "hand";
  return element("div", { className }, ...hand.cards.map(drawCard), caption);
}

export function drawHands({ seats, turn }) {
  return seats.flatMap(({ hands }, seat) =>
    hands.map((hand, index) => drawHand(hand, turn?.[0] === seat && turn[1] === index)),
  );
}

/** A seat's insurance and side bets. */
export function drawExtras(seat) {
  const lines = Object.entries(seat.side_bets).map(([name, bet]) => {
    if (!bet.decided) return `${name}: stake ${bet.stake}`;
    return `${name}: ${bet.line === null ? "lost" : "won"} ${signed(bet.net)}`;
  });
  if (seat.insurance > 0) lines.push(`insurance: stake ${seat.insurance}`);
  return lines.map((line) => element("li", {}, line));
}
