#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "detail/base/fixed_vector.hpp"
#include "pay_table.hpp"
#include "status.hpp"

namespace blackjack {

/// What a side bet is judged on.
enum class SideBetCards : std::uint8_t {
    hand,          ///< The seat's first two cards, as dealt.
    hand_and_up,   ///< Those and the up card.
    each_with_up,  ///< Each of the two with the up card. The prizes add up.
    dealer,        ///< The dealer's final hand.
};

template <>
inline constexpr auto detail::names<SideBetCards> =
    detail::name_list("hand", "hand_and_up", "each_with_up", "dealer");

namespace detail {

inline constexpr std::array<std::string_view, 10> built_in_side_bet_texts{
    "perfect-pairs/hand/pair+suited@25/pair+colored@12/pair@6",
    "21+3/hand_and_up/trips+suited@100/straight+suited@40/trips@30/straight@10/suited@5",
    "21+3-classic/hand_and_up/trips@9/straight@9/suited@9",
    ("lucky-ladies/hand/ranks:QQ+hearts+dealer_natural@1000/ranks:QQ+hearts@125/"
     "total:20+pair+suited@19/total:20+suited@9/total:20@4"),
    ("lucky-lucky/hand_and_up/ranks:777+suited@200/ranks:678+suited@100/ranks:777@50/"
     "ranks:678@30/total:21+suited@15/total:21@3/total:19-20@2"),
    "royal-match/hand/ranks:KQ+suited@25/suited@5:2",
    "over-13/hand/low:14-20@1",
    "under-13/hand/low:2-12@1",
    "match-the-dealer/each_with_up/pair+suited@11/pair@4",
    "buster/dealer/bust+cards:8-22@250/bust+cards:7@50/bust+cards:6@12/bust+cards:5@4/bust@2",
};

constexpr std::string_view side_bet_name_in(std::string_view text) { return take_until(text, "/"); }

}  // namespace detail

/// The side bets that `SideBet::parse` and rules text take by name alone.
inline constexpr auto built_in_side_bets = [] {
    std::array names = detail::built_in_side_bet_texts;
    for (std::string_view& each : names) each = detail::side_bet_name_in(each);
    return names;
}();

/// A name, the cards that are judged, and a pay table.
class SideBet {
public:
    static constexpr std::size_t max_name_size = 24;

    /// Converts to `std::string_view`, and compares with one.
    using Name = detail::FixedText<max_name_size>;

    /// Reads a built-in name, or `name/cards/pay table`, such as "mine/hand/pair@10".
    static Result<SideBet> parse(std::string_view text) {
        if (text.find('/') == std::string_view::npos) {
            const auto& known = built_in_side_bets;
            const Result<std::size_t> index = detail::find_name("", text, known);
            if (index) return parse(detail::built_in_side_bet_texts[*index]);
            return detail::invalid(Reason::unknown_side_bet, "side bet ", detail::Quoted{text},
                                   " is neither built in nor written as name/cards/pay table",
                                   detail::suggestion(text, known));
        }
        const std::string name = detail::lower_case(detail::take_until(text, "/"));
        if (name.empty() || name.size() > max_name_size ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-") != std::string::npos) {
            return detail::invalid("a side bet's name has 1 to ", max_name_size,
                                   " of a-z, 0-9, + and -, unlike ", detail::Quoted{name});
        }
        const auto cards =
            detail::parse_name<SideBetCards>("the cards", detail::take_until(text, "/"));
        if (!cards) return detail::invalid("side bet ", name, ": ", cards.message());
        const Result<PayTable> table = PayTable::parse(text.empty() ? "none" : text);
        if (!table) return detail::invalid("side bet ", name, ": ", table.message());
        if (table->empty())
            return detail::invalid("side bet ", name, " needs a pay table, such as pair@6");
        SideBet bet;
        bet.name_ = Name(name);
        bet.cards_ = *cards;
        bet.table_ = *table;
        return bet;
    }

    constexpr const Name& name() const BLACKJACK_BORROWED { return name_; }
    constexpr SideBetCards cards() const { return cards_; }
    constexpr const PayTable& pay_table() const BLACKJACK_BORROWED { return table_; }

    constexpr bool uses_up_card() const {
        return cards_ == SideBetCards::hand_and_up || cards_ == SideBetCards::each_with_up;
    }

    constexpr bool operator==(const SideBet&) const = default;

private:
    Name name_;
    SideBetCards cards_ = SideBetCards::hand;
    PayTable table_;
};

/// The name of a built-in side bet, or else `name/cards/pay table`.
inline std::string to_string(const SideBet& bet) {
    std::string text = bet.name().c_str();
    text.append("/").append(to_string(bet.cards())).append("/").append(to_string(bet.pay_table()));
    for (const std::string_view built_in : detail::built_in_side_bet_texts) {
        if (text == built_in) return bet.name().c_str();
    }
    return text;
}

/// The side bets that a table offers.
class SideBets {
public:
    static constexpr std::size_t max_size = 4;

    /// Reads "none", or side bets that are separated by spaces.
    static Result<SideBets> parse(std::string_view text) {
        SideBets bets;
        if (detail::equal_ignoring_case(text, "none")) return bets;
        for (auto word = detail::take_word(text); !word.empty(); word = detail::take_word(text)) {
            if (Status status = bets.add(word); !status) return status;
        }
        return bets;
    }

    /// Adds one, as `SideBet::parse` reads it. A repeat changes nothing.
    Status add(std::string_view text) {
        const Result<SideBet> bet = SideBet::parse(text);
        if (!bet) return bet.status();
        if (const auto index = find(bet->name())) {
            if (bets_[*index] == *bet) return {};
            return detail::invalid("two side bets are named ", bet->name().c_str());
        }
        if (size() == max_size) {
            return detail::invalid("a table has at most ", max_size, " side bets, and ",
                                   bet->name().c_str(), " is one more");
        }
        bets_.push_back(*bet);
        return {};
    }

    /// The place of the one with this name, in any letter case.
    constexpr std::optional<std::size_t> find(std::string_view name) const {
        for (std::size_t index = 0; index < size(); ++index) {
            if (detail::equal_ignoring_case(bets_[index].name(), name)) return index;
        }
        return std::nullopt;
    }

    constexpr std::size_t size() const { return bets_.size(); }
    constexpr bool empty() const { return bets_.empty(); }
    constexpr const SideBet* begin() const BLACKJACK_BORROWED { return bets_.begin(); }
    constexpr const SideBet* end() const BLACKJACK_BORROWED { return bets_.end(); }
    constexpr const SideBet& operator[](std::size_t index) const BLACKJACK_BORROWED {
        return bets_[index];
    }

    constexpr bool operator==(const SideBets&) const = default;

private:
    detail::FixedVector<SideBet, max_size> bets_;
};

inline std::string to_string(const SideBets& bets) {
    std::string text;
    for (const SideBet& bet : bets) detail::add_word(text, to_string(bet));
    return bets.empty() ? "none" : text;
}

namespace detail {

inline Status no_such_side_bet(const SideBets& bets, std::string_view name) {
    Status refusal =
        invalid(Reason::unknown_side_bet, "this table has no side bet ", Quoted{name},
                bets.empty() ? "; name it in the rules first, as in '6D 21+3'" : "; it has");
    for (const SideBet& bet : bets) {
        refusal = invalid(Reason::unknown_side_bet, refusal.message(),
                          &bet == bets.begin() ? " " : ", ", bet.name().c_str());
    }
    return refusal;
}

}  // namespace detail

}  // namespace blackjack
