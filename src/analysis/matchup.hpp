#pragma once

#include <blackjack/analyzer.hpp>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "chart.hpp"
#include "hand_values.hpp"
#include "split.hpp"

namespace blackjack::detail {

/// The rules, with the hands that they make. It is what all the matchups of one shoe share.
struct GameModel {
    GameModel(const Rules& valid, const UnseenCards& shoe, InstructionSet chosen)
        : rules(valid), graph(valid.aces), classes(rules, graph, shoe), instruction_set(chosen) {}

    Rules rules;
    HandGraph graph;
    HandClasses classes;
    InstructionSet instruction_set;
};

/// A class of a seat's first two cards.
struct OpeningHand {
    ClassId hand;
    double orders;  // In which the cards come, times the share of such hands.
    Situation at;
    Actions legal;  // In play; just `stand` for a hand that ends by itself.
};

/// The first two cards by value. Whether to split is decided for all their classes at once.
struct Opening {
    HandId node;
    std::vector<OpeningHand> hands;
    std::optional<Split> split = {};
};

/// A value in two parts: after any peek has found no natural, and where it has found one.
struct OpeningValue {
    double in_play = 0;
    double at_peek = 0;

    double whole() const { return in_play + at_peek; }
};

/// A hand whose decision is to be valued.
struct HandInPlay {
    Hand hand;
    HandSetting setting;
    int hands = 1;     // That the seat has.
    int matching = 0;  // Unseen cards that would make a pair with its first.
};

/// Every hand of one seat against one set of face-up cards.
class Matchup {
public:
    /// `cards` is the shoe with `up` still in it. `model` must outlive this.
    Matchup(const GameModel& model, const UnseenCards& cards, std::span<const Card> up,
            RoundedBet bet = {});

    /// The same with another seat's cards out of the shoe. The two share the dealer's results.
    Matchup(const Matchup& alone, std::span<const Card> other_seat);

    Matchup(const Matchup&) = delete;
    Matchup& operator=(const Matchup&) = delete;

    /// The return of the round with these cards up, by a chart or else by the best play.
    Result<double> ev(ChartView chart = {});

    /// The value of each two cards, given that they were dealt, by the id of their node. For a
    /// switched 21 it is at `HandGraph::empty`. `exact` is cleared where one is approximate.
    std::vector<OpeningValue> opening_values(ChartView chart, Status& exact);

    /// False where the loss to a natural is not a sum over split hands.
    bool natural_takes_a_sum() const;

    /// Success, or why the value of splitting this pair is only approximate.
    Status check_split_is_exact(int pair) const;

    /// What the hand may do in its turn.
    Actions legal_plays(const HandInPlay& held) const;

    /// The value of each legal action, given that any peek found no natural. None if it was sure
    /// to.
    std::optional<ActionValues> values(const HandInPlay& held);

    /// The value of playing an unsplit hand on as well as possible, before any peek.
    OpeningValue before_peek(const HandInPlay& held);

    DealerOdds dealer_odds() { return dealer_->odds(rules()); }

    // What follows is for the search of charts. Values are scaled as `HandOdds` has them.

    const Rules& rules() const { return model_.rules; }
    const SeatShoe& shoe() const { return shoe_; }
    std::span<const Opening> openings() const { return openings_; }
    const HandRules& unsplit_rules() const { return unsplit_rules_; }
    const HandOdds& unsplit_odds();

    /// Some hands of a split that are all played alike.
    struct SplitPart {
        SplitHands which;
        const HandRules* play;
    };
    std::vector<SplitPart> parts_of(const Split& split, const Stake& first);
    std::vector<SplitPart> parts_of(const Split& split) { return parts_of(split, dealt_.stake); }

    /// The rules of a split hand. A stake without own money is a free one.
    const HandRules& split_rules(bool aces, const Stake& stake) {
        return split_play(aces, stake).rules;
    }

    /// Follows a part of a split, as played by a chart or else by the best play.
    void follow_split(const Split& split, const SplitPart& part, ChartView chart, Routes& routes);

    /// The value of a split, given its pair, apart from what `value_of_split` adds.
    double hands_of_split(const Split& split, ChartView chart, const Stake& first);

    OpeningValue value_of(const OpeningHand& opening, Action action, HandValues& values) const;
    OpeningValue value_of_split(HandId pair, double hands);

private:
    /// How split hands with one stake are played: as one such hand alone would best be.
    struct SplitPlay {
        SplitPlay(const Matchup& matchup, const HandSetting& setting)
            : rules(matchup.rules(), matchup.model_.classes, matchup.up_value(), setting),
              best(rules, matchup.unsplit_odds_) {}

        HandRules rules;
        HandValues best;
    };

    Matchup(const GameModel& model, const UnseenCards& cards, std::span<const Card> up,
            std::span<const Card> other_seat, std::shared_ptr<DealerResults> dealer,
            RoundedBet bet);

    int up_value() const { return up_.empty() ? 0 : up_[0].value(); }
    bool peeks() const { return dealer_peeks(rules(), up_value()); }

    void list_openings(int tens_out);
    void add_opening(Card first, Card second, double orders, int matching);
    Situation situation(const HandInPlay& held) const;
    Split split_of(Situation at, int matching) const;
    SplitPlay& split_play(bool aces, const Stake& stake);
    double busted_openings() const;
    OpeningValue best_short_of_a_split(const OpeningHand& opening, HandValues& values) const;
    OpeningValue value_of(const Opening& opening, ChartView chart, HandValues& values,
                          Status& exact);

    const GameModel& model_;
    UnseenCards before_the_deal_;
    std::vector<Card> up_;
    std::shared_ptr<DealerResults> dealer_;
    SeatShoe shoe_;
    HandSetting dealt_;
    HandRules unsplit_rules_;
    HandOdds unsplit_odds_;
    HandValues best_;
    std::vector<Opening> openings_;
    std::map<std::tuple<bool, Money, Money>, SplitPlay> split_plays_;
    std::optional<HandOdds> split_odds_;  // With `routes_`, memory for one split after another.
    Routes routes_;
    std::array<std::optional<double>, card_values> loss_by_split_;  // In bets, once `ev` has run.
    std::array<bool, card_values> never_splits_{};
};

/// One set of face-up cards, by value, and its chance.
struct UpCards {
    std::vector<Card> cards;
    double chance;
};

std::vector<UpCards> all_up_cards(const UnseenCards& cards, int dealer_shows);

template <class... Parts>
Status unsupported(const Parts&... parts) {
    return Status::refusal(ErrorCode::unsupported, "cannot analyze ", parts...);
}

/// Refuses rules that are not valid, or that have a field which the analyzer does not model.
inline Status check_modelled(const Rules& rules) {
    if (Status status = rules.validate(); !status) return status;
    const RuleField* field = field_beyond(analyzer_model, rules);
    return field == nullptr ? Status{} : unsupported("rules with ", field->name);
}

}  // namespace blackjack::detail
