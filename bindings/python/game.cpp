#include "convert.hpp"

namespace blackjack::python {

namespace {

using GuardedGame = Guarded<Game>;

bool is_one_amount(py::handle given) {
    return given.is_none() || PyLong_Check(given.ptr()) || !py::isinstance<py::iterable>(given) ||
           py::isinstance<py::str>(given) || py::isinstance<py::bytes>(given) ||
           py::isinstance<py::bytearray>(given);
}

/// One amount, or one for each seat.
template <class Convert>
auto to_amounts(py::handle given, std::string_view name, Convert convert) {
    std::vector<decltype(convert(given, name))> amounts;
    if (is_one_amount(given)) return decltype(amounts){convert(given, name)};
    if (py::isinstance<py::dict>(given) || py::isinstance<py::anyset>(given)) {
        raise_wrong_type(name, "a whole number, or a list with one for each seat", given);
    }
    for (const py::handle each : given) {
        if (amounts.size() == max_seats)
            raise(detail::invalid(name, ": there are at most 7 seats"));
        amounts.push_back(convert(each, name));
    }
    return amounts;
}

std::vector<std::optional<Money>> to_bankrolls(py::handle given, std::size_t seats) {
    auto bankrolls = to_amounts(given, "bankroll", to_optional<Money>);
    if (is_one_amount(given)) bankrolls.resize(seats, bankrolls[0]);
    if (bankrolls.size() != seats) {
        raise(detail::invalid("bankroll needs one amount for each seat: ", seats, ", not ",
                              bankrolls.size()));
    }
    return bankrolls;
}

Action to_action(py::handle name) { return unwrap(parse_action(to_text(name, "the action"))); }

std::optional<std::uint64_t> to_step(py::handle step) {
    // A negative step is as stale as any other that is not the game's.
    if (PyIndex_Check(step.ptr()) != 0 &&
        py::int_(py::reinterpret_borrow<py::object>(step)) < py::int_(0)) {
        raise(
            detail::illegal("the game is never at step ", to_integer<std::int64_t>(step, "step")));
    }
    return to_optional<std::uint64_t>(step, "step");
}

py::object from_turn(std::optional<Turn> turn) {
    return turn ? py::object(py::make_tuple(turn->seat, turn->hand)) : py::none();
}

GuardedGame make_game(const Rules& rules, py::handle seats, py::handle bankroll, py::handle seed,
                      py::handle words, Guarded<Deck>* deck) {
    GameOptions options{.seats = to_integer<int>(seats, "seats"),
                        .seed = to_optional<std::uint64_t>(seed, "seed"),
                        .rng = to_rng(words)};
    check(detail::check_seats(options.seats));
    options.bankroll = to_bankrolls(bankroll, static_cast<std::size_t>(options.seats));
    if (deck != nullptr) options.deck = deck->get();
    return GuardedGame(unwrap(Game::create(rules, std::move(options))));
}

void deal(GuardedGame& game, py::handle bets, py::handle step) {
    const auto expected = to_step(step);
    if (is_one_amount(bets)) {
        const auto bet = to_optional<Money>(bets, "bet");
        check(game.change(
            [&](Game& own) { return own.deal(bet.value_or(own.default_bet()), expected); }));
    } else {
        const std::vector<Money> each = to_amounts(bets, "bet", to_integer<Money>);
        check(game.change([&](Game& own) { return own.deal(each, expected); }));
    }
}

void act(GuardedGame& game, py::handle name, py::handle seat, py::handle step) {
    const Action action = to_action(name);
    const Expected expected{to_optional<int>(seat, "seat"), to_step(step)};
    check(game.change([&](Game& own) { return own.act(action, expected); }));
}

template <auto Transfer>
void transfer(GuardedGame& game, py::handle seat, py::handle amount, py::handle step) {
    const int index = to_integer<int>(seat, "seat");
    const auto money = to_integer<Money>(amount, "amount");
    const auto expected = to_step(step);
    check((game.get().*Transfer)(index, money, expected));
}

void bind_round(py::module_& module) {
    py::class_<Round>(module, "Round")
        .def(py::init([](const Rules& rules) { return unwrap(Round::create(rules)); }))
        .def("copy", [](const Round& round) { return round; })
        .def("deal",
             [](Round& round, py::handle bets, py::handle bankroll) {
                 const std::vector<Money> each = to_amounts(bets, "bet", to_integer<Money>);
                 check(round.deal(each, to_bankrolls(bankroll, each.size())));
             })
        .def("opening",
             [](const Round& round) {
                 py::list bets;
                 py::list bankrolls;
                 for (const Player& player : round.players()) {
                     bets.append(player.bet());
                     bankrolls.append(player.opening_bankroll());
                 }
                 return py::make_tuple(bets, bankrolls);
             })
        .def("give", [](Round& round, int card) { check(round.give(Card::from_index(card))); })
        .def("peek", [](Round& round, bool natural) { check(round.peek(natural)); })
        .def("act", [](Round& round, py::handle name) { check(round.act(to_action(name))); })
        .def("cancel", [](Round& round) { check(round.cancel()); })
        .def("waiting", [](const Round& round) { return to_string(round.waiting()); })
        .def("turn", [](const Round& round) { return from_turn(round.turn()); })
        .def("legal_actions", [](const Round& round) { return round.legal_actions().bits(); })
        .def("hand",
             [](const Round& round) {
                 const auto turn = round.turn();
                 if (!turn) return from_hand(round.dealer());
                 const Player& player = round.players()[static_cast<std::size_t>(turn->seat)];
                 return from_hand(player.hands()[static_cast<std::size_t>(turn->hand)].hand);
             })
        .def("net", &Round::net)
        .def("view", [](const Round& round) { return to_json(view_of(round)); });
}

}  // namespace

void bind_game(py::module_& module) {
    module.attr("action_names") = detail::names<Action>;
    module.attr("outcome_names") = detail::names<Outcome>;
    module.attr("event_names") = detail::names<EventKind>;
    module.attr("waiting_names") = detail::names<Waiting>;
    bind_round(module);

    py::class_<GuardedGame>(module, "Game")
        .def(py::init(&make_game))
        .def_static(
            "load",
            [](py::handle text, py::handle words) {
                return GuardedGame(unwrap(Game::load(to_text(text, "a save"), to_rng(words))));
            })
        .def("save", [](GuardedGame& game) { return game.get().save(); })
        .def("copy", [](GuardedGame& game) { return GuardedGame(game.get()); })
        .def("deal", &deal)
        .def("act", &act)
        .def("cancel",
             [](GuardedGame& game, py::handle step) {
                 const auto expected = to_step(step);
                 check(game.get().cancel(expected));
             })
        .def("shuffle",
             [](GuardedGame& game) { check(game.change([](Game& own) { return own.shuffle(); })); })
        .def("deposit", &transfer<&Game::deposit>)
        .def("withdraw", &transfer<&Game::withdraw>)
        .def("rules", [](GuardedGame& game) { return game.get().rules(); })
        .def("seats", [](GuardedGame& game) { return game.get().seats(); })
        .def("step", [](GuardedGame& game) { return game.get().step(); })
        .def("over", [](GuardedGame& game) { return game.get().over(); })
        .def("turn", [](GuardedGame& game) { return from_turn(game.get().turn()); })
        .def("legal_actions", [](GuardedGame& game) { return game.get().legal_actions().bits(); })
        .def("hand", [](GuardedGame& game) { return from_hand(game.get().hand()); })
        .def("up_card",
             [](GuardedGame& game) {
                 const auto card = game.get().up_card();
                 return card ? std::optional(card->index()) : std::nullopt;
             })
        .def("shuffle_due", [](GuardedGame& game) { return game.get().shuffle_due(); })
        .def("net", [](GuardedGame& game) { return game.get().net(); })
        .def("default_bet", [](GuardedGame& game) { return game.get().default_bet(); })
        .def("seen", [](GuardedGame& game) { return from_cards(game.get().seen().cards()); })
        .def("view", [](GuardedGame& game) { return to_json(game.get().view()); })
        .def("events", [](GuardedGame& game) { return to_json(game.get().events()); });
}

}  // namespace blackjack::python
