// What players may see. Views and events are the engine's JSON, so their keys are its keys.

/** Such as "AS" or "TH": a rank, and then a suit. */
export type Card = string;

/** Text such as "AS 6H", or a list of cards. */
export type Cards = string | Iterable<Card>;

export type Action =
  | "stand"
  | "decline"
  | "hit"
  | "double"
  | "split"
  | "surrender"
  | "insure"
  | "even_money"
  | "switch";

export type Question = "play" | "insurance" | "even_money" | "early_surrender" | "switch";

export type Outcome =
  "win" | "lose" | "push" | "bust" | "natural" | "surrender" | "charlie" | "even_money" | "bonus";

/** Later releases may add kinds: pass over one that you don't know. */
export type EventKind =
  | "shuffle"
  | "burn"
  | "bet"
  | "card"
  | "offer"
  | "action"
  | "move"
  | "peek"
  | "reveal"
  | "payment"
  | "insurance_payment"
  | "refund"
  | "cancel"
  | "end"
  | "side_bet"
  | "side_bet_result"
  | "side_bet_payment"
  | "switch";

/** What a `Round` needs next. */
export type Waiting = "nothing" | "card" | "peek" | "decision";

export type Turn = [seat: number, hand: number];

export interface Total {
  value: number;
  /** An ace counts 11 and could still count 1. */
  soft: boolean;
  natural: boolean;
  busted: boolean;
}

export interface Hand extends Total {
  cards: Card[];
  fromSplit: boolean;
}

export interface DealerView extends Total {
  /** `null` stands for a face-down card, which the total leaves out. */
  cards: (Card | null)[];
}

/** `outcome` is `null`, and `net` 0, until the hand is settled. */
export interface HandView extends Total {
  cards: Card[];
  doubled: boolean;
  surrendered: boolean;
  /** The seat's own money, with any doubles. */
  stake: number;
  outcome: Outcome | null;
  /** What the house put up. */
  free_stake: number;
  net: number;
}

/** Once the face-up cards have `decided` it, `line` is the line that pays, or `null` for a loss. */
export interface SideBetView {
  stake: number;
  decided: boolean;
  line: string | null;
  net: number;
}

export interface SeatView {
  hands: HandView[];
  bet: number;
  insurance: number;
  /** With insurance and side bets; 0 until the round is settled. */
  net: number;
  /** The owner's money that is not on the table, or `null` without a limit. */
  bankroll: number | null;
  owner: number;
  side_bets: Record<string, SideBetView>;
}

/** Everything that a front end shows, and nothing hidden: safe to send to a player. */
export interface View {
  step: number;
  over: boolean;
  cancelled: boolean;
  turn: Turn | null;
  legal_actions: Action[];
  dealer: DealerView;
  seats: SeatView[];
  /** `null` for an infinite or a stacked deck. */
  cards_left: number | null;
  question: Question | null;
}

/** One thing that happened. `seat` is `null` for the dealer, and `card` for one dealt face down. */
export interface Event {
  kind: EventKind;
  seat: number | null;
  hand: number | null;
  card: Card | null;
  value: number;
  soft: boolean;
  natural: boolean;
  legal_actions: Action[];
  action: Action | null;
  outcome: Outcome | null;
  amount: number;
  bankroll: number | null;
  cards_left: number | null;
  owner: number | null;
  question: Question | null;
  free_stake: number;
  side_bet: string | null;
  line: string | null;
  prize: number;
}
