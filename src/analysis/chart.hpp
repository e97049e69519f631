#pragma once

// How a chart is laid out, and how its codes turn into actions.

#include <blackjack/detail/play/legality.hpp>
#include <blackjack/strategy.hpp>
#include <optional>
#include <span>

namespace blackjack::detail {

inline constexpr std::size_t first_soft_row = 18;
inline constexpr std::size_t first_pair_row = 28;

/// Charts list the values as players do: 2 to 10, and then the ace.
constexpr std::size_t chart_position(int value) {
    return value == 1 ? 9 : static_cast<std::size_t>(value - 2);
}

constexpr std::size_t total_row(int value, bool soft) {
    return soft ? first_soft_row + static_cast<std::size_t>(value - 12)
                : static_cast<std::size_t>(value - 4);
}

constexpr std::size_t pair_row(int value) { return first_pair_row + chart_position(value); }

constexpr std::size_t column_of(std::span<const Card> up) {
    if (up.size() < 2) return up.empty() ? 0 : chart_position(up[0].value());
    const Total total = Total().plus(up[0].value()).plus(up[1].value());
    return total_row(total.value(), total.soft()) - (total.soft() ? 1 : 0);  // No hard 21.
}

constexpr bool holds_pair(const Situation& at) {
    return at.cards == 2 && at.first.value() == at.second.value();
}

/// None where a code that splits cannot, and leaves the hand to the row of its total.
constexpr std::optional<Action> follow(Code code, Actions legal, const Rules& rules) {
    const auto either = [&](Action wanted, Action otherwise) {
        return legal.contains(wanted) ? wanted : otherwise;
    };
    const Action hit = either(Action::hit, Action::stand);
    const bool doubles_after_split = rules.double_after_split && rules.double_on != DoubleOn::none;
    if (code >= Code::Ph && !doubles_after_split) {
        if (code == Code::Ps) return Action::stand;
        return code == Code::Ph ? hit : either(Action::double_, hit);
    }
    switch (code) {
        case Code::S: return Action::stand;
        case Code::H: return hit;
        case Code::Dh: return either(Action::double_, hit);
        case Code::Ds: return either(Action::double_, Action::stand);
        case Code::Rh: return either(Action::surrender, hit);
        case Code::Rs: return either(Action::surrender, Action::stand);
        default:
            if (code == Code::Rp && legal.contains(Action::surrender)) return Action::surrender;
            if (legal.contains(Action::split)) return Action::split;
            return std::nullopt;
    }
}

/// What a column says about a hand in play.
constexpr Action follow(const ChartColumn& column, const Situation& at, Actions legal,
                        const Rules& rules) {
    if (holds_pair(at)) {
        if (const auto action = follow(column[pair_row(at.first.value())], legal, rules)) {
            return *action;
        }
    }
    return follow(column[total_row(at.value, at.soft)], legal, rules).value_or(Action::stand);
}

/// Whether a hand with no bonus is over without a decision.
constexpr bool ends_by_itself(const Rules& rules, int cards, int value) {
    return ends_by_itself(rules,
                          FinalHand{.value = value, .charlie = is_charlie(rules, cards, value)});
}

inline Situation situation_in_play(const Round& round) {
    return RoundAccess::situation_in_play(round);
}

/// Refuses rules that the analyzer does not model.
inline Status check_modelled(const Rules& rules) {
    if (Status status = rules.validate(); !status) return status;
    const RuleField* field = field_beyond(analyzer_model, rules);
    if (field == nullptr) return {};
    return Status::refusal(ErrorCode::unsupported, "cannot analyze rules with ", field->name);
}

Result<std::size_t> parse_row(std::string_view label);

struct ChartAccess {
    static ChartColumn& column(Strategy& strategy, std::size_t index) {
        return strategy.columns_[index];
    }
    static const ChartColumn& column(const Strategy& strategy, std::size_t index) {
        return strategy.columns_[index];
    }
    static Result<std::size_t> parse_column(int dealer_shows, std::string_view up);

    /// Refuses a chart whose columns are for another number of face-up cards.
    static Status check_fits(const Strategy& strategy, const Rules& rules);
};

/// Refuses more or fewer cards than the dealer shows.
Status check_up_cards(std::span<const Card> up, int dealer_shows);

}  // namespace blackjack::detail
