#pragma once

// What an agent in the Casino environments is told, and how it answers.

#include <array>
#include <blackjack/round.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace blackjack::environments {

/// The actions by their numbers, which never change. Stand and hit are as in Blackjack-v1, and the
/// passive choice is always the lowest legal number. Casino-v0 ends at `insure`; in Casino-v1 the
/// bets follow.
inline constexpr std::array casino_actions{Action::stand,  Action::hit,        Action::double_,
                                           Action::split,  Action::decline,    Action::surrender,
                                           Action::insure, Action::even_money, Action::switch_};

constexpr int number_of(Action action) {
    return static_cast<int>(std::find(casino_actions.begin(), casino_actions.end(), action) -
                            casino_actions.begin());
}

/// The values of the field `question`. Casino-v0 ends at `none`.
enum Asked : std::uint8_t {
    asked_play,
    asked_insurance,
    asked_early_surrender,
    asked_none,
    asked_even_money,
    asked_switch,
    asked_bet
};

/// An agent plays one seat, or with `switching` two.
inline constexpr std::size_t most_seats = 2;
using detail::seats_of_a_player;

namespace field {

inline constexpr int most_waiting = detail::max_hands - 1;
inline constexpr int most_finished = (most_seats * detail::max_hands) - 1;

/// The places in a `CasinoObservation`, which docs/learning.md explains. An agent is shown only
/// those that its rules need.
enum Place : std::uint8_t {
    total,
    dealer,
    soft,
    pair,
    can_hit,
    can_double,
    can_split,
    can_surrender,
    cards,
    dealer_second,
    question,  ///< The last of Casino-v0.
    dealer_natural,
    bet,
    insured,
    doubles,
    free_stake,
    suits,
    hands,
    split_ace,
    seat,
    partner_natural,
    ranks,                                    ///< A count for each of the 13.
    own_cards = ranks + 13,                   ///< Two cards, each with its suit behind it.
    partner_cards = own_cards + 4,            ///< The same.
    waiting = partner_cards + 4,              ///< A card and its suit for each hand.
    finished = waiting + (2 * most_waiting),  ///< The `Finished` of each hand.
    unseen = finished + (4 * most_finished),  ///< A count for each of the ten values.
    legal_bits = unseen + 10,  ///< A bit for each legal action's number, and then one for the bets.
    was_illegal,
    count
};

enum Finished : std::uint8_t { finished_as, finished_stake, finished_free_stake, finished_bonus };

}  // namespace field

using CasinoObservation = std::array<std::int16_t, field::count>;

/// Refuses what that version of the environment cannot play.
Status check_playable(const Rules& rules, int version);

/// How many cards there are of each value, the ace first.
using ValueCounts = std::array<std::int16_t, 10>;

ValueCounts by_value(const CardCounts& cards);
CardCounts face_up_cards(const Round& round);

/// Turns rounds into observations. A `Round` knows nothing hidden, so neither do they.
class Observer {
public:
    struct Settings {
        int version = 1;
        bool unseen = false;
        std::vector<Money> bets;  ///< To choose from, or none.
    };

    Observer(const Rules& playable, Settings settings);

    const Rules& rules() const { return rules_; }
    const Settings& settings() const { return settings_; }
    int bets() const { return static_cast<int>(settings_.bets.size()); }
    int actions() const;

    /// The name and the size of each field, the unseen cards apart.
    const std::vector<std::pair<std::string, int>>& fields() const { return fields_; }

    /// The places of those fields, of any unseen cards, of `legal_bits` and of `was_illegal`.
    std::span<const std::uint8_t> shown() const { return shown_; }

    /// Fills in `seen`, which is all zeros, for the hand `at`, or for the choice of a bet if
    /// nothing is dealt. `bet` counts from 1.
    void observe(const Round& round, Turn at, int bet, const ValueCounts& seen_cards,
                 CasinoObservation& seen) const;

    /// Of the decision at hand, in a round dealt from a full shoe.
    Result<CasinoObservation> observe_from_full_shoe(const Round& round, int bet) const;

    /// Puts what an agent was shown of `fields()` back in its places. There is a value for each.
    Result<CasinoObservation> read(std::span<const std::int64_t> values) const;

private:
    void study_rules();
    void show(int place, std::string name, int size);
    void show_card(int place, const std::string& name, bool with_rank);
    void show_hand_in_play();
    void show_other_hands();

    void observe_stakes_and_cards(const Round& round, Turn at, CasinoObservation& seen) const;
    void observe_bonus_chances(const PlayerHand& held, CasinoObservation& seen) const;
    void observe_other_hands(const Round& round, Turn at, CasinoObservation& seen) const;
    void observe_cards(const Hand& hand, int place, CasinoObservation& seen) const;
    int result_of(const detail::FinalHand& hand) const;

    Rules rules_;
    Settings settings_;
    std::vector<std::pair<std::string, int>> fields_;
    std::vector<std::uint8_t> shown_;

    ValueCounts full_shoe_{};   // An infinite deck always looks like one full pack.
    int most_cards_told_ = 10;  // No Charlie needs more, and the cap keeps an agent's tables small.
    int lowest_dealer_total_ = 21;
    unsigned ranks_that_matter_ = 0;  // A bit for each rank that a bonus looks at.
    bool suits_matter_ = false;
    bool faces_differ_ = false;  // Whether a king is not as good as any ten.
};

}  // namespace blackjack::environments
