#pragma once

#include <array>
#include <vector>

#include "chart.hpp"
#include "hand_odds.hpp"
#include "hand_rules.hpp"

namespace blackjack::detail {

/// Values closer than this, per unit bet, differ only by rounding.
inline constexpr double tie = 1e-13;

/// What each hand gains over busting, from there on, as `HandOdds` scales it. Values flow from
/// longer hands to shorter ones, and each is worked out once.
class HandValues {
public:
    /// Plays by the totals of `chart`, or without one as well as possible, which needs the odds of
    /// unsplit hands. `odds` has every hand prepared that is asked about, with its sequels.
    HandValues(const HandRules& play, const HandOdds& odds, ChartView chart = {})
        : play_(play), odds_(odds), chart_(chart) {}

    const HandRules& play() const { return play_; }

    Action action(ClassId id, StakeId stake) {
        const Known& known = known_at(stake)[id];
        if (known.action == Action::decline) work_out(id, stake);
        return known.action;
    }

    BySecondCard gain_of(ClassId id, StakeId stake, Action action);

    /// As `gain_of`, with the busting that it is a gain over.
    double value_of(ClassId id, Action action) {
        return (odds_.worth(play_.classes()[id].node, play_.busting(0)) + gain_of(id, 0, action))
            .other;
    }

    /// For when the chart has changed.
    void forget() {
        for (auto& each : known_) each.clear();
    }

private:
    struct Known {
        BySecondCard gain;
        Action action = Action::decline;  // Until it is worked out.
    };

    BLACKJACK_INLINE Known* known_at(StakeId stake) {
        std::vector<Known>& all = known_[stake];
        if (all.empty()) all.resize(play_.classes().size());
        return all.data();
    }

    void work_out(ClassId id, StakeId stake);
    BySecondCard gain(ClassId id, StakeId stake, Action action);
    BySecondCard gain_of_doubling(ClassId id, StakeId stake);
    BySecondCard after_a_card(ClassId id, StakeId stake);

    const HandRules& play_;
    const HandOdds& odds_;
    ChartView chart_;
    std::array<std::vector<Known>, stake_ids> known_;
};

/// The hands that some play reaches, each with the number of orders of cards that lead to it.
class Routes {
public:
    struct Stop {
        ClassId hand;
        StakeId stake;
        Action action;
        BySecondCard orders;
    };

    void clear() { stops_.clear(); }

    /// A hand of two cards, and what is done with it.
    void start(ClassId hand, BySecondCard orders, Action action) {
        stops_.push_back({hand, 0, action, orders});
    }

    /// Adds the longer hands, on which `choose(hand, stake)` is done.
    template <class Choose>
    void follow(const HandRules& play, const Choose& choose) {
        const std::size_t starts = stops_.size();
        const std::size_t classes = play.classes().size();
        places_.resize(stake_ids * classes);
        // Each draw adds a card, so a hand has all its orders by the time that its turn comes.
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t next = 0; next < stops_.size(); ++next) {
            const Stop from = stops_[next];
            if (from.action != Action::hit && from.action != Action::double_) continue;
            const StakeId stake =
                from.action == Action::hit ? from.stake : play.after_double(from.hand, from.stake);
            for (const HandClasses::Draw& draw : play.classes().draws(from.hand)) {
                std::uint32_t& place = places_[(stake * classes) + draw.to];
                if (place == 0) {
                    place = static_cast<std::uint32_t>(stops_.size());
                    stops_.push_back({draw.to, stake, choose(draw.to, stake), {}});
                }
                stops_[place].orders += draw.share * from.orders;
            }
        }
        for (const Stop& stop : std::span(stops_).subspan(starts))
            places_[(stop.stake * classes) + stop.hand] = 0;
    }

    std::span<const Stop> stops() const { return stops_; }

    /// The value of all the starts together. It prepares only the hands that it needs.
    double value(const HandRules& play, HandOdds& odds);

private:
    std::vector<Stop> stops_;
    std::vector<std::uint32_t> places_;
    std::vector<HandId> needed_;
};

}  // namespace blackjack::detail
