// The general engine: a real Game, for a callable player and for rules that the tables cannot hold.

#include "setup.hpp"

namespace blackjack::detail {

namespace {

int count_of(const Setup& setup, const Game& game) {
    if (!setup.count) return 0;
    const CountReading reading(*setup.count, game);
    return setup.scale->value(reading.running, reading.unseen);
}

Action choose(const Setup& setup, const Game& game) {
    if (setup.player) return setup.player(game);
    const Playbook& playbook = *setup.playbook;
    const bool asks = playbook.depends_on_count(game.round());
    return playbook.action(asks ? playbook.page_for(count_of(setup, game)) : 0, game.round());
}

Status play_round(const Setup& setup, Game& game) {
    Status status = game.deal(exact_bet(setup.rules));
    while (status && !game.over()) status = game.act(choose(setup, game));
    if (status.code() != ErrorCode::out_of_cards) return status;
    // Every card is on the table, so the round is void.
    status = game.cancel();
    return status ? game.shuffle() : status;
}

}  // namespace

Status play_games(const Setup& setup, const Block& block, Tally& tally) {
    Game game =
        Game::create(setup.rules, {.seats = setup.seats, .rng = Rng(setup.stream_of(block))})
            .value();
    BlockSumsByCount sums{};
    for (std::int64_t shoe = 0; shoe < block.shoes; ++shoe) {
        std::int64_t rounds = 0;
        std::int64_t net = 0;
        do {
            const std::size_t bucket = bucket_of(count_of(setup, game));
            if (Status status = play_round(setup, game); !status) return status;
            for (const Player& player : game.round().players()) sums[bucket].add_seat(player.net());
            sums[bucket].add_round(game.net());
            ++rounds;
            net += game.net() * setup.bets[bucket];
        } while (setup.shoe_size > 0 && !game.shuffle_due() && !game.round().players().empty());
        tally.add_batch(rounds, net);
    }
    tally.add_block(block.shoes, sums);
    return {};
}

}  // namespace blackjack::detail
