#pragma once

// What must hold for any text that is given to one of the core's parsers.

#include <blackjack/blackjack.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "../cpp/forgery.hpp"
#include "../cpp/random_play.hpp"
#include "require.hpp"

namespace blackjack::testing {

template <class T>
bool accepted(const Result<T>& result) {
    require(result || !result.message().empty(), "a refusal has no message");
    return static_cast<bool>(result);
}

inline void check_rules(std::string_view text) {
    if (const Result<Action> action = parse_action(text); accepted(action)) {
        require(parse_action(to_string(*action)).value() == *action, "an action changed as text");
    }
    const Result<Rules> rules = Rules::parse(text);
    if (!accepted(rules)) return;
    require(accepted(Round::create(*rules)), "rules that parse cannot be played");
    const std::string written = to_string(*rules);
    const Result<Rules> again = Rules::parse(written);
    require(again && *again == *rules, "rules changed as text", written);
}

inline void check_cards(std::string_view text) {
    const auto cards = parse_cards(text);
    if (const Result<Card> card = Card::parse(text); accepted(card)) {
        require(cards && *cards == std::vector{*card}, "one card is not a list of one");
    }
    if (!accepted(cards)) return;
    require(parse_cards(to_string(*cards)).value() == *cards, "cards changed as text");
    Result<Deck> deck = Deck::stacked(text);
    if (!accepted(deck)) return;
    for (const Card card : *cards) require(deck->draw().value() == card, "a stack is out of order");
    require(!accepted(deck->draw()), "a stack has too many cards");
}

inline Result<Game> load_with_any_rng(std::string_view text) {
    Result<Game> game = Game::load(text);
    if (game.status().code() != ErrorCode::invalid_argument) return game;
    return Game::load(text, Rng(std::minstd_rand(1)));
}

inline void check_reloading(const Game& game) {
    const std::string save = game.save();
    const Result<Game> again = load_with_any_rng(save);
    require(accepted(again), "a save does not load", again.message());
    require(again->save() == save, "a save changed on loading", save);
    require(again->view() == game.view(), "a view changed on loading", save);
    require(to_json(again->events()) == to_json(game.events()), "events changed on loading", save);
}

inline void check_save(std::string_view text) {
    Result<Game> game = load_with_any_rng(text);
    if (!accepted(game)) return;
    check_reloading(*game);
    // A forgery shows soonest in the round that was loaded, so that one is saved as it ends.
    ChaCha20 random(text.size());
    for (int round = 0; round < 2; ++round) {
        if (game->over() && !game->deal()) break;  // The bankrolls or the cards may be short.
        while (!game->over()) {
            const Status status = try_random_move(random, *game);
            require(static_cast<bool>(status), "a loaded game cannot go on", status.message());
        }
        check_reloading(*game);
    }
}

/// A save whose checksum is right, whatever its lines are.
inline void check_forged_save(std::string_view body) { check_save(sealed(std::string(body))); }

}  // namespace blackjack::testing
