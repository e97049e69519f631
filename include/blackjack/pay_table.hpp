#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "detail/base/fixed_vector.hpp"
#include "detail/pay/line_text.hpp"
#include "detail/pay/pay_line.hpp"
#include "status.hpp"

namespace blackjack {

/// Lines of which the first that matches pays, for bonuses and side bets alike.
class PayTable {
public:
    static constexpr std::size_t max_lines = 12;

    /// No lines: it never pays.
    constexpr PayTable() = default;

    /// Reads "none", or lines such as "pair+suited@25/pair@6". docs/variants.md has the notation.
    static Result<PayTable> parse(std::string_view text) {
        PayTable table;
        if (detail::equal_ignoring_case(text, "none")) return table;
        if (text.size() > longest_text) {
            return detail::invalid("a pay table's text has at most ", longest_text, " characters");
        }
        for (const std::string_view written : detail::pieces_of(text, '/')) {
            const Result<PayLine> line =
                table.size() < max_lines
                    ? detail::read_pay_line(written)
                    : detail::invalid("a pay table has at most ", max_lines, " lines");
            if (!line) {
                return detail::invalid("line ", table.size() + 1, ", ", detail::Quoted{written},
                                       ": ", line.message());
            }
            table.lines_.push_back(*line);
        }
        return table;
    }

    constexpr std::size_t size() const { return lines_.size(); }
    constexpr bool empty() const { return lines_.empty(); }
    constexpr const PayLine* begin() const BLACKJACK_BORROWED { return lines_.begin(); }
    constexpr const PayLine* end() const BLACKJACK_BORROWED { return lines_.end(); }
    constexpr const PayLine& operator[](std::size_t index) const BLACKJACK_BORROWED {
        return lines_[index];
    }

    constexpr bool operator==(const PayTable&) const = default;

private:
    static constexpr std::size_t longest_text = 4096;

    detail::FixedVector<PayLine, max_lines> lines_;
};

inline std::string to_string(const PayTable& table) {
    std::string text;
    for (const PayLine& line : table) text.append(text.empty() ? "" : "/").append(to_string(line));
    return table.empty() ? "none" : text;
}

namespace detail {

/// A line's place in its table. `no_line` is after them all, so the lesser of two comes first.
using LineNumber = std::uint8_t;
inline constexpr LineNumber no_line = PayTable::max_lines;

BLACKJACK_PURE constexpr LineNumber line_that_pays(const PayTable& table,
                                                   const JudgedCards& judged) {
    for (std::size_t line = 0; line < table.size(); ++line) {
        if (table[line].matches(judged)) return static_cast<LineNumber>(line);
    }
    return no_line;
}

constexpr bool mentions(const PayTable& table, Condition condition) {
    return std::any_of(table.begin(), table.end(),
                       [&](const PayLine& line) { return line.conditions().has(condition); });
}

}  // namespace detail
}  // namespace blackjack
