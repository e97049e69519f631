#pragma once

// Rules, and the one list of its fields. Text, checks, saves and every binding follow that list.

#include <cstdint>
#include <string_view>

#include "../../hand.hpp"
#include "../../house_policy.hpp"
#include "../../money.hpp"
#include "../../pack.hpp"
#include "../../side_bet.hpp"

namespace blackjack {

enum class HoleCard : std::uint8_t { peek, peek_ace, no_peek, none };
enum class PlayerNatural : std::uint8_t { standard, unbeatable, plain };
enum class DealerNatural : std::uint8_t { standard, plain };
enum class Ties : std::uint8_t { push, dealer };
enum class DoubleOn : std::uint8_t { any, nine_to_eleven, ten_to_eleven, none };
enum class SplitOn : std::uint8_t { value, rank };
enum class Surrender : std::uint8_t { none, late, early };
enum class SurrenderToAce : std::uint8_t { same, none, late, early };
enum class LateNaturalTakes : std::uint8_t { all, original_and_busted, busted_plus_one, original };
enum class DoubleCards : std::uint8_t { two, any };
enum class SurrenderOn : std::uint8_t { first_two, any };
enum class Player21 : std::uint8_t { standard, unbeatable };
enum class FreeDouble : std::uint8_t { none, nine_to_eleven, ten_to_eleven, any };
enum class FreeSplit : std::uint8_t { none, except_tens, any };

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
template <>
inline constexpr auto names<DoubleCards> = name_list("two", "any");
template <>
inline constexpr auto names<SurrenderOn> = name_list("first_two", "any");
template <>
inline constexpr auto names<Player21> = name_list("standard", "unbeatable");
template <>
inline constexpr auto names<FreeDouble> = name_list("none", "9-11", "10-11", "any");
template <>
inline constexpr auto names<FreeSplit> = name_list("none", "except_tens", "any");

}  // namespace detail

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
    Pack pack = {};
    bool even_money = false;
    bool double_for_less = false;
    bool insure_for_less = false;
    DoubleCards double_cards = DoubleCards::two;
    int max_doubles = 1;  ///< How often one hand may double.
    bool rescue = false;  ///< A doubled hand may surrender.
    SurrenderOn surrender_on = SurrenderOn::first_two;
    Player21 player_21 = Player21::standard;
    PayTable bonuses = {};
    bool bonus_after_split = true;
    FreeDouble free_double = FreeDouble::none;
    FreeSplit free_split = FreeSplit::none;
    bool switching = false;
    SideBets side_bets = {};

    /// Reads a preset's name, shorthand and fields, such as "2D H17 6:5 surrender=late".
    static inline Result<Rules> parse(std::string_view text);

    /// Refuses a value out of range or a contradiction, and names the field.
    inline Status validate() const;

    constexpr bool operator==(const Rules&) const = default;
};

namespace detail {

inline constexpr int max_decks = 12;
inline constexpr int max_burn = 10;
inline constexpr int max_hands = 4;
inline constexpr int max_doubles = 3;

/// The release that brought a field. What uses no later one is stored in that release's formats.
enum class Release : std::uint8_t { v1_0, v1_1 };

/// The engines that work out a game without playing a `Round` card by card. Each must refuse, or
/// leave to one that does, a field that it does not model.
enum Models : std::uint8_t { no_model = 0, analyzer_model = 1, tuned_model = 2, every_model = 3 };

/// What a field that is a whole number may be.
struct FieldRange {
    Money lowest = 0;
    Money highest = 0;
    bool zero_is_off = false;
};

struct Field {
    std::string_view name;
    Release since = Release::v1_0;
    Models models = no_model;
    FieldRange range = {};
};

/// Calls `visit(field, member)` for each, where `member(rules)` is that field of any struct which
/// has the same names, as the C API's must.
template <class Visit>
constexpr void for_each_field(const Visit& visit) {
    using enum Release;
#define BLACKJACK_FIELD(name, ...) \
    visit(Field{#name, __VA_ARGS__}, [](auto& rules) -> auto& { return rules.name; })
    BLACKJACK_FIELD(decks, v1_0, every_model, {0, max_decks});
    BLACKJACK_FIELD(penetration, v1_0, every_model);
    BLACKJACK_FIELD(burn, v1_0, every_model, {0, max_burn});
    BLACKJACK_FIELD(dealer, v1_0, every_model);
    BLACKJACK_FIELD(aces, v1_0, every_model);
    BLACKJACK_FIELD(dealer_shows, v1_0, every_model, {0, 2});
    BLACKJACK_FIELD(hole_card, v1_0, every_model);
    BLACKJACK_FIELD(player_natural, v1_0, every_model);
    BLACKJACK_FIELD(dealer_natural, v1_0, every_model);
    BLACKJACK_FIELD(natural_pays, v1_0, every_model);
    BLACKJACK_FIELD(ties, v1_0, every_model);
    BLACKJACK_FIELD(stand_on_21, v1_0, every_model);
    BLACKJACK_FIELD(double_on, v1_0, every_model);
    BLACKJACK_FIELD(double_after_split, v1_0, every_model);
    BLACKJACK_FIELD(max_hands, v1_0, every_model, {1, max_hands});
    BLACKJACK_FIELD(split_on, v1_0, every_model);
    BLACKJACK_FIELD(resplit_aces, v1_0, every_model);
    BLACKJACK_FIELD(hit_split_aces, v1_0, every_model);
    BLACKJACK_FIELD(double_split_aces, v1_0, every_model);
    BLACKJACK_FIELD(surrender, v1_0, every_model);
    BLACKJACK_FIELD(surrender_to_ace, v1_0, every_model);
    BLACKJACK_FIELD(insurance, v1_0, every_model);
    BLACKJACK_FIELD(late_natural_takes, v1_0, every_model);
    BLACKJACK_FIELD(charlie, v1_0, every_model, {5, 10, true});
    BLACKJACK_FIELD(push_22, v1_0, every_model);
    BLACKJACK_FIELD(min_bet, v1_0, every_model, {1, max_money});
    BLACKJACK_FIELD(max_bet, v1_0, every_model, {1, max_money});
    BLACKJACK_FIELD(pack, v1_1, every_model);
    BLACKJACK_FIELD(even_money, v1_1, every_model);
    BLACKJACK_FIELD(double_for_less, v1_1, every_model);
    BLACKJACK_FIELD(insure_for_less, v1_1, every_model);
    BLACKJACK_FIELD(double_cards, v1_1, every_model);
    BLACKJACK_FIELD(max_doubles, v1_1, every_model, {1, max_doubles});
    BLACKJACK_FIELD(rescue, v1_1, every_model);
    BLACKJACK_FIELD(surrender_on, v1_1, every_model);
    BLACKJACK_FIELD(player_21, v1_1, every_model);
    BLACKJACK_FIELD(bonuses, v1_1, analyzer_model);
    BLACKJACK_FIELD(bonus_after_split, v1_1, every_model);
    BLACKJACK_FIELD(free_double, v1_1, every_model);
    BLACKJACK_FIELD(free_split, v1_1, every_model);
    BLACKJACK_FIELD(switching, v1_1, analyzer_model);
    BLACKJACK_FIELD(side_bets, v1_1, every_model);
#undef BLACKJACK_FIELD
}

}  // namespace detail
}  // namespace blackjack
