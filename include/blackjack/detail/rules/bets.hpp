#pragma once

#include <array>
#include <optional>
#include <span>

#include "../../rules.hpp"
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

BLACKJACK_COLD inline Status check_unusual_bet(const Rules& rules, std::size_t seat, Money bet,
                                               std::optional<Money> bankroll) {
    const auto cannot = [&](const auto&... cause) {
        return invalid("seat ", seat, " cannot bet ", bet, ": ", cause...);
    };
    if (Status status = check_bankroll(bankroll); !status || bet == 0) return status;
    if (bet < rules.min_bet) return cannot("min_bet is ", rules.min_bet);
    if (bet > rules.max_bet) return cannot("max_bet is ", rules.max_bet);
    if (bet > largest_safe_bet) return cannot("winnings on more than 10^16 could overflow");
    if (bankroll && bet > *bankroll) return cannot("its bankroll is ", *bankroll);
    if (bankroll && *bankroll > max_money - best_net(rules, bet)) {
        return cannot("a win could overflow its bankroll");
    }
    return {};
}

/// Within every limit by so much that no closer look is needed.
BLACKJACK_INLINE bool is_usual_bet(const Rules& rules, Money bet, Money bankroll) {
    return bet >= rules.min_bet && bet <= rules.max_bet && bet <= bankroll &&
           bankroll <= largest_safe_bet;
}

inline constexpr std::array<std::optional<Money>, max_seats> no_limits{};

BLACKJACK_INLINE Status check_bets(const Rules& rules, std::span<const Money> bets,
                                   std::span<const std::optional<Money>> bankrolls) {
    if (bankrolls.size() != bets.size()) {
        return invalid("give as many bets as there are seats: ", bankrolls.size(), ", not ",
                       bets.size());
    }
    if (bets.size() > max_seats) return invalid("there are at most 7 seats");
    bool anyone_bets = false;
    for (std::size_t seat = 0; seat < bets.size(); ++seat) {
        if (!is_usual_bet(rules, bets[seat], bankrolls[seat].value_or(largest_safe_bet))) {
            Status status = check_unusual_bet(rules, seat, bets[seat], bankrolls[seat]);
            if (!status) return status;
        }
        anyone_bets |= bets[seat] > 0;
    }
    return anyone_bets ? Status{} : invalid("at least one seat must bet more than 0");
}

}  // namespace detail
}  // namespace blackjack
