#include <blackjack/blackjack.hpp>

int main() {
    using namespace blackjack;
    Game game = *Game::create({}, {.deck = *Deck::stacked("TS 6H 9D TC 8S")});
    return game.deal() && game.stand() && game.net() == 10 ? 0 : 1;
}
