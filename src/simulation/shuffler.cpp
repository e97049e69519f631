#include "shuffler.hpp"

#include <utility>

#include "scattered.hpp"

namespace blackjack::detail {

BLACKJACK_INLINE void Shuffler::pick_in_batches(std::size_t count, std::size_t bound,
                                                std::uint16_t rise) {
    alignas(64) std::array<std::uint16_t, batch> risen{};
    for (std::uint16_t i = 0; i < batch; ++i) risen[i] = static_cast<std::uint16_t>(i * rise);
    for (std::size_t first = 0; first < count; first += batch) {
        alignas(64) std::array<std::uint16_t, 2 * batch> random;
        streams_.fill<random.size() / RandomStreams::turn_size>(random.data());
        std::uint16_t* const places = &places_[first];
        const auto highest = static_cast<std::uint16_t>(bound - (first * rise));
        for (std::size_t i = 0; i < batch; ++i) {
            const auto below = static_cast<std::uint16_t>(highest - risen[i]);
            places[i] = static_cast<std::uint16_t>(
                bound - below + scaled_below(below, random[i], random[batch + i]));
        }
    }
}

BLACKJACK_AVX2 void Shuffler::pick_with_avx2(std::size_t count, std::size_t bound,
                                             std::uint16_t rise) {
    pick_in_batches(count, bound, rise);
}

void Shuffler::pick(std::size_t count, std::size_t bound, std::uint16_t rise) {
    if (instruction_set_ == InstructionSet::portable) return pick_in_batches(count, bound, rise);
    pick_with_avx2(count, bound, rise);
}

void Shuffler::shuffle_front(std::span<Card> cards, std::size_t steps) {
    pick(steps, cards.size(), 1);
    for_each_place(places_.data(), steps, [first = cards.data()](std::size_t i, std::size_t place) {
        std::swap(first[i], first[place]);
    });
}

void Shuffler::copy_any(std::span<const Card> from, std::span<Card> to) {
    pick(to.size(), from.size(), 0);
    for (std::size_t i = 0; i < to.size(); ++i) to[i] = from[places_[i]];
}

}  // namespace blackjack::detail
