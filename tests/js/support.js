import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Deck, Game } from "libblackjack";

/** These tests run from a copy, in a folder where the packed file is installed. */
export const inCheckout = (...path) => join(process.env.BLACKJACK_ROOT, ...path);

export const stacked = (rules, cards, options) =>
  new Game(rules, { deck: Deck.stacked(cards), ...options });

export function refuses(game, call, expected) {
  const before = game.save();
  assert.throws(call, typeof expected === "string" ? { reason: expected } : expected);
  assert.equal(game.save(), before);
}

/** What the Python package makes of an expression, in which `given` is the second argument. */
export function python(expression, given = null) {
  const output = execFileSync("python", [inCheckout("tests/js/python_side.py"), expression], {
    input: JSON.stringify(given),
    maxBuffer: 2 ** 26,
  });
  return JSON.parse(output);
}
