// The tuned path for one seat: many tables side by side, each taking one card a step.
//
// A shoe is its cumulative counts, so a draw is a few comparisons in vector registers and nothing
// is ever shuffled. Burn cards are not drawn: unseen, they are as likely to be the shoe's last
// cards. The loops over lanes are plain, and in integers, so every instruction set gives the same
// result.

#include <bit>
#include <cstring>
#include <memory>

#include "../analysis/unseen_cards.hpp"
#include "setup.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace blackjack::detail {

namespace {

using Word = Automaton::Word;
using State = Automaton::State;

template <class T>
struct alignas(64) PerLane : std::array<T, lanes> {};

/// A bit for each of 64 lanes whose flag has its top bit set.
BLACKJACK_INLINE std::uint64_t gather_flags(const std::uint8_t* flags) {
    std::uint64_t bits = 0;
#ifdef __SSE2__
    for (std::size_t i = 0; i < 64; i += 16) {
        const __m128i part = _mm_load_si128(reinterpret_cast<const __m128i*>(flags + i));
        bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(part)) << i;
    }
#else
    for (std::size_t i = 0; i < 64; i += 8) {
        std::uint64_t part = 0;
        std::memcpy(&part, flags + i, sizeof part);
        bits |= ((part & 0x8080808080808080) * 0x0002040810204081) >> 56 << i;
    }
#endif
    return bits;
}

/// The most cards that one seat's round can take from a shoe: a table holds only so many points.
int most_cards_in_a_round(const Rules& rules) {
    const UnseenCards shoe = UnseenCards::full(rules.decks);
    const PointLimits limits(rules, shoe);
    int points = limits.table(rules.max_hands, 2 * limits.card);
    int cards = 1;
    for (int value = 1; value <= 10; ++value) {
        const int taken = std::min(shoe.of_value(value), points / value);
        cards += taken;
        points -= taken * value;
    }
    return cards;
}

enum class Mode : std::uint8_t { plain, infinite, counted };

template <Mode How>
class Lanes {
public:
    Lanes(const Setup& setup, const Block& block, Witness* witness)
        : setup_(setup), automaton_(*setup.automaton), witness_(witness) {
        const int decks = std::max(setup.rules.decks, 1);
        for (int index = 0; index < Card::count; ++index) {
            const std::size_t kind = kind_of(Card::from_index(index));
            for (std::size_t k = counted ? kind : slot_of_kind(kind); k < kinds; ++k) {
                full_[k] = static_cast<std::int16_t>(full_[k] + decks);
            }
        }
        cut_ = full_.back() - setup.cards_before_cut;
        near_cut_ = std::max(cut_, setup.rules.burn + most_cards_in_a_round(setup.rules));
        if (How == Mode::infinite) near_cut_ = cut_ = full_.back();

        ChaCha20 stream = setup.stream_of(block);
        for (auto& words : generator_) {
            for (std::uint64_t& word : words) word = wide_word(stream);
        }
        const auto count = static_cast<std::int64_t>(lanes);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            shoes_left_[lane] = (block.shoes + count - 1 - static_cast<std::int64_t>(lane)) / count;
            next_shoe(lane);
            place_bet(lane);
        }
    }

    BLACKJACK_INLINE void play() {
        while (idle_ < lanes) {
            make_random_numbers();
            draw_cards();
            if (witness_ != nullptr) report_cards();
            const Word* const steps = automaton_.steps();
            for (std::size_t lane = 0; lane < lanes; ++lane) words_[lane] += steps[entries_[lane]];
            find_states();
            for (std::size_t first = 0; first < lanes; first += 64) attend_to(first);
        }
    }

    void report(const Block& block, Tally& tally) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (totals_[lane].rounds > 0) tally.add_batch(totals_[lane].rounds, totals_[lane].net);
            if (!counted) sums_[bucket_of(0)].rounds += totals_[lane].rounds;
        }
        for (BlockSums& sums : sums_) sums.table_squares = sums.squares;
        tally.add_block(block.shoes, sums_);
    }

private:
    static constexpr bool counted = How == Mode::counted;
    static constexpr std::size_t kinds = counted ? card_kinds : card_values;
    static constexpr std::size_t generators = lanes / 8;

    using Counts = std::array<std::int16_t, kinds>;

    struct LaneTotal {
        std::int64_t net = 0;
        std::int64_t rounds = 0;
    };

    BLACKJACK_INLINE void make_random_numbers() {
        constexpr std::size_t turns = lanes / 2 / generators;
        const std::uint64_t counter = counter_;
        for (std::size_t i = 0; i < generators; ++i) {
            std::uint64_t a = generator_[0][i];
            std::uint64_t b = generator_[1][i];
            std::uint64_t c = generator_[2][i];
            for (std::size_t turn = 0; turn < turns; ++turn) {
                random_[(turn * generators) + i] = next_random(a, b, c, counter + turn);
            }
            generator_[0][i] = a;
            generator_[1][i] = b;
            generator_[2][i] = c;
        }
        counter_ += turns;
    }

    BLACKJACK_INLINE std::uint16_t random_half(std::size_t index) const {
        std::uint16_t half = 0;
        std::memcpy(&half, reinterpret_cast<const char*>(random_.data()) + (2 * index),
                    sizeof half);
        return half;
    }

    BLACKJACK_INLINE void draw_cards() {
        Counts tag_steps{};
        for (std::size_t k = 0; counted && k < kinds; ++k) {
            const int next = k + 1 < kinds ? setup_.scale->tag(k + 1) : 0;
            tag_steps[k] = static_cast<std::int16_t>(setup_.scale->tag(k) - next);
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            // The top 16 bits of a 32-bit fraction times the cards left, from 16-bit products.
            const auto left = static_cast<std::uint16_t>(up_to_[kinds - 1][lane]);
            const std::uint16_t high = random_half(lane);
            const auto carried =
                static_cast<std::uint16_t>((std::uint32_t{random_half(lanes + lane)} * left) >> 16);
            const auto middle = static_cast<std::uint16_t>((std::uint32_t{high} * left) + carried);
            const auto top = static_cast<std::uint16_t>((std::uint32_t{high} * left) >> 16);
            const auto pick = static_cast<std::int16_t>(top + (middle < carried ? 1 : 0));

            std::int16_t slot = card_values - 1;
            std::int16_t tag = tag_steps[kinds - 1];
            for (std::size_t k = 0; k + 1 < kinds; ++k) {
                const std::int16_t within = pick < up_to_[k][lane] ? -1 : 0;
                if (How != Mode::infinite)
                    up_to_[k][lane] = static_cast<std::int16_t>(up_to_[k][lane] + within);
                if (!counted || k + 1 != red_seven_kind)
                    slot = static_cast<std::int16_t>(slot + within);
                if (counted) tag = static_cast<std::int16_t>(tag + (within & tag_steps[k]));
            }
            if (How != Mode::infinite)
                up_to_[kinds - 1][lane] = static_cast<std::int16_t>(left - 1);
            if (counted) {
                running_[lane] = static_cast<std::int16_t>(running_[lane] + tag);
                // The last card before the dealer has a state is the hole card.
                hole_tag_[lane] = dealer_states_[lane] == 0 ? tag : hole_tag_[lane];
            }
            slots_[lane] = slot;
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            entries_[lane] = (std::uint32_t{states_[lane]} * (Automaton::row_size / 2)) +
                             static_cast<std::uint16_t>(slots_[lane]);
        }
    }

    BLACKJACK_INLINE void find_states() {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto both = static_cast<std::uint32_t>(words_[lane]);
            const auto dealer = static_cast<std::int16_t>(both >> 16);
            const std::int16_t state = std::max(static_cast<std::int16_t>(both), dealer);
            const bool stops = (state & 1) != 0;
            const bool asks = counted && (stops & (state >= Automaton::first_question));
            const bool runs_out = How != Mode::infinite && up_to_[kinds - 1][lane] == burned_[lane];
            states_[lane] = static_cast<State>(state);
            ends_[lane] = (stops & !asks) | runs_out ? 0xFF : 0;
            if (counted) {
                dealer_states_[lane] = dealer;
                asks_[lane] = asks ? 0xFF : 0;
            }
        }
    }

    BLACKJACK_INLINE void attend_to(std::size_t first) {
        std::uint64_t ends = gather_flags(&ends_[first]);
        if constexpr (counted) {
            for (std::uint64_t asks = gather_flags(&asks_[first]); asks != 0; asks &= asks - 1) {
                const int bit = std::countr_zero(asks);
                const std::size_t lane = first + static_cast<std::size_t>(bit);
                answer(lane);
                ends |= (std::uint64_t{states_[lane]} & 1) << bit;
            }
        }
        BlockSums flat;
        for (; ends != 0; ends &= ends - 1) {
            const std::size_t lane = first + static_cast<std::size_t>(std::countr_zero(ends));
            if (Automaton::takes_card(states_[lane])) [[unlikely]] {
                shuffle_discards(lane);
                continue;
            }
            const int net = automaton_.net(words_[lane], states_[lane]);
            if (witness_ != nullptr) [[unlikely]] {
                report_net(lane, net);
            }
            if constexpr (counted) {
                BlockSums& sums = sums_[buckets_[lane]];
                ++sums.rounds;
                sums.add_seat(net);
                totals_[lane].net += std::int64_t{net} * setup_.bets[buckets_[lane]];
            } else {
                flat.add_seat(net);
                totals_[lane].net += net;
            }
            ++totals_[lane].rounds;
            set_word(lane, Automaton::start);
            if (left(lane) <= watch_[lane]) pass_near_cut(lane);
            place_bet(lane);
        }
        if constexpr (!counted) sums_[bucket_of(0)].add_seats(flat);
    }

    BLACKJACK_INLINE int left(std::size_t lane) const { return up_to_[kinds - 1][lane]; }

    BLACKJACK_INLINE void set_word(std::size_t lane, Word word) {
        words_[lane] = word;
        states_[lane] = Automaton::state(word);
        if (counted)
            dealer_states_[lane] = static_cast<std::int16_t>(Automaton::dealer_state(word));
    }

    BLACKJACK_INLINE void place_bet(std::size_t lane) {
        if constexpr (counted) {
            buckets_[lane] = static_cast<std::uint16_t>(
                bucket_of(setup_.scale->value(running_[lane], left(lane))));
        }
    }

    BLACKJACK_INLINE void answer(std::size_t lane) {
        const bool hole = setup_.rules.hole_card != HoleCard::none;
        const int count = setup_.scale->value(running_[lane] - (hole ? hole_tag_[lane] : 0),
                                              left(lane) + (hole ? 1 : 0));
        set_word(lane,
                 words_[lane] + automaton_.answer(states_[lane], setup_.playbook->page_for(count)));
    }

    void pass_near_cut(std::size_t lane) {
        if (left(lane) <= cut_ || burned_[lane] < 0) return next_shoe(lane);
        remember_round_start(lane);
    }

    // Only a round that might run out needs to know which cards it has taken.
    void remember_round_start(std::size_t lane) {
        for (std::size_t k = 0; k < kinds; ++k) at_round_start_[lane][k] = up_to_[k][lane];
        running_at_round_start_[lane] = running_[lane];
    }

    void next_shoe(std::size_t lane) {
        for (std::size_t k = 0; k < kinds; ++k) up_to_[k][lane] = full_[k];
        running_[lane] = 0;
        burned_[lane] = static_cast<std::int16_t>(setup_.rules.burn);
        watch_[lane] = static_cast<std::int16_t>(near_cut_);
        if (shoes_left_[lane]-- <= 0) {
            ++idle_;
            return set_word(lane, Automaton::idle);
        }
        set_word(lane, Automaton::start);
        if (near_cut_ >= full_.back()) remember_round_start(lane);
        if (witness_ != nullptr) report_shuffle(lane, true);
    }

    /// Every card that is not on the table comes back, and the count is that of the table.
    BLACKJACK_COLD void shuffle_discards(std::size_t lane) {
        if (states_[lane] == Automaton::idle) return;
        for (std::size_t k = 0; k < kinds; ++k) {
            up_to_[k][lane] =
                static_cast<std::int16_t>(up_to_[k][lane] + full_[k] - at_round_start_[lane][k]);
        }
        running_[lane] = static_cast<std::int16_t>(running_[lane] - running_at_round_start_[lane]);
        burned_[lane] = -1;
        watch_[lane] = full_.back();
        if (witness_ != nullptr) report_shuffle(lane, false);
    }

    BLACKJACK_COLD void report_shuffle(std::size_t lane, bool whole) {
        witness_->shuffled(lane, whole);
        if (counted) black_sevens_[lane] = black_sevens(lane);
    }

    int black_sevens(std::size_t lane) const {
        return up_to_[red_seven_kind - 1][lane] - up_to_[red_seven_kind - 2][lane];
    }

    BLACKJACK_COLD void report_cards() {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (states_[lane] == Automaton::idle) continue;
            Card card = card_of_value(slots_[lane] + 1);
            const bool black =
                std::exchange(black_sevens_[lane], black_sevens(lane)) != black_sevens(lane);
            if (counted && card.value() == 7 && !black) card = card_of_kind(red_seven_kind);
            witness_->dealt(lane, card);
        }
    }

    BLACKJACK_COLD void report_net(std::size_t lane, int net) const {
        witness_->settled(lane, counted ? buckets_[lane] - Count::limit : 0, {&net, 1});
    }

    alignas(64) std::array<std::array<std::uint64_t, generators>, 3> generator_{};
    alignas(64) std::array<std::uint64_t, lanes / 2> random_{};
    std::array<PerLane<std::int16_t>, kinds> up_to_{};  // The unseen cards of each kind or lower.
    PerLane<Word> words_{};
    PerLane<std::uint32_t> entries_{};
    PerLane<State> states_{};
    PerLane<std::int16_t> slots_{};
    PerLane<std::int16_t> burned_{};  // -1 once the discards are in play.
    PerLane<std::int16_t> watch_{};   // A round that ends with no more cards than this is rare.
    PerLane<std::uint8_t> ends_{};
    PerLane<LaneTotal> totals_{};

    PerLane<std::uint8_t> asks_{};
    PerLane<std::int16_t> running_{};
    PerLane<std::int16_t> hole_tag_{};
    PerLane<std::int16_t> dealer_states_{};
    PerLane<std::uint16_t> buckets_{};

    PerLane<std::int64_t> shoes_left_{};
    PerLane<Counts> at_round_start_{};
    PerLane<std::int16_t> running_at_round_start_{};
    PerLane<int> black_sevens_{};  // For the witness, who is told a seven's colour.

    BlockSumsByCount sums_{};
    const Setup& setup_;
    const Automaton& automaton_;
    Witness* witness_;
    Counts full_{};
    int cut_ = 0;
    int near_cut_ = 0;
    std::uint64_t counter_ = 0;
    std::size_t idle_ = 0;
};

template <Mode How>
BLACKJACK_AVX512 void play_with_avx512(Lanes<How>& tables) {
    tables.play();
}

template <Mode How>
BLACKJACK_AVX2 void play_with_avx2(Lanes<How>& tables) {
    tables.play();
}

template <Mode How>
void play_block(const Setup& setup, const Block& block, Tally& tally, Witness* witness) {
    const auto tables = std::make_unique<Lanes<How>>(setup, block, witness);
    switch (setup.instruction_set) {
        case InstructionSet::avx512: play_with_avx512(*tables); break;
        case InstructionSet::avx2: play_with_avx2(*tables); break;
        case InstructionSet::portable: tables->play(); break;
    }
    tables->report(block, tally);
}

}  // namespace

void play_in_lanes(const Setup& setup, const Block& block, Tally& tally, Witness* witness) {
    if (setup.count) return play_block<Mode::counted>(setup, block, tally, witness);
    if (setup.rules.decks == 0) return play_block<Mode::infinite>(setup, block, tally, witness);
    play_block<Mode::plain>(setup, block, tally, witness);
}

}  // namespace blackjack::detail
