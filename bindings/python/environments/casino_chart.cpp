#include "casino_chart.hpp"

#include <algorithm>
#include <blackjack/detail/play/round_access.hpp>

#include "../../../src/analysis/chart.hpp"

namespace blackjack::environments {

namespace {

Actions plays_in(const CasinoObservation& seen) {
    const auto bit_if = [&](field::Place allowed, Action action) {
        return seen[allowed] != 0 ? Actions{action}.bits() : 0;
    };
    return Actions::from_bits(Actions{Action::stand}.bits() | bit_if(field::can_hit, Action::hit) |
                              bit_if(field::can_double, Action::double_) |
                              bit_if(field::can_split, Action::split) |
                              bit_if(field::can_surrender, Action::surrender));
}

/// The chart's answer, in a round that is dealt the same cards.
Result<Action> answer_to_switch(const Strategy& chart, const Rules& rules,
                                const CasinoObservation& seen) {
    const auto card = [&](std::size_t place) {
        return Card::from_index((4 * (seen[place] - 1)) + std::max(seen[place + 1] - 1, 0));
    };
    Round round = detail::RoundAccess::empty(rules);
    if (Status status = round.deal({rules.min_bet, rules.min_bet}); !status) return status;
    for (const Card dealt : {card(field::own_cards), card(field::partner_cards),
                             detail::card_of_value(seen[field::dealer]), card(field::own_cards + 2),
                             card(field::partner_cards + 2)}) {
        if (Status status = round.give(dealt); !status) return status;
    }
    while (round.question() == Question::insurance) (void)round.act(Action::decline);
    if (round.waiting() == Waiting::peek) (void)round.peek(false);
    return chart.action(round);
}

}  // namespace

Result<int> chart_action(const Strategy& chart, const Rules& rules, const CasinoObservation& seen) {
    if (Status status = detail::ChartAccess::check_fits(chart, rules); !status) return status;
    const int question = seen[field::question];
    if (question == asked_none) return number_of(Action::stand);
    if (question == asked_insurance || question == asked_even_money)
        return number_of(Action::decline);

    const int total = seen[field::total];
    const bool soft = seen[field::soft] != 0;
    const std::array<int, 2> values{seen[field::dealer], seen[field::dealer_second]};
    const auto shown = std::span(values).first(static_cast<std::size_t>(rules.dealer_shows));
    if (total < (soft ? 12 : 4) || total > 21 ||
        std::find(shown.begin(), shown.end(), 0) != shown.end() ||
        (question == asked_switch && !rules.switching)) {
        return detail::invalid("no decision has this observation");
    }
    if (question == asked_switch) {
        const Result<Action> answer = answer_to_switch(chart, rules, seen);
        return answer ? Result<int>(number_of(*answer)) : answer.status();
    }
    const std::array up{detail::card_of_value(values[0]), detail::card_of_value(values[1])};
    const detail::ChartView column{&chart, detail::column_of({up.data(), shown.size()})};

    // A chart looks at the cards themselves only to see whether they are a pair.
    const bool pair = seen[field::pair] != 0;
    const Card half = detail::card_of_value(soft ? 1 : total / 2);
    const detail::Situation at{.first = pair ? half : Card(Rank::two),
                               .second = pair ? half : Card(Rank::three),
                               .cards = std::max(int{seen[field::cards]}, 2),
                               .value = total,
                               .soft = soft,
                               .doubles = seen[field::doubles],
                               .free_stake = seen[field::free_stake]};
    const Action action = column.follow(at, plays_in(seen), rules);
    const bool is_offer = question == asked_early_surrender;
    return number_of(is_offer && action != Action::surrender ? Action::decline : action);
}

}  // namespace blackjack::environments
