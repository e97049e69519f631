// A game: setting it up, saving it and playing it.

#include "convert.hpp"
#include "handles.hpp"

using namespace blackjack;
using namespace blackjack::c_api;

static_assert(BJ_MAX_SEATS == max_seats);

namespace {

using Step = std::optional<std::uint64_t>;

bj_game_options default_options() {
    bj_game_options options{};
    options.size = sizeof options;
    options.seats = GameOptions{}.seats;
    return options;
}

Result<GameOptions> read_options(const bj_game_options& from) {
    if (Status status = check_boolean("has_seed", from.has_seed); !status) return status;
    if (from.seed != 0 && from.has_seed == 0) return detail::invalid("seed needs has_seed = 1");
    if (from.bankroll != nullptr && from.bankroll_count == 0) {
        return detail::invalid("bankroll needs a bankroll_count");
    }
    if (Status status = detail::check_range<0, max_seats>("bankroll_count", from.bankroll_count);
        !status) {
        return status;
    }
    GameOptions options;
    options.seats = from.seats;
    for (const bj_money bankroll : std::span(from.bankroll, from.bankroll_count)) {
        options.bankroll.push_back(read_bankroll(bankroll));
    }
    if (from.has_seed != 0) options.seed = from.seed;
    if (from.rng != nullptr) options.rng = rng_of(from.rng, from.rng_context);
    if (from.deck != nullptr) options.deck = from.deck->object;
    return options;
}

bj_status create_game(const Result<Rules>& rules, const bj_game_options& options, bj_game** game) {
    if (!rules) return code_of(rules.status());
    if (const bj_status code = options.deck == nullptr ? BJ_OK : check(options.deck)) return code;
    return checked(array(options.bankroll, options.bankroll_count, "bankroll")).run([&] {
        Result<GameOptions> read = read_options(options);
        return read ? hand_over(Game::create(*rules, std::move(*read)), game) : read.status();
    });
}

BLACKJACK_INLINE bj_status deal(bj_game* game, const bj_money* bets, std::size_t count, Step step) {
    return checked(game, Required(bets, "bets")).change([&] {
        return game->object.deal(std::span(bets, count), step);
    });
}

BLACKJACK_INLINE bj_status act(bj_game* game, bj_action action, const Expected& expected) {
    return checked(game, Known<Action>{action, "action"}).change([&] {
        return game->object.act(static_cast<Action>(action), expected);
    });
}

}  // namespace

bj_status bj_game_options_defaults(bj_game_options* options, size_t size) {
    return checked(output(options, size, "options")).run([&] { *options = default_options(); });
}

bj_status bj_game_create(const bj_rules* rules, const bj_game_options* options, bj_game** game) {
    const bj_game_options defaults = default_options();
    const bj_game_options* given = options == nullptr ? &defaults : options;
    return checked(input(rules, "rules"), input(given, "options"), new_handle(game, "game"))
        .run([&] { return create_game(read_rules(*rules), *given, game); });
}

bj_status bj_game_create_from_text(const char* rules, int32_t seats, const bj_money* bankroll,
                                   const uint64_t* seed, bj_game** game) {
    return checked(Required(rules, "rules"), new_handle(game, "game")).run([&] {
        bj_game_options options = default_options();
        options.seats = seats;
        options.bankroll = bankroll;
        options.bankroll_count = bankroll != nullptr;
        options.has_seed = seed != nullptr;
        if (seed != nullptr) options.seed = *seed;
        return create_game(Rules::parse(rules), options, game);
    });
}

bj_status bj_game_copy(const bj_game* game, bj_game** copy) { return copy_handle(game, copy); }
bj_status bj_game_free(bj_game* game) { return free_handle(game); }

bj_status bj_game_save(const bj_game* game, char* buffer, size_t capacity, size_t* needed) {
    const Buffer into{buffer, capacity, needed};
    return checked(game, into).run([&] { return into.write_text(game->object.save()); });
}

bj_status bj_game_load(const char* text, bj_game** game) {
    return checked(Required(text, "text"), new_handle(game, "game")).run([&] {
        return hand_over(Game::load(text), game);
    });
}

bj_status bj_game_load_with_rng(const char* text, bj_rng_callback rng, void* rng_context,
                                bj_game** game) {
    return checked(Required(text, "text"), Required(rng, "rng"), new_handle(game, "game")).run([&] {
        return hand_over(Game::load(text, rng_of(rng, rng_context)), game);
    });
}

bj_status bj_game_deal(bj_game* game, const bj_money* bets, size_t count) {
    return deal(game, bets, count, {});
}

bj_status bj_game_deal_at(bj_game* game, const bj_money* bets, size_t count, uint64_t step) {
    return deal(game, bets, count, step);
}

bj_status bj_game_act(bj_game* game, bj_action action) { return act(game, action, {}); }

bj_status bj_game_act_at(bj_game* game, bj_action action, int32_t seat, uint64_t step) {
    return act(game, action, {.seat = seat, .step = step});
}

bj_status bj_game_cancel(bj_game* game) {
    return checked(game).run([&] { return game->object.cancel(); });
}

bj_status bj_game_cancel_at(bj_game* game, uint64_t step) {
    return checked(game).run([&] { return game->object.cancel(step); });
}

bj_status bj_game_shuffle(bj_game* game) {
    return checked(game).change([&] { return game->object.shuffle(); });
}

bj_status bj_game_deposit(bj_game* game, int32_t seat, bj_money amount) {
    return checked(game).run([&] { return game->object.deposit(seat, amount); });
}

bj_status bj_game_deposit_at(bj_game* game, int32_t seat, bj_money amount, uint64_t step) {
    return checked(game).run([&] { return game->object.deposit(seat, amount, step); });
}

bj_status bj_game_withdraw(bj_game* game, int32_t seat, bj_money amount) {
    return checked(game).run([&] { return game->object.withdraw(seat, amount); });
}

bj_status bj_game_withdraw_at(bj_game* game, int32_t seat, bj_money amount, uint64_t step) {
    return checked(game).run([&] { return game->object.withdraw(seat, amount, step); });
}

bj_status bj_game_rules(const bj_game* game, bj_rules* rules, size_t size) {
    return checked(game, output(rules, size, "rules")).run([&] {
        *rules = to_c(game->object.rules());
    });
}

bj_status bj_game_default_bet(const bj_game* game, bj_money* bet) {
    return checked(game, Required(bet, "bet")).run([&] { *bet = game->object.default_bet(); });
}

bj_status bj_game_step(const bj_game* game, uint64_t* step) {
    return checked(game, Required(step, "step")).run([&] { *step = game->object.step(); });
}

bj_status bj_game_over(const bj_game* game, int32_t* over) {
    return checked(game, Required(over, "over")).run([&] { *over = game->object.over(); });
}

bj_status bj_game_legal_actions(const bj_game* game, bj_actions* actions) {
    return checked(game, Required(actions, "actions")).run([&] {
        *actions = game->object.legal_actions().bits();
    });
}

bj_status bj_game_hand(const bj_game* game, bj_hand* hand, size_t size) {
    return checked(game, output(hand, size, "hand")).run([&] {
        write_hand(game->object.hand(), *hand);
    });
}

bj_status bj_game_up_card(const bj_game* game, bj_card* card) {
    return checked(game, Required(card, "card")).run([&] { *card = to_c(game->object.up_card()); });
}

bj_status bj_game_net(const bj_game* game, bj_money* net) {
    return checked(game, Required(net, "net")).run([&] { *net = game->object.net(); });
}

bj_status bj_game_seen(const bj_game* game, bj_card* buffer, size_t capacity, size_t* needed) {
    const Buffer into{buffer, capacity, needed};
    return checked(game, into).run([&] { return write_cards(game->object.seen().cards(), into); });
}
