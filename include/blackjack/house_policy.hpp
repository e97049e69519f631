#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "detail/base/text.hpp"
#include "status.hpp"

namespace blackjack {

/// When the dealer hits: a table over the dealer's total and whether it is soft.
class HousePolicy {
public:
    /// Asks `hits(total, soft)` once for each of hard 4 to 21 and soft 12 to 21.
    template <class Hits>
        requires std::is_invocable_r_v<bool, Hits&, int, bool>
    constexpr HousePolicy(Hits hits) {  // NOLINT(*-value-param): it may change as it is asked.
        for (const bool soft : {false, true}) {
            for (int total = lowest(soft); total <= 21; ++total) {
                if (hits(total, soft)) hits_ |= bit(total, soft);
            }
        }
    }

    /// Hits below 17.
    static constexpr HousePolicy s17() {
        return [](int total, bool /*soft*/) { return total < 17; };
    }

    /// Hits below 17, and soft 17 too.
    static constexpr HousePolicy h17() {
        return [](int total, bool soft) { return total < (soft ? 18 : 17); };
    }

    /// Reads "s17", "h17", or the totals that hit, such as "hard:4-15+17/soft:12-21".
    static Result<HousePolicy> parse(std::string_view text) {
        const std::string lower = detail::lower_case(text);
        if (lower == "s17") return s17();
        if (lower == "h17") return h17();
        std::string_view soft = lower;
        const std::string_view hard = detail::take_until(soft, "/");
        HousePolicy policy;
        if (policy.read_totals(hard, false) && policy.read_totals(soft, true)) return policy;
        return detail::invalid(
            "dealer must be s17, h17 or the totals that hit, within hard:4-21/soft:12-21, not ",
            detail::Quoted{text});
    }

    constexpr bool hits(int total, bool soft) const {
        // No bit is set above 21. Asking only whether the shift is safe is easier to predict.
        return static_cast<unsigned>(total) < 32 && (hits_ >> place(total, soft) & 1) != 0;
    }

    constexpr bool operator==(const HousePolicy&) const = default;

    friend std::string to_string(const HousePolicy& policy);

private:
    constexpr HousePolicy() = default;

    static constexpr int lowest(bool soft) { return soft ? 12 : 4; }

    static constexpr int place(int total, bool soft) {
        return (2 * total) + static_cast<int>(soft);
    }
    static constexpr std::uint64_t bit(int total, bool soft) {
        return std::uint64_t{1} << place(total, soft);
    }

    bool read_totals(std::string_view text, bool soft) {
        if (detail::take_until(text, ":") != (soft ? "soft" : "hard")) return false;
        if (text == "none") return true;
        if (text.empty() || !detail::is_digit(text.back())) return false;
        while (!text.empty()) {
            const std::string_view range = detail::take_until(text, "+");
            const std::size_t dash = range.find('-');
            const auto first = detail::parse_integer<int>(range.substr(0, dash));
            const auto last = dash == std::string_view::npos
                                  ? first
                                  : detail::parse_integer<int>(range.substr(dash + 1));
            if (!first || !last || *first < lowest(soft) || *last < *first || *last > 21) {
                return false;
            }
            for (int total = *first; total <= *last; ++total) hits_ |= bit(total, soft);
        }
        return true;
    }

    std::string written_totals(bool soft) const {
        std::string text;
        for (int total = lowest(soft); total <= 21; ++total) {
            if (!hits(total, soft)) continue;
            if (!hits(total - 1, soft)) {
                if (!text.empty()) text += '+';
                text += std::to_string(total);
            } else if (!hits(total + 1, soft)) {
                text += '-';
                text += std::to_string(total);
            }
        }
        return text.empty() ? "none" : text;
    }

    std::uint64_t hits_ = 0;
};

inline std::string to_string(const HousePolicy& policy) {
    if (policy == HousePolicy::s17()) return "s17";
    if (policy == HousePolicy::h17()) return "h17";
    return "hard:" + policy.written_totals(false) + "/soft:" + policy.written_totals(true);
}

}  // namespace blackjack
