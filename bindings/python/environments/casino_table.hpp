#pragma once

#include <blackjack/detail/play/round_access.hpp>
#include <blackjack/detail/table/game_state.hpp>
#include <blackjack/view.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "casino_observation.hpp"
#include "episode.hpp"

namespace blackjack::environments {

/// One table of a Casino environment, with its own shoe. An episode is one round.
///
/// It deals as a `Game` does, card for card, but keeps no events and no rules of its own: copies
/// of a table take turns at one `Round`, so that thousands of them stay in the cache.
class CasinoTable {
public:
    using Observation = CasinoObservation;

    explicit CasinoTable(const Observer& observer);

    /// Deals a round, or asks for its bet, after calling off one that is in progress.
    void reset(const Words& words, bool new_shoe);

    /// An illegal action is played as the legal one with the lowest number.
    Transition step(int action, const Words& words);

    int actions() const { return shared_->observer.actions(); }
    std::span<const std::uint8_t> shown() const { return shared_->observer.shown(); }

    /// Fills in an observation that is all zeros.
    void observe(Observation& observation) const;

    /// Asks the processor for what the next step reads. Once that has come, so can the next cards.
    BLACKJACK_INLINE void prefetch() const {
        // NOLINTNEXTLINE(*-reinterpret-cast)
        const char* busiest = reinterpret_cast<const char*>(&shoe_ + 1) - 48;
        for (const int offset : {0, 64, 128, 192, 256, 320, 368}) prefetch_line(busiest + offset);
        prefetch_line(&so_far_);
    }
    BLACKJACK_INLINE void prefetch_cards() const {
        const std::span<const Card> rest = shoe_.rest();
        prefetch_line(rest.data() + rest.size());
        prefetch_line(rest.data() + rest.size() - std::min<std::size_t>(rest.size(), 8));
    }

    View view() const;

    /// A saved game, after a character for whether the last action was illegal, and any bet.
    std::string save() const;
    Status load(std::string_view text, bool playing);

private:
    using Parked = detail::RoundAccess::Parked<most_seats>;

    struct Shared {
        Observer observer;
        Round round;
        detail::Seating seating;
        std::vector<Money> bets;  // For each seat, one on which no payment is rounded.
        std::size_t cards_at_cut = 0;
        Parked before_cards = {};              // With the bets on the table, as every round begins.
        const CasinoTable* playing = nullptr;  // The table whose round `round` holds.
    };

    struct Dealer;

    static std::shared_ptr<Shared> share(const Observer& observer);

    /// A card that was drawn, by its index, or after those an action.
    enum class Happening : std::uint8_t {};

    void note(Card card) { so_far_.push_back(static_cast<Happening>(card.index())); }
    void note(Action action) {
        so_far_.push_back(static_cast<Happening>(Card::count + static_cast<int>(action)));
    }

    Round& unparked() const;
    void park(const Round& round);
    void shuffle();
    void deal();
    void play_on(Round& round);
    Card draw();
    Card draw_from_discards();
    std::span<const Card> still_face_down(const Round& round) const;
    CardCounts cards_besides(CardCounts others, const Round& round) const;

    static constexpr std::size_t most_cards =
        Hand::max_cards * (1 + (most_seats * detail::max_hands));

    // What every step reads lies together, from the end of the shoe to the first hand.
    detail::DealingShoe shoe_;
    std::shared_ptr<Shared> shared_;
    Turn last_turn_;  // The last hand that had a decision, or else the first that was dealt.
    int bet_ = 0;     // Which of the bets was chosen, from 1.
    bool was_illegal_ = false;
    bool shuffle_due_ = true;
    detail::FixedVector<Card, 2> face_down_;
    ValueCounts seen_{};
    Parked parked_;

    // Only a save needs these.
    detail::FixedVector<Happening, 2 * most_cards> so_far_;
    CardCounts discarded_unseen_;
};

}  // namespace blackjack::environments
