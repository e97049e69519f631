#pragma once

// How a chart is laid out, and how its codes turn into actions.

#include <algorithm>
#include <blackjack/detail/play/legality.hpp>
#include <blackjack/detail/play/round_access.hpp>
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
        case Code::Rp:
            if (legal.contains(Action::surrender)) return Action::surrender;
            break;
        case Code::P:
        case Code::Ph:
        case Code::Ps:
        case Code::Pd: break;
    }
    return legal.contains(Action::split) ? std::optional(Action::split) : std::nullopt;
}

inline Situation situation_in_play(const Round& round) {
    return RoundAccess::situation_in_play(round);
}

/// Sheets 1 to 7 are for hands of at least 3 to 9 cards. No Charlie is asked with more.
inline constexpr std::size_t main_sheet = 0;
inline constexpr int most_cards_of_a_sheet = 9;
inline constexpr std::size_t doubled_sheet = 8;
inline constexpr std::size_t free_sheet = 9;
inline constexpr std::size_t chart_sheets = 10;

constexpr std::size_t sheet_for_cards(int cards) {
    return static_cast<std::size_t>(std::min(cards, most_cards_of_a_sheet) - 2);
}

struct SheetRow {
    std::size_t sheet = main_sheet;
    std::size_t row = 0;
};

/// A row of the main sheet.
Result<std::size_t> parse_row(std::string_view label);
Result<SheetRow> parse_sheet_row(std::string_view label);

struct ChartAccess {
    static ChartColumn& column(Strategy& strategy, std::size_t index) {
        return strategy.columns_[index];
    }
    static const ChartColumn& column(const Strategy& strategy, std::size_t index) {
        return strategy.columns_[index];
    }

    static bool has(const Strategy& strategy, SheetRow at) {
        if (at.sheet == main_sheet) return true;
        return !strategy.sheets_.empty() &&
               (strategy.sheets_[at.sheet - 1].rows >> at.row & 1) != 0;
    }

    /// The row that a hand goes by: the one for a doubled hand, or the one for a free stake, or the
    /// one for the most cards that the hand has.
    static SheetRow row_for(const Strategy& strategy, const Situation& at) {
        const std::size_t row = total_row(at.value, at.soft);
        if (at.doubles > 0) return {doubled_sheet, row};
        if (strategy.sheets_.empty()) return {main_sheet, row};
        if (at.free_stake > 0 && has(strategy, {free_sheet, row})) return {free_sheet, row};
        return or_inherited(strategy, {sheet_for_cards(at.cards), row});
    }

    /// Of a row that the chart lacks, what it inherits. A doubled hand inherits nothing, and
    /// stands.
    static Code code(const Strategy& strategy, SheetRow wanted, std::size_t column) {
        const SheetRow at = or_inherited(strategy, wanted);
        if (at.sheet == main_sheet) return strategy.columns_[column][at.row];
        return has(strategy, at) ? strategy.sheets_[at.sheet - 1].columns[column][at.row] : Code::S;
    }

    /// A row that the chart lacks is added first, with the codes that it inherited.
    static Code& cell(Strategy& strategy, SheetRow at, std::size_t column);

    static Result<std::size_t> parse_column(int dealer_shows, std::string_view up);

    /// Refuses a chart whose columns are for another number of face-up cards.
    static Status check_fits(const Strategy& strategy, const Rules& rules);

private:
    static SheetRow or_inherited(const Strategy& strategy, SheetRow at) {
        while (at.sheet != doubled_sheet && !has(strategy, at))
            at.sheet = at.sheet == free_sheet ? main_sheet : at.sheet - 1;
        return at;
    }
};

/// One column of a chart with all its sheets, or no chart.
struct ChartView {
    const Strategy* chart = nullptr;
    std::size_t column = 0;

    explicit operator bool() const { return chart != nullptr; }

    /// What it says about a hand that is not to be split.
    Action follow_total(const Situation& at, Actions legal, const Rules& rules) const {
        const Code code = ChartAccess::code(*chart, ChartAccess::row_for(*chart, at), column);
        return detail::follow(code, legal, rules).value_or(Action::stand);
    }

    /// What it says about a hand in play.
    Action follow(const Situation& at, Actions legal, const Rules& rules) const {
        if (holds_pair(at)) {
            const Code code = ChartAccess::column(*chart, column)[pair_row(at.first.value())];
            if (const auto action = detail::follow(code, legal, rules)) return *action;
        }
        return follow_total(at, legal, rules);
    }
};

/// Refuses more or fewer cards than the dealer shows.
Status check_up_cards(std::span<const Card> up, int dealer_shows);

}  // namespace blackjack::detail
