#pragma once

#include <optional>
#include <span>

#include "../rules.hpp"
#include "settlement.hpp"

namespace blackjack {

inline constexpr int max_seats = 7;

namespace detail {

/// Seven naturals at 100:1 on this bet still fit in Money.
inline constexpr Money largest_safe_bet = 10'000'000'000'000'000;

inline Status check_seats(Money seats) { return check_range<1, max_seats>("seats", seats); }

inline Status check_bankroll(std::optional<Money> bankroll) {
    return bankroll ? check_range<0, max_money>("bankroll", *bankroll) : Status{};
}

inline Status check_bet(const Rules& rules, std::size_t seat, Money bet,
                        std::optional<Money> bankroll) {
    const auto cannot = [&](const auto&... cause) {
        return invalid("seat ", seat, " cannot bet ", bet, ": ", cause...);
    };
    if (bankroll && *bankroll < 0) return check_bankroll(bankroll);
    if (bet == 0) return {};
    if (bet < rules.min_bet) return cannot("min_bet is ", rules.min_bet);
    if (bet > rules.max_bet) return cannot("max_bet is ", rules.max_bet);
    if (bet > largest_safe_bet) return cannot("winnings on more than 10^16 could overflow");
    if (!bankroll) return {};
    if (bet > *bankroll) return cannot("its bankroll is ", *bankroll);
    // The first test spares an ordinary bankroll the division in the second.
    if (*bankroll > max_money - (100 * bet) && *bankroll > max_money - best_net(rules, bet)) {
        return cannot("a win could overflow its bankroll");
    }
    return {};
}

inline Status check_bets(const Rules& rules, std::span<const Money> bets,
                         std::span<const std::optional<Money>> bankrolls) {
    if (bets.empty() || bets.size() > max_seats) {
        return invalid("give one bet for each of 1 to 7 seats, not ", bets.size(), " bets");
    }
    if (!bankrolls.empty() && bankrolls.size() != bets.size()) {
        return invalid("give one bet for each of the ", bankrolls.size(), " seats, not ",
                       bets.size(), " bets");
    }
    bool anyone_bets = false;
    for (std::size_t seat = 0; seat < bets.size(); ++seat) {
        const auto bankroll = bankrolls.empty() ? std::nullopt : bankrolls[seat];
        if (Status status = check_bet(rules, seat, bets[seat], bankroll); !status) return status;
        anyone_bets |= bets[seat] > 0;
    }
    return anyone_bets ? Status{} : invalid("at least one seat must bet more than 0");
}

}  // namespace detail
}  // namespace blackjack
