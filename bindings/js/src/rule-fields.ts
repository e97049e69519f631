/** Whether the dealer takes a card. It is asked once for each of hard 4 to 21 and soft 12 to 21. */
export type HousePolicy =
  ((total: number, soft: boolean) => boolean) | { hits(total: number, soft: boolean): boolean };

/** The engine has each field's default, range and meaning. They are listed for type checkers. */
export interface RuleFields {
  decks: number;
  penetration: number;
  burn: number;
  dealer: string;
  aces: "flexible" | "eleven";
  dealerShows: number;
  holeCard: "peek" | "peek_ace" | "no_peek" | "none";
  playerNatural: "standard" | "unbeatable" | "plain";
  dealerNatural: "standard" | "plain";
  naturalPays: string;
  ties: "push" | "dealer";
  standOn21: boolean;
  doubleOn: "any" | "9-11" | "10-11" | "none";
  doubleAfterSplit: boolean;
  maxHands: number;
  splitOn: "value" | "rank";
  resplitAces: boolean;
  hitSplitAces: boolean;
  doubleSplitAces: boolean;
  surrender: "none" | "late" | "early";
  surrenderToAce: "same" | "none" | "late" | "early";
  insurance: boolean;
  lateNaturalTakes: "all" | "original_and_busted" | "busted_plus_one" | "original";
  charlie: number;
  push22: boolean;
  minBet: number;
  maxBet: number;
  pack: string;
  evenMoney: boolean;
  doubleForLess: boolean;
  insureForLess: boolean;
  doubleCards: "two" | "any";
  maxDoubles: number;
  rescue: boolean;
  surrenderOn: "first_two" | "any";
  player21: "standard" | "unbeatable";
  bonuses: string;
  bonusAfterSplit: boolean;
  freeDouble: "none" | "9-11" | "10-11" | "any";
  freeSplit: "none" | "except_tens" | "any";
  switching: boolean;
  sideBets: readonly string[];
}

/** Some of the fields. `dealer` is "s17", "h17" or a policy of your own. */
export type RuleChanges = Partial<Omit<RuleFields, "dealer"> & { dealer: string | HousePolicy }>;

/** Every field under the engine's own name, such as "hole_card", as Python and JSON have it. */
export interface RulesJson {
  [field: string]: number | boolean | string | readonly string[];
  // One is named, so that a wrong `RuleChanges` cannot pass for this type.
  hole_card: string;
}
