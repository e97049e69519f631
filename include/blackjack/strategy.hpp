#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "action.hpp"
#include "detail/base/names.hpp"
#include "game.hpp"
#include "round.hpp"
#include "rules.hpp"
#include "status.hpp"

namespace blackjack {

/// What a cell of a chart says. Those that split are for the rows of pairs only.
enum class Code : std::uint8_t {
    S,   ///< Stand.
    H,   ///< Hit.
    Dh,  ///< Double, or else hit.
    Ds,  ///< Double, or else stand.
    Rh,  ///< Surrender, or else hit.
    Rs,  ///< Surrender, or else stand.
    P,   ///< Split, or else play the total.
    Rp,  ///< Surrender, or else as P.
    Ph,  ///< As P where doubling after a split is allowed, or else as H.
    Ps,  ///< As P where doubling after a split is allowed, or else as S.
    Pd,  ///< As P where doubling after a split is allowed, or else as Dh.
};

namespace detail {

template <>
inline constexpr auto names<Code> =
    name_list("S", "H", "Dh", "Ds", "Rh", "Rs", "P", "Rp", "Ph", "Ps", "Pd");

inline constexpr std::size_t chart_rows = 38;
inline constexpr std::size_t most_chart_columns = 27;
using ChartColumn = std::array<Code, chart_rows>;

struct ChartAccess;

}  // namespace detail

inline Result<Code> parse_code(std::string_view text) {
    return detail::parse_name<Code>("a chart's code", text);
}

/// A strategy chart: what to do with each total or pair against the dealer's face-up cards.
/// It goes by total, ignores the number of cards, and declines insurance.
class Strategy {
public:
    /// A chart that always stands, to fill in, for a dealer who shows 0, 1 or 2 cards.
    static Result<Strategy> create(int dealer_shows = 1);

    /// The best chart for these rules: no change of one cell improves it.
    static Result<Strategy> basic(const Rules& rules = {});

    /// "hard 4" to "hard 21", "soft 12" to "soft 21", then "pair 2" to "pair T" and "pair A".
    static std::vector<std::string> rows();

    /// "2" to "T" and "A"; with no card up, "any"; with two, "hard 4" to "soft 21".
    std::vector<std::string> columns() const;

    int dealer_shows() const { return dealer_shows_; }

    /// `up` is the dealer's face-up cards as text, or the name of a column.
    Result<Code> cell(std::string_view row, std::string_view up) const;
    Status set_cell(std::string_view row, std::string_view up, Code code);

    /// The legal action that the chart takes in the decision at hand.
    Result<Action> action(const Round& round) const;
    Result<Action> action(const Game& game) const { return action(game.round()); }

    std::string to_csv() const;

    bool operator==(const Strategy&) const = default;

private:
    friend struct detail::ChartAccess;

    explicit Strategy(int dealer_shows) : dealer_shows_(dealer_shows) {}

    int dealer_shows_;
    std::array<detail::ChartColumn, detail::most_chart_columns> columns_{};
};

}  // namespace blackjack
