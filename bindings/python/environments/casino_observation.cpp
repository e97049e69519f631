#include "casino_observation.hpp"

#include <algorithm>

#include "../../../src/analysis/chart.hpp"

namespace blackjack::environments {

namespace {

enum class Asked : std::uint8_t { play, insurance, early_surrender, none };

// No Charlie needs more, and the cap keeps an agent's tables small.
constexpr std::size_t most_cards_told = 10;

Asked question_of(const Round& round) {
    if (!round.question()) return Asked::none;
    if (round.question() == Question::play) return Asked::play;
    return round.question() == Question::insurance ? Asked::insurance : Asked::early_surrender;
}

/// What the hand may do in its turn, if it declines every offer and the dealer has no natural.
BLACKJACK_COLD Actions plays_after_offers(const Round& at_offer) {
    Round round = at_offer;
    while (round.legal_actions().contains(Action::decline)) (void)round.act(Action::decline);
    if (round.waiting() == Waiting::peek) (void)round.peek(false);
    return round.legal_actions();
}

int number_of(Action action) {
    return static_cast<int>(std::find(casino_actions.begin(), casino_actions.end(), action) -
                            casino_actions.begin());
}

/// With no decision at hand, the agent stands.
int bits_by_number(Actions legal) {
    int bits = legal.empty() ? 1 : 0;
    for (std::size_t number = 0; number < casino_actions.size(); ++number) {
        bits |= static_cast<int>(legal.contains(casino_actions[number])) << number;
    }
    return bits;
}

Actions plays_in(const CasinoObservation& seen) {
    const auto bit_if = [&](field::Place allowed, Action action) {
        return seen[allowed] != 0 ? Actions{action}.bits() : 0;
    };
    return Actions::from_bits(Actions{Action::stand}.bits() | bit_if(field::can_hit, Action::hit) |
                              bit_if(field::can_double, Action::double_) |
                              bit_if(field::can_split, Action::split) |
                              bit_if(field::can_surrender, Action::surrender));
}

}  // namespace

CasinoObservation observe(const Round& round, const Hand& hand) {
    const Actions legal = round.legal_actions();
    const Actions plays = legal.contains(Action::decline) ? plays_after_offers(round) : legal;
    const auto dealt_face_up = [&](int index) {
        if (index >= round.rules().dealer_shows) return 0;
        return round.dealer().cards()[static_cast<std::size_t>(index)].value();
    };
    CasinoObservation seen{};
    seen[field::total] = hand.value();
    seen[field::dealer] = dealt_face_up(0);
    seen[field::soft] = hand.soft();
    seen[field::pair] = (hand.size() == 2) & (hand.cards()[0].value() == hand.cards()[1].value());
    seen[field::can_hit] = plays.contains(Action::hit);
    seen[field::can_double] = plays.contains(Action::double_);
    seen[field::can_split] = plays.contains(Action::split);
    seen[field::can_surrender] = plays.contains(Action::surrender);
    seen[field::cards] = static_cast<int>(std::min(hand.size(), most_cards_told));
    seen[field::dealer_second] = dealt_face_up(1);
    seen[field::question] = static_cast<int>(question_of(round));
    seen[field::legal_bits] = bits_by_number(legal);
    return seen;
}

void count_unseen(CasinoObservation& observation, int decks, const CardCounts& seen) {
    for (int index = 0; index < Card::count; ++index) {
        const Card card = Card::from_index(index);
        observation[field::unseen + static_cast<std::size_t>(card.value() - 1)] +=
            decks == 0 ? 1 : decks - seen[card];
    }
}

Result<CasinoObservation> observe_from_full_shoe(const Round& round) {
    if (round.waiting() != Waiting::decision) return detail::illegal("no decision is at hand");
    const Turn turn = round.turn().value();
    const auto hands = round.players()[static_cast<std::size_t>(turn.seat)].hands();
    CardCounts seen;
    for (const Card card : round.dealer().cards()) seen.add(card);
    for (const PlayerHand& held : hands) {
        for (const Card card : held.hand.cards()) seen.add(card);
    }
    CasinoObservation observation = observe(round, hands[static_cast<std::size_t>(turn.hand)].hand);
    count_unseen(observation, round.rules().decks, seen);
    return observation;
}

Result<int> chart_action(const Strategy& chart, const Rules& rules, const CasinoObservation& seen) {
    if (Status status = detail::ChartAccess::check_fits(chart, rules); !status) return status;
    if (seen[field::question] == static_cast<int>(Asked::none)) return number_of(Action::stand);
    if (seen[field::question] == static_cast<int>(Asked::insurance)) {
        return number_of(Action::decline);
    }

    const int total = seen[field::total];
    const bool soft = seen[field::soft] != 0;
    const std::array values{seen[field::dealer], seen[field::dealer_second]};
    const auto shown = std::span(values).first(static_cast<std::size_t>(rules.dealer_shows));
    if (total < (soft ? 12 : 4) || total > 21 ||
        std::any_of(shown.begin(), shown.end(), [](int up) { return up < 1 || up > 10; })) {
        return detail::invalid("no decision has this observation");
    }
    const std::array up{detail::card_of_value(values[0]), detail::card_of_value(values[1])};
    const detail::ChartView column{&chart, detail::column_of({up.data(), shown.size()})};

    // A chart looks at the cards themselves only to see whether they are a pair.
    const Card half = detail::card_of_value(soft ? 1 : total / 2);
    const detail::Situation at{.first = half,
                               .second = half,
                               .cards = seen[field::pair] != 0 ? 2 : 3,
                               .value = total,
                               .soft = soft};
    const Action action = column.follow(at, plays_in(seen), rules);
    const bool is_offer = seen[field::question] == static_cast<int>(Asked::early_surrender);
    return number_of(is_offer && action != Action::surrender ? Action::decline : action);
}

}  // namespace blackjack::environments
