// The general engine for a callable player, who is shown a real Game.

#include <memory>

#include "setup.hpp"

namespace blackjack::detail {

namespace {

int count_at_bet(const Setup& setup, const Game& game) {
    if (!setup.count) return 0;
    const CountReading reading(*setup.count, game);
    return setup.scale->value(reading.running, reading.unseen);
}

Action choose(const Setup& setup, const Game& game) {
    if (game.turn()->seat >= setup.others) return setup.player(game);
    return setup.playbook_of_others->action(0, game.round());
}

Status play_round(const Setup& setup, Game& game, std::size_t seats) {
    std::array<Money, max_seats> bets{};
    std::fill_n(bets.begin(), seats, exact_bet(setup.rules));
    Status status = game.deal(std::span(bets.data(), static_cast<std::size_t>(game.seats())));
    while (status && !game.over()) status = game.act(choose(setup, game));
    if (status.code() != ErrorCode::out_of_cards) return status;
    // Every card is on the table, so the round is void.
    status = game.cancel();
    return status ? game.shuffle() : status;
}

/// On the heap, so that the player has the stack.
BLACKJACK_NOINLINE std::unique_ptr<Game> new_game(const Setup& setup, const Block& block) {
    return std::make_unique<Game>(*Game::create(
        setup.rules, {.seats = setup.most_seats, .rng = Rng(setup.stream_of(block))}));
}

}  // namespace

Status play_games(const Setup& setup, const Block& block, Tally& tally) {
    const std::unique_ptr<Game> game = new_game(setup, block);
    BlockNets nets(setup);
    for (std::int64_t shoe = 0; shoe < block.shoes; ++shoe) {
        std::int64_t rounds = 0;
        std::int64_t net = 0;
        do {
            const int count = count_at_bet(setup, *game);
            if (count < setup.leave_below) {
                if (Status status = game->shuffle(); !status) return status;
                break;
            }
            const std::size_t bucket = bucket_of(count);
            const std::size_t seats = setup.seats_at(bucket);
            if (Status status = play_round(setup, *game, seats); !status) return status;
            const auto players = game->round().players();  // None after a void round.
            Money round_net = 0;
            for (auto seat = static_cast<std::size_t>(setup.others); seat < seats; ++seat) {
                const Money won = players.empty() ? 0 : players[seat].net();
                nets.hands.add(bucket, won);
                round_net += won;
            }
            nets.rounds.add(bucket, round_net);
            ++rounds;
            net += round_net * setup.ramp.bets[bucket];
        } while (setup.rules.decks > 0 && !game->shuffle_due() && !game->round().players().empty());
        tally.add_batch(rounds, net);
    }
    nets.add_to(tally, block);
    return {};
}

}  // namespace blackjack::detail
