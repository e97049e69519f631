#pragma once

// Seeded tables and moves, for the property tests, the fuzzer and the soak.

#include <algorithm>
#include <blackjack/blackjack.hpp>
#include <vector>

#include "random_rules.hpp"

namespace blackjack::testing {

/// Random seats, some of them with a bankroll that is soon short.
inline GameOptions random_options(ChaCha20& random) {
    GameOptions options{.seats = between(random, 1, max_seats), .seed = random()};
    for (int seat = 0; seat < options.seats; ++seat) {
        options.bankroll.emplace_back();
        if (seat > 0 && one_in(random, 2)) options.bankroll.back() = between(random, 0, 200);
    }
    return options;
}

inline Game random_game(ChaCha20& random) {
    GameOptions options = random_options(random);
    return Game::create(random_rules(random), std::move(options)).value();
}

/// Legal bets for a `random_game`, whose first seat has no limit.
inline std::vector<Money> random_bets(ChaCha20& random, const Game& game) {
    std::vector<Money> bets;
    for (int seat = 0; seat < game.seats(); ++seat) {
        const Money bet =
            std::clamp<Money>(between(random, 1, 40), game.rules().min_bet, game.rules().max_bet);
        const bool sits_out = bet > game.bankroll(seat).value_or(bet) || one_in(random, 6);
        bets.push_back(sits_out ? 0 : bet);
    }
    if (std::count(bets.begin(), bets.end(), 0) == game.seats()) bets[0] = 10;
    return bets;
}

/// Makes one random call that changes the game. It splits often, since pairs are rare.
inline Status try_random_move(ChaCha20& random, Game& game) {
    if (game.over()) {
        return one_in(random, 20) ? game.shuffle() : game.deal(random_bets(random, game));
    }
    const bool splits = game.legal_actions().contains(Action::split) && !one_in(random, 4);
    const Status status =
        one_in(random, 60)
            ? game.cancel()
            : game.act(splits ? Action::split : random_action(random, game.legal_actions()));
    // Seven seats can put a whole deck on the table.
    return status.code() == ErrorCode::out_of_cards ? game.cancel() : status;
}

}  // namespace blackjack::testing
