// Clang must warn at each marked line, and nowhere else.

#include <blackjack/game.hpp>

// NOLINTBEGIN
// clang-format off
bool keeps_what_is_gone(blackjack::Game& game) {
    const std::string_view message = game.hit().message();  // expected-warning {{destroyed}}
    const std::string_view cause = blackjack::Rules::parse("").message();  // expected-warning {{destroyed}}
    const auto* seat = game.view().seats.begin();  // expected-warning {{destroyed}}

    const std::string copied(game.hit().message());
    const auto& hand = game.view().seats[0].hands[0];
    return message == cause && cause == copied && seat->bet == hand.stake;
}
// clang-format on
// NOLINTEND
