// A round on its own.

#include <array>

#include "convert.hpp"
#include "handles.hpp"

using namespace blackjack;
using namespace blackjack::c_api;

bj_status bj_round_create(const bj_rules* rules, bj_round** round) {
    return checked(input(rules, "rules"), new_handle(round, "round")).run([&] {
        const Result<Rules> read = read_rules(*rules);
        return read ? hand_over(Round::create(*read), round) : read.status();
    });
}

bj_status bj_round_copy(const bj_round* round, bj_round** copy) { return copy_handle(round, copy); }
bj_status bj_round_free(bj_round* round) { return free_handle(round); }

bj_status bj_round_deal(bj_round* round, const bj_money* bets, const bj_money* bankrolls,
                        size_t count) {
    return checked(round, Required(bets, "bets")).run([&] {
        // The round refuses too many bets without reading any.
        std::array<std::optional<Money>, max_seats> limits{};
        const std::size_t limit_count = bankrolls != nullptr && count <= limits.size() ? count : 0;
        std::transform(bankrolls, bankrolls + limit_count, limits.begin(), read_bankroll);
        return round->object.deal({bets, count}, {limits.data(), limit_count});
    });
}

bj_status bj_round_give(bj_round* round, bj_card card) {
    return checked(round).run([&] {
        return is_card(card) ? round->object.give(Card::from_index(card)) : check_card(card);
    });
}

bj_status bj_round_peek(bj_round* round, int32_t natural) {
    return checked(round).run([&] {
        const Status status = check_boolean("natural", natural);
        return status ? round->object.peek(natural != 0) : status;
    });
}

bj_status bj_round_act(bj_round* round, bj_action action) {
    return checked(round, Known<Action>{action, "action"}).run([&] {
        return round->object.act(static_cast<Action>(action));
    });
}

bj_status bj_round_cancel(bj_round* round) {
    return checked(round).run([&] { return round->object.cancel(); });
}

bj_status bj_round_rules(const bj_round* round, bj_rules* rules, size_t size) {
    return checked(round, output(rules, size, "rules")).run([&] {
        *rules = to_c(round->object.rules());
    });
}

bj_status bj_round_waiting(const bj_round* round, bj_waiting* waiting) {
    return checked(round, Required(waiting, "waiting")).run([&] {
        *waiting = static_cast<bj_waiting>(round->object.waiting());
    });
}

bj_status bj_round_legal_actions(const bj_round* round, bj_actions* actions) {
    return checked(round, Required(actions, "actions")).run([&] {
        *actions = round->object.legal_actions().bits();
    });
}

bj_status bj_round_hand(const bj_round* round, bj_hand* hand, size_t size) {
    return checked(round, output(hand, size, "hand")).run([&] {
        const std::optional<Turn> turn = round->object.turn();
        if (!turn) return write_hand(round->object.dealer(), *hand);
        const Player& player = round->object.players()[static_cast<std::size_t>(turn->seat)];
        write_hand(player.hands()[static_cast<std::size_t>(turn->hand)].hand, *hand);
    });
}

bj_status bj_round_net(const bj_round* round, bj_money* net) {
    return checked(round, Required(net, "net")).run([&] { *net = round->object.net(); });
}
