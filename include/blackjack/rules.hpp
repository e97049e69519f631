#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "detail/base/names.hpp"
#include "hand.hpp"
#include "house_policy.hpp"
#include "status.hpp"

namespace blackjack {

/// An amount in the host's smallest unit.
using Money = std::int64_t;

enum class HoleCard : std::uint8_t { peek, peek_ace, no_peek, none };
enum class PlayerNatural : std::uint8_t { standard, unbeatable, plain };
enum class DealerNatural : std::uint8_t { standard, plain };
enum class Ties : std::uint8_t { push, dealer };
enum class DoubleOn : std::uint8_t { any, nine_to_eleven, ten_to_eleven, none };
enum class SplitOn : std::uint8_t { value, rank };
enum class Surrender : std::uint8_t { none, late, early };
enum class SurrenderToAce : std::uint8_t { same, none, late, early };
enum class LateNaturalTakes : std::uint8_t { all, original_and_busted, busted_plus_one, original };

namespace detail {

template <>
inline constexpr auto names<HoleCard> = name_list("peek", "peek_ace", "no_peek", "none");
template <>
inline constexpr auto names<PlayerNatural> = name_list("standard", "unbeatable", "plain");
template <>
inline constexpr auto names<DealerNatural> = name_list("standard", "plain");
template <>
inline constexpr auto names<Ties> = name_list("push", "dealer");
template <>
inline constexpr auto names<DoubleOn> = name_list("any", "9-11", "10-11", "none");
template <>
inline constexpr auto names<SplitOn> = name_list("value", "rank");
template <>
inline constexpr auto names<Surrender> = name_list("none", "late", "early");
template <>
inline constexpr auto names<SurrenderToAce> = name_list("same", "none", "late", "early");
template <>
inline constexpr auto names<LateNaturalTakes> =
    name_list("all", "original_and_busted", "busted_plus_one", "original");

}  // namespace detail

/// Odds such as 3:2: `win` is paid for each `stake` that was bet. 6:4 equals 3:2.
struct Payout {
    int win = 3;
    int stake = 2;

    constexpr bool operator==(const Payout& other) const {
        return std::int64_t{win} * other.stake == std::int64_t{other.win} * stake;
    }
};

/// A rule set: plain data, which docs/rules.md explains field by field.
struct Rules {
    int decks = 6;              ///< 1 to 12, or 0 for an infinite deck.
    double penetration = 0.75;  ///< The share of the shoe that is dealt before a shuffle.
    int burn = 0;               ///< Cards discarded unseen after each shuffle.
    HousePolicy dealer = HousePolicy::s17();
    Aces aces = Aces::flexible;
    int dealer_shows = 1;  ///< How many of the dealer's first two cards are face up.
    HoleCard hole_card = HoleCard::peek;
    PlayerNatural player_natural = PlayerNatural::standard;
    DealerNatural dealer_natural = DealerNatural::standard;
    Payout natural_pays = {3, 2};
    Ties ties = Ties::push;
    bool stand_on_21 = true;
    DoubleOn double_on = DoubleOn::any;
    bool double_after_split = true;
    int max_hands = 4;  ///< Hands that a seat may split to; 1 forbids splitting.
    SplitOn split_on = SplitOn::value;
    bool resplit_aces = false;
    bool hit_split_aces = false;
    bool double_split_aces = false;
    Surrender surrender = Surrender::none;
    SurrenderToAce surrender_to_ace = SurrenderToAce::same;
    bool insurance = true;
    LateNaturalTakes late_natural_takes = LateNaturalTakes::all;
    int charlie = 0;  ///< A hand of this many cards wins; 0 is off.
    bool push_22 = false;
    Money min_bet = 1;
    Money max_bet = 1'000'000'000'000;

    /// Reads a preset's name, shorthand and fields, such as "2D H17 6:5 surrender=late".
    static Result<Rules> parse(std::string_view text);

    /// Refuses a value out of range or a contradiction, and names the field.
    Status validate() const;

    constexpr bool operator==(const Rules&) const = default;
};

/// A named rule set. `Rules::parse` takes the name.
struct Preset {
    std::string_view name;
    std::string_view changes;  ///< From the defaults, as rules text.
};

inline constexpr std::array<Preset, 6> presets{{
    {"fixed-aces",
     "decks=1 penetration=0 aces=eleven dealer_shows=0 player_natural=unbeatable "
     "dealer_natural=plain natural_pays=1:1 stand_on_21=false double_on=none max_hands=1 "
     "insurance=false"},
    {"dealer-wins-ties",
     "decks=1 penetration=0 ties=dealer player_natural=plain dealer_natural=plain "
     "stand_on_21=false double_on=none max_hands=1 insurance=false"},
    {"vegas-strip", "burn=1 surrender=late resplit_aces=true"},
    {"vegas-downtown", "burn=1 decks=2 dealer=h17 penetration=0.65"},
    {"atlantic-city", "burn=1 decks=8 surrender=late"},
    {"european", "burn=1 hole_card=none double_on=9-11 max_hands=2"},
}};

/// Text that parses back to the same rules: the decks, the dealer, and what is not the default.
inline std::string to_string(const Rules& rules);

}  // namespace blackjack

// The definitions need the whole of Rules.
#include "detail/rules/rules_text.hpp"
