#pragma once

#include <array>
#include <cstddef>

#include "setup.hpp"
#include "shuffler.hpp"

namespace blackjack::detail {

/// A shoe of real cards that is shuffled only a little ahead of the deal, so that what lies behind
/// the cut card costs nothing. Burn cards are its last, and stay unseen.
class LazyShoe {
public:
    LazyShoe(const Setup& setup, Shuffler& shuffler);

    void shuffle();
    void begin_round() { round_start_ = next_; }

    /// Without `Counted`, the running count is left as it is.
    template <bool Counted>
    BLACKJACK_INLINE Card draw() {
        if (next_ == shuffled_) [[unlikely]] {
            shuffle_ahead();
        }
        const Card card = cards_[next_++];
        if (Counted) running_ += setup_->tag_of(card);
        return card;
    }

    /// The first cards of a round.
    template <bool Counted>
    BLACKJACK_INLINE const Card* draw_opening(std::size_t cards) {
        if (next_ + cards > shuffled_) [[unlikely]] {
            return draw_one_by_one(cards);
        }
        const Card* const first = &cards_[next_];
        for (std::size_t i = 0; Counted && i < cards; ++i) running_ += setup_->tag_of(first[i]);
        next_ += cards;
        return first;
    }

    bool needs_shuffle() const { return next_ >= cut_; }

    /// Whether the round needed more cards than the shoe has.
    bool exhausted() const { return exhausted_; }

    /// Both take a face-down card as seen.
    int running() const { return running_; }
    int unseen() const { return static_cast<int>(size_ - next_); }

    /// Tells of the round's cards, and of any shuffle among them.
    void report_round(DealObserver& observer, std::size_t table) const;

private:
    void shuffle_ahead();
    void shuffle_discards();
    const Card* draw_one_by_one(std::size_t cards);

    std::size_t next_ = 0;
    std::size_t shuffled_ = 0;  // The cards before this are in their final order.
    std::size_t cut_ = 0;
    std::size_t round_start_ = 0;
    std::size_t size_;
    const Setup* setup_;
    int running_ = 0;
    bool exhausted_ = false;
    std::optional<std::size_t> ran_out_at_;  // Cards into the round.
    Shuffler* shuffler_;
    std::array<Card, Shuffler::most_cards> cards_{};
};

}  // namespace blackjack::detail
