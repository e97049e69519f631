// The tuned path for one seat: many tables side by side, each taking one card a step.
//
// A shoe is its cumulative counts, so a draw is a few comparisons in vector registers and nothing
// is ever shuffled. Burn cards are not drawn: unseen, they are as likely to be the shoe's last
// cards. The loops over lanes are plain, and in integers, so every instruction set gives the same
// result.

#include <bit>
#include <cstring>
#include <memory>
#include <utility>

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
        }
    }

    BLACKJACK_INLINE void play() {
        while (idle_ < lanes) {
            make_random_numbers();
            draw_cards();
            if (witness_ != nullptr) report_cards();
            take_steps();
            find_states();
            if constexpr (counted) answer_questions();
            find_endings();
            if (witness_ != nullptr) report_nets();
            settle_rounds();
            attend_to_shoes();
        }
    }

    void report(const Block& block, Tally& tally) {
        for (std::size_t line = 0; line < simple_rounds_.size(); ++line) {
            for (std::size_t i = 0; i < automaton_.simple_nets().size(); ++i) {
                const std::int64_t net = automaton_.simple_nets()[i];
                const std::int64_t times = simple_rounds_[line][i];
                BlockSums& sums = sums_[counted ? line : bucket_of(0)];
                sums.add_seat(net, times);
                sums.add_round(net, times);
                if (!counted) totals_[line] += times * one_round_with(net);
            }
        }
        for (const std::int64_t total : totals_) {
            const std::int64_t rounds = total & (rounds_in_a_total - 1);
            if (rounds > 0) tally.add_batch(rounds, (total - rounds) / rounds_in_a_total);
        }
        tally.add_block(block.shoes, sums_);
    }

private:
    static constexpr bool counted = How == Mode::counted;
    static constexpr std::size_t kinds = counted ? card_kinds : card_values;
    static constexpr std::size_t generators = lanes / 8;

    using Counts = std::array<std::int16_t, kinds>;

    // A lane's net and its number of rounds share a word, the net above.
    static constexpr std::int64_t rounds_in_a_total = 1 << 16;
    static constexpr std::int64_t one_round_with(std::int64_t net) {
        return (net * rounds_in_a_total) + 1;
    }

    BLACKJACK_INLINE void make_random_numbers() {
        constexpr std::size_t turns = lanes / 2 / generators;
        const std::uint64_t counter = counter_;
        alignas(64) std::array<std::uint64_t, lanes / 2> numbers;
        for (std::size_t i = 0; i < generators; ++i) {
            std::uint64_t a = generator_[0][i];
            std::uint64_t b = generator_[1][i];
            std::uint64_t c = generator_[2][i];
            for (std::size_t turn = 0; turn < turns; ++turn) {
                numbers[(turn * generators) + i] = next_random(a, b, c, counter + turn);
            }
            generator_[0][i] = a;
            generator_[1][i] = b;
            generator_[2][i] = c;
        }
        counter_ += turns;
        std::memcpy(random_.data(), numbers.data(), sizeof numbers);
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
            const std::uint16_t high = random_[lane];
            const auto carried =
                static_cast<std::uint16_t>((std::uint32_t{random_[lanes + lane]} * left) >> 16);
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
            entries_[lane] =
                (std::uint32_t{states_[lane]} * std::uint32_t{Automaton::row_size / 2}) +
                static_cast<std::uint16_t>(slots_[lane]);
        }
    }

    BLACKJACK_INLINE void take_steps() {
        const Word* const steps = automaton_.steps();
        for (std::size_t first = 0; first < lanes; first += 8) {
            for (std::size_t lane = first; lane < first + 8; ++lane)
                words_[lane] += steps[entries_[lane]];
        }
    }

    BLACKJACK_INLINE void find_states() {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto both = static_cast<std::uint32_t>(words_[lane]);
            const auto dealer = static_cast<std::int16_t>(both >> 16);
            reached_[lane] = std::max(static_cast<std::int16_t>(both), dealer);
            if (counted) dealer_states_[lane] = dealer;
        }
    }

    BLACKJACK_INLINE static std::int16_t all_bits_if(bool condition) { return condition ? -1 : 0; }

    template <class Visit>
    BLACKJACK_INLINE static void for_each_flagged(const PerLane<std::uint8_t>& flags,
                                                  const Visit& visit) {
        for (std::size_t first = 0; first < lanes; first += 64) {
            for (std::uint64_t bits = gather_flags(&flags[first]); bits != 0; bits &= bits - 1) {
                visit(first + static_cast<unsigned>(std::countr_zero(bits)));
            }
        }
    }

    BLACKJACK_INLINE void answer_questions() {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::int16_t state = reached_[lane];
            flags_[lane] = static_cast<std::uint8_t>(
                -(state & 1) & all_bits_if(state >= Automaton::first_question));
        }
        const int hole = setup_.rules.hole_card != HoleCard::none ? 1 : 0;
        const CountScale& scale = *setup_.scale;
        const Playbook& playbook = *setup_.playbook;
        for_each_flagged(flags_, [&](std::size_t lane) {
            const int count =
                scale.value(running_[lane] - (hole * hole_tag_[lane]), left(lane) + hole);
            words_[lane] +=
                automaton_.answer(static_cast<State>(reached_[lane]), playbook.page_for(count));
            reached_[lane] = static_cast<std::int16_t>(Automaton::state(words_[lane]));
            dealer_states_[lane] = static_cast<std::int16_t>(Automaton::dealer_state(words_[lane]));
        });
    }

    BLACKJACK_INLINE void find_endings() {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::int16_t state = reached_[lane];
            const auto ends = static_cast<std::int16_t>(-(state & 1));
            const std::int16_t cards = up_to_[kinds - 1][lane];
            states_[lane] = static_cast<State>(
                (state & ~ends) | (static_cast<std::int16_t>(Automaton::start) & ends));
            if (counted)
                dealer_states_[lane] = static_cast<std::int16_t>(dealer_states_[lane] & ~ends);
            flags_[lane] = static_cast<std::uint8_t>(ends);
            shoe_flags_[lane] = static_cast<std::uint8_t>(
                (ends & all_bits_if(cards <= watch_[lane])) | all_bits_if(cards == burned_[lane]));
        }
    }

    BLACKJACK_INLINE void settle_rounds() {
        const Automaton::SimpleNet* const simple_nets = automaton_.simple_net_table();
        for_each_flagged(flags_, [&](std::size_t lane) {
            const Word word = std::exchange(words_[lane], Automaton::start);
            const auto ending = static_cast<State>(reached_[lane]);
            const std::size_t bucket = counted ? buckets_[lane] : bucket_of(0);
            std::int64_t net = 0;
            if (Automaton::is_simple(word)) [[likely]] {
                const Automaton::SimpleNet simple =
                    simple_nets[Automaton::simple_index(word, ending)];
                ++simple_rounds_[counted ? bucket : lane][simple.number];
                if (!counted) return;
                net = simple.net;
            } else {
                net = automaton_.net(word, ending);
                sums_[bucket].add_seat(net);
                sums_[bucket].add_round(net);
            }
            totals_[lane] += one_round_with(net * (counted ? setup_.bets[bucket] : 1));
            place_bet(lane);
        });
    }

    BLACKJACK_INLINE void attend_to_shoes() {
        for_each_flagged(shoe_flags_, [&](std::size_t lane) {
            if (flags_[lane] == 0) return shuffle_discards(lane);
            if (left(lane) > cut_ && burned_[lane] >= 0) return remember_round_start(lane);
            next_shoe(lane);
        });
    }

    BLACKJACK_INLINE int left(std::size_t lane) const { return up_to_[kinds - 1][lane]; }

    BLACKJACK_INLINE void place_bet(std::size_t lane) {
        if constexpr (counted) {
            buckets_[lane] = static_cast<std::uint16_t>(
                bucket_of(setup_.scale->value(running_[lane], left(lane))));
        }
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
        const bool plays = shoes_left_[lane]-- > 0;
        words_[lane] = states_[lane] = plays ? Automaton::start : Automaton::idle;
        if (!plays) {
            ++idle_;
            return;
        }
        place_bet(lane);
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

    BLACKJACK_COLD void report_nets() const {
        for_each_flagged(flags_, [&](std::size_t lane) {
            const int net = automaton_.net(words_[lane], static_cast<State>(reached_[lane]));
            witness_->settled(lane, counted ? buckets_[lane] - Count::limit : 0, {&net, 1});
        });
    }

    alignas(64) std::array<std::array<std::uint64_t, generators>, 3> generator_{};
    alignas(64) std::array<std::uint16_t, 2 * lanes> random_{};
    std::array<PerLane<std::int16_t>, kinds> up_to_{};  // The unseen cards of each kind or lower.
    PerLane<Word> words_{};
    PerLane<std::uint32_t> entries_{};
    PerLane<State> states_{};          // That take the next card.
    PerLane<std::int16_t> reached_{};  // The states that the last card led to.
    PerLane<std::int16_t> slots_{};
    PerLane<std::int16_t> burned_{};  // -1 once the discards are in play.
    PerLane<std::int16_t> watch_{};   // A round that ends with no more cards than this is rare.
    PerLane<std::uint8_t> flags_{};
    PerLane<std::uint8_t> shoe_flags_{};
    PerLane<std::int64_t> totals_{};

    PerLane<std::int16_t> running_{};
    PerLane<std::int16_t> hole_tag_{};
    PerLane<std::int16_t> dealer_states_{};
    PerLane<std::uint16_t> buckets_{};

    PerLane<std::int64_t> shoes_left_{};
    PerLane<Counts> at_round_start_{};
    PerLane<std::int16_t> running_at_round_start_{};
    PerLane<int> black_sevens_{};  // For the witness, who is told a seven's colour.

    // How often each simple net came: by count, or with flat bets by lane, which then also gives
    // the lane's total and keeps one round's addition from waiting on the last.
    using Times = std::conditional_t<counted, std::uint32_t, std::uint16_t>;
    std::array<std::array<Times, Automaton::most_simple_nets>, counted ? count_values : lanes>
        simple_rounds_{};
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
