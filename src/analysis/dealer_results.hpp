#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dealer_model.hpp"

namespace blackjack::detail {

inline constexpr FinalDealer dealer_with_natural{.value = 21, .natural = true};
inline constexpr FinalDealer dealer_bust{.value = 23};

/// How each total fares against a dealer with given face-up cards, by what else has left the shoe.
///
/// Many hands leave the same shoe, above all after a split or a switch, so each is played once.
class DealerResults {
public:
    /// `shoe` is without the face-up cards.
    DealerResults(const Rules& rules, const HandGraph& graph, const UnseenCards& shoe,
                  std::span<const Card> up, InstructionSet instruction_set);

    /// The place of the results with these cards out, which the shoe must have. `play` must follow.
    BLACKJACK_INLINE std::uint32_t ask(CardsKey out) {
        const CardsKey key = shoe_.depletion == 0 ? 0 : out;
        for (std::size_t at = place_of(key);; at = (at + 1) & (places_.size() - 1)) {
            if (places_[at] == 0) return add(key, at);
            if (keys_[places_[at] - 1] == key) return places_[at] - 1;
        }
    }

    /// Plays the dealer from each shoe that was asked for since the last time.
    void play();

    /// The chance of a natural, and after it the columns below.
    const double* results(std::uint32_t place) const { return &results_[place * width_]; }

    /// Where the results have the net of a hand that stands on this total, jointly with no natural:
    /// for each unit of the seat's own stake, and of a free one.
    struct Columns {
        std::size_t own = 0;
        std::size_t free = 0;
    };
    Columns columns(int total) const { return columns_[static_cast<std::size_t>(total)]; }

    DealerOdds odds(const Rules& rules);

private:
    std::size_t place_of(CardsKey key) const {
        return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15 >> shift_);
    }
    std::uint32_t add(CardsKey key, std::size_t at);

    UnseenCards shoe_;
    DealerModel model_;
    std::array<Columns, 22> columns_{};
    std::vector<std::vector<double>> nets_;  // For each column: against a bust, then each ending.
    std::size_t width_ = 1;

    std::vector<CardsKey> keys_;
    std::vector<std::uint32_t> places_;  // A hash table of one more than each key's place.
    unsigned shift_;
    std::vector<double> results_;
};

}  // namespace blackjack::detail
