#pragma once

#include <algorithm>
#include <array>
#include <blackjack/detail/settlement.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "playbook.hpp"

namespace blackjack::detail {

/// One seat's round, card by card, as a table that is made by walking `Round` with a playbook.
///
/// A round in progress is one word, and a card is one addition to it. From its lowest bit it holds
/// the seat's state (16 bits), the dealer's (16), four finished hands (6 each) and "insured" (1).
/// The seat's states are numbered above the dealer's, and become 0 when it is the dealer's turn, so
/// the greater of the two is the one that takes the next card. An odd state takes none: it is the
/// end of the round, or a decision that depends on the count.
class Automaton {
public:
    using Word = std::uint64_t;
    using State = std::uint16_t;

    static constexpr std::size_t row_size = 10;
    static constexpr unsigned hands_shift = 32;
    static constexpr unsigned hand_bits = 6;
    static constexpr Word insured = Word{1} << 56;

    /// Odd states below this are endings, with the ending's number in bits 1 to 5.
    static constexpr State first_question = 0x201;
    static constexpr std::size_t most_endings = 32;

    /// A state that no card changes.
    static constexpr State idle = 0x200;
    static constexpr Word start = idle + 2;

    /// None where the table would be too large, or would need the ranks of tens.
    static std::optional<Automaton> create(const Rules& rules, const Playbook& playbook);

    static State seat_state(Word word) { return static_cast<State>(word); }
    static State dealer_state(Word word) { return static_cast<State>(word >> 16); }
    static State state(Word word) { return std::max(seat_state(word), dealer_state(word)); }
    static bool takes_card(State state) { return (state & 1) == 0; }
    static bool is_question(State state) { return !takes_card(state) && state >= first_question; }

    const Word* steps() const { return steps_.data(); }

    BLACKJACK_INLINE Word step(State state, std::size_t slot) const {
        return steps_[(state * (row_size / 2)) + slot];
    }

    BLACKJACK_INLINE Word answer(State question, std::size_t page) const {
        return answers_[(static_cast<std::size_t>(question - first_question) / 2 * pages_) + page];
    }

    bool has_questions() const { return !answers_.empty(); }

    /// Whether the seat has one hand and no insurance, as it has in all but a few rounds.
    static bool is_simple(Word word) { return word >> (hands_shift + hand_bits) == 0; }

    /// A net on a bet of `exact_bet`. A simple round has one of very few, so they are numbered too.
    struct SimpleNet {
        std::int16_t net = 0;
        std::uint16_t number = 0;
    };
    static constexpr std::size_t most_simple_nets = 8;
    const std::vector<int>& simple_nets() const { return distinct_nets_; }

    const SimpleNet* simple_net_table() const { return nets_.data(); }
    static std::size_t simple_index(Word word, State ending) {
        return (static_cast<std::size_t>(word >> hands_shift) * most_endings) +
               ending_number(ending);
    }

    /// The seat's net on a bet of `exact_bet`, once the round has reached `ending`.
    BLACKJACK_INLINE int net(Word word, State ending) const {
        return is_simple(word) ? nets_[simple_index(word, ending)].net
                               : net_of_several(word, ending_number(ending));
    }

private:
    friend class AutomatonBuilder;

    struct Played {
        FinalHand hand;
        Money stake;

        bool operator==(const Played&) const = default;
    };

    Automaton() = default;

    static std::size_t ending_number(State ending) { return ending / 2U % most_endings; }

    int net_of_several(Word word, std::size_t dealer) const;

    Rules rules_;
    std::vector<Word> steps_;
    std::vector<Word> answers_;
    std::size_t pages_ = 1;
    std::vector<Played> hands_{{}};  // Number 0 is no hand.
    std::vector<FinalDealer> endings_;
    std::vector<int> hand_nets_;  // Before any cap on the loss to a natural.
    std::vector<SimpleNet> nets_;
    std::vector<int> distinct_nets_;
};

}  // namespace blackjack::detail
