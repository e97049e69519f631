#include <benchmark/benchmark.h>
#include <blackjack.h>

#include "player.hpp"

namespace {

// The games and the play of the `game` benchmark, through the shared library.
void c_api(benchmark::State& state) {
    const bench::Player player;
    const uint64_t seed = 1;
    const bj_money bet = 10;
    bj_game* game = nullptr;
    bj_status failed = bj_game_create_from_text("", 1, nullptr, &seed, &game);
    bj_money net = 0;
    for ([[maybe_unused]] auto turn : state) {
        failed |= bj_game_deal(game, &bet, 1);
        bj_actions legal = 0;
        while (!failed && bj_game_legal_actions(game, &legal) == BJ_OK && legal != 0) {
            bj_hand hand;
            bj_card up = BJ_NONE;
            failed |= bj_game_hand(game, &hand, sizeof hand);
            failed |= bj_game_up_card(game, &up);
            if (failed) break;
            const blackjack::Action action =
                player.choose(blackjack::Actions::from_bits(legal), bj_card_value(up),
                              bj_card_value(hand.cards[0]), hand.value, hand.soft != 0);
            failed |= bj_game_act(game, static_cast<bj_action>(action));
        }
        bj_money won = 0;
        failed |= bj_game_net(game, &won);
        net += won;
    }
    if (failed) state.SkipWithError(bj_last_error());
    bj_game_free(game);
    benchmark::DoNotOptimize(net);
    state.SetItemsProcessed(state.iterations());
}
BENCHMARK(c_api);

}  // namespace
