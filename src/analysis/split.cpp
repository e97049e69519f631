#include "split.hpp"

#include <array>

namespace blackjack::detail {

std::vector<HandTree::Layer> layers_of(const Split& split, const UnseenCards& before_the_pair) {
    // Cards dealt to other hands change nothing unless something is known of them, and all that is
    // known is whether each second card matched while resplitting was open. Writing "no match" as
    // "any card, less a match" leaves single hands with m more matching cards known to be out.
    // These are how often such a hand counts with any second card, and with one that does not
    // match.
    struct Counts {
        std::array<double, 5> any;
        std::array<double, 5> unmatched;
    };
    static constexpr std::array<Counts, 3> by_most_hands{{
        {{2}, {}},
        {{0, 5, -2}, {2, -1}},
        {{0, 0, 14, -14, 4}, {2, 4, -6, 2}},
    }};
    const Counts& counts = by_most_hands[static_cast<std::size_t>(split.most_hands - 2)];
    const int depletion = before_the_pair.depletion;

    std::vector<HandTree::Layer> layers;
    double chance = 1;  // That the first m cards all match.
    for (int m = 0; m <= 2 * (split.most_hands - 2) && chance > 0; ++m) {
        const double matching = split.matching - (m * depletion);
        const double alike = before_the_pair.of_value(split.pair) - ((m + 2) * depletion);
        const double unmatched_share = alike > 0 ? 1 - (matching / alike) : 0;
        const double any = counts.any[static_cast<std::size_t>(m)];
        const double unmatched = counts.unmatched[static_cast<std::size_t>(m)];
        layers.push_back(
            {m + 1, chance * ByRoute{any + unmatched, any + (unmatched * unmatched_share)}});
        chance *= matching / (before_the_pair.size() - ((m + 2) * depletion));
    }
    return layers;
}

Situation situation_of(const Rules& rules, Card first, Card second, int hands,
                       Surrender surrender) {
    const Total total = Total(rules.aces).plus(first.value()).plus(second.value());
    return {.first = first,
            .second = second,
            .value = total.value(),
            .soft = total.soft(),
            .hands = hands,
            .surrender = surrender};
}

std::vector<SplitStart> starts_of(const Opponent& opponent, int pair) {
    const Rules& rules = opponent.rules;
    std::vector<SplitStart> starts;
    starts.reserve(card_values);
    // No second card busts: only two aces that count 11 could, and those are bust before a split.
    for (int second = 1; second <= 10; ++second) {
        const std::array cards{card_of_value(pair), card_of_value(second)};
        const Situation at = situation_of(rules, cards[0], cards[1], max_hands, Surrender::none);
        starts.push_back({opponent.graph.find(cards),
                          second == pair ? ByRoute{0, 1} : ByRoute{1, 0}, at,
                          ends_by_itself(rules, 2, at.value) ? Actions{Action::stand}
                                                             : legal_actions(rules, at)});
    }
    return starts;
}

}  // namespace blackjack::detail
