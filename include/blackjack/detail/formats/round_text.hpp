#pragma once

// The words that saves and histories share: amounts, bets and moves.

#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../../event.hpp"
#include "../../round.hpp"

namespace blackjack::detail {

using Amounts = std::vector<std::optional<Money>>;

inline std::string write_amounts(std::span<const std::optional<Money>> amounts) {
    std::string line;
    for (const auto& amount : amounts) add_word(line, amount ? std::to_string(*amount) : "none");
    return line;
}

inline Result<Amounts> read_amounts(std::string_view line) {
    Amounts amounts;
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
        const auto amount = parse_integer<Money>(word);
        if (amount ? *amount < 0 : word != "none") return invalid("bad amount ", Quoted{word});
        if (amounts.size() == max_seats) return invalid("it has more than 7 seats");
        amounts.push_back(amount);
    }
    return amounts;
}

inline std::string write_owners(std::span<const int> owners) {
    std::string line;
    for (const int owner : owners) add_word(line, std::to_string(owner));
    return line;
}

/// A number for each seat.
template <class Number>
Result<FixedVector<Number, max_seats>> read_numbers(std::string_view line) {
    FixedVector<Number, max_seats> numbers;
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
        const auto number = parse_integer<Number>(word);
        if (!number) return invalid("bad number ", Quoted{word});
        if (numbers.size() == max_seats) return invalid("it has more than 7 seats");
        numbers.push_back(*number);
    }
    return numbers;
}

/// What was on the table before the cards. Each is empty if the table is clear.
struct OpeningText {
    std::string owners;
    std::string bankrolls;  // For each owner.
    std::string bets;
    std::string side_bets;  // Each as seat:name:amount.

    static OpeningText of(const Round& round) {
        OpeningText text;
        Amounts bankrolls;
        for (int seat = 0; const Player& player : round.players()) {
            const auto owner = static_cast<std::size_t>(player.owner());
            bankrolls.resize((std::max)(bankrolls.size(), owner + 1));
            bankrolls[owner] = player.opening_bankroll();
            add_word(text.owners, std::to_string(owner));
            add_word(text.bets, std::to_string(player.bet()));
            for (std::size_t index = 0; const SideBet& bet : round.rules().side_bets) {
                const Money stake = player.side_stake(index++);
                if (stake == 0) continue;
                add_word(text.side_bets, std::to_string(seat) + ':' + bet.name().c_str() + ':' +
                                             std::to_string(stake));
            }
            ++seat;
        }
        text.bankrolls = write_amounts(bankrolls);
        return text;
    }

    bool is_clear() const { return bankrolls.empty() && bets.empty() && side_bets.empty(); }

    /// Gives `place` the `Opening`, and returns what it does.
    template <class Place>
    Status read(const Place& place) const {
        const auto seats = read_numbers<int>(owners);
        const auto amounts = read_amounts(bankrolls);
        const auto placed = read_numbers<Money>(bets);
        for (const Status* status : {&seats.status(), &amounts.status(), &placed.status()}) {
            if (!*status) return *status;
        }
        if (amounts->empty()) return invalid("the round has no bankrolls");
        constexpr std::size_t most_stakes = max_seats * SideBets::max_size;
        FixedVector<SideStake, most_stakes> stakes;
        std::string_view rest = side_bets;
        for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
            const std::vector<std::string_view> parts = pieces_of(word, ':');
            const auto seat = parse_integer<int>(parts.front());
            const auto amount = parse_integer<Money>(parts.back());
            if (parts.size() != 3 || !seat || !amount)
                return invalid("bad side bet ", Quoted{word});
            if (stakes.size() == most_stakes) return invalid("it has too many side bets");
            stakes.push_back({*seat, parts[1], *amount});
        }
        return place(Opening{*placed, *seats, *amounts, stakes});
    }
};

/// Adds "hit", or "double:5" where the rules let the action take an amount.
inline void add_move(std::string& line, const Rules& rules, Action action, Money amount) {
    add_word(line, to_string(action));
    if (!may_be_for_less(action, rules) || amount == 0) return;
    std::array<char, 24> digits{':'};
    line.append(digits.data(), std::to_chars(&digits[1], &digits.back(), amount).ptr);
}

inline Result<Move> read_move(std::string_view word) {
    std::string_view amount = word;
    const std::string_view name = take_until(amount, ":");
    const Result<Action> action = parse_action(name);
    if (!action) return action.status();
    if (name == word) return Move(*action);
    if (const auto number = parse_integer<Money>(amount)) return Move(*action, number);
    return invalid("bad amount ", Quoted{word});
}

}  // namespace blackjack::detail
