// Views and events, as structs and as JSON.

#include <blackjack/json.hpp>

#include "convert.hpp"
#include "handles.hpp"

using namespace blackjack;
using namespace blackjack::c_api;

namespace {

View whole_view(const bj_game* game) { return game->object.view(); }
View whole_view(const bj_round* round) { return view_of(round->object); }

// Read from the round, since a host may ask at every decision and a whole View costs far more.
bj_view table_of(const Round& round) {
    const Turn turn = round.turn().value_or(Turn{BJ_NONE, BJ_NONE});
    return {.size = sizeof(bj_view),
            .seat_count = static_cast<std::int32_t>(round.players().size()),
            .step = 0,
            .over = round.over(),
            .cancelled = round.cancelled(),
            .turn_seat = turn.seat,
            .turn_hand = turn.hand,
            .legal_actions = round.legal_actions().bits(),
            .cards_left = BJ_NONE};
}

template <class Cards, class Struct>
void write_total(const Cards& hand, Struct& into) {
    write_hand_cards(hand.cards, into);
    into.value = hand.value;
    into.soft = hand.soft;
    into.natural = hand.natural;
    into.busted = hand.busted;
}

Status check_index(std::string_view what, std::int32_t index, std::size_t count) {
    if (static_cast<std::size_t>(index) < count) return {};
    return detail::invalid("there is no ", what, " ", index, ": the count is ", count);
}

template <class Opaque>
bj_status dealer_view(const Opaque* table, bj_dealer_view* into, std::size_t size) {
    return checked(table, output(into, size, "view")).run([&] {
        write_total(whole_view(table).dealer, *into);
    });
}

template <class Opaque>
bj_status seat_view(const Opaque* table, std::int32_t index, bj_seat_view* into, std::size_t size) {
    return checked(table, output(into, size, "view")).run([&] {
        const View view = whole_view(table);
        if (Status status = check_index("seat", index, view.seats.size()); !status) return status;
        const SeatView& seat = view.seats[static_cast<std::size_t>(index)];
        *into = {.size = sizeof(bj_seat_view),
                 .hand_count = static_cast<std::int32_t>(seat.hands.size()),
                 .bet = seat.bet,
                 .insurance = seat.insurance,
                 .net = seat.net,
                 .bankroll = to_c(seat.bankroll)};
        return Status{};
    });
}

template <class Opaque>
bj_status hand_view(const Opaque* table, std::int32_t seat, std::int32_t index, bj_hand_view* into,
                    std::size_t size) {
    return checked(table, output(into, size, "view")).run([&] {
        const View view = whole_view(table);
        if (Status status = check_index("seat", seat, view.seats.size()); !status) return status;
        const auto& hands = view.seats[static_cast<std::size_t>(seat)].hands;
        if (Status status = check_index("hand", index, hands.size()); !status) return status;
        const HandView& hand = hands[static_cast<std::size_t>(index)];
        write_total(hand, *into);
        into->doubled = hand.doubled;
        into->surrendered = hand.surrendered;
        into->outcome = to_c(hand.outcome);
        into->reserved = 0;
        into->stake = hand.stake;
        return Status{};
    });
}

template <class Opaque>
bj_status view_json(const Opaque* table, const Buffer<char>& into) {
    return checked(table, into).run([&] { return into.write_text(to_json(whole_view(table))); });
}

}  // namespace

bj_status bj_game_view(const bj_game* game, bj_view* view, size_t size) {
    return checked(game, output(view, size, "view")).run([&] {
        *view = table_of(game->object.round());
        view->seat_count = game->object.seats();
        view->step = game->object.step();
        view->cards_left = to_c(game->object.cards_left());
    });
}

bj_status bj_game_dealer_view(const bj_game* game, bj_dealer_view* view, size_t size) {
    return dealer_view(game, view, size);
}

bj_status bj_game_seat_view(const bj_game* game, int32_t seat, bj_seat_view* view, size_t size) {
    return seat_view(game, seat, view, size);
}

bj_status bj_game_hand_view(const bj_game* game, int32_t seat, int32_t hand, bj_hand_view* view,
                            size_t size) {
    return hand_view(game, seat, hand, view, size);
}

bj_status bj_game_view_json(const bj_game* game, char* buffer, size_t capacity, size_t* needed) {
    return view_json(game, {buffer, capacity, needed});
}

bj_status bj_round_view(const bj_round* round, bj_view* view, size_t size) {
    return checked(round, output(view, size, "view")).run([&] { *view = table_of(round->object); });
}

bj_status bj_round_dealer_view(const bj_round* round, bj_dealer_view* view, size_t size) {
    return dealer_view(round, view, size);
}

bj_status bj_round_seat_view(const bj_round* round, int32_t seat, bj_seat_view* view, size_t size) {
    return seat_view(round, seat, view, size);
}

bj_status bj_round_hand_view(const bj_round* round, int32_t seat, int32_t hand, bj_hand_view* view,
                             size_t size) {
    return hand_view(round, seat, hand, view, size);
}

bj_status bj_round_view_json(const bj_round* round, char* buffer, size_t capacity, size_t* needed) {
    return view_json(round, {buffer, capacity, needed});
}

bj_status bj_game_event_count(const bj_game* game, size_t* count) {
    return checked(game, Required(count, "count")).run([&] {
        *count = game->object.events().size();
    });
}

bj_status bj_game_event(const bj_game* game, size_t index, bj_event* event, size_t size) {
    return checked(game, output(event, size, "event")).run([&] {
        const Events events = game->object.events();
        if (index >= events.size()) {
            return detail::invalid("there is no event ", index, ": the count is ", events.size());
        }
        const Event from = events[index];
        *event = {.size = sizeof(bj_event),
                  .kind = static_cast<bj_event_kind>(from.kind),
                  .seat = to_c(from.seat),
                  .hand = to_c(from.hand),
                  .card = to_c(from.card),
                  .value = from.value,
                  .soft = from.soft,
                  .natural = from.natural,
                  .legal_actions = from.legal_actions.bits(),
                  .action = to_c(from.action),
                  .outcome = to_c(from.outcome),
                  .cards_left = to_c(from.cards_left),
                  .amount = from.amount,
                  .bankroll = to_c(from.bankroll)};
        return Status{};
    });
}

bj_status bj_game_events_json(const bj_game* game, char* buffer, size_t capacity, size_t* needed) {
    const Buffer into{buffer, capacity, needed};
    return checked(game, into).run([&] { return into.write_text(to_json(game->object.events())); });
}
