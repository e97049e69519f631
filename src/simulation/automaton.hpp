#pragma once

#include <algorithm>
#include <array>
#include <blackjack/detail/play/settlement.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "playbook.hpp"

namespace blackjack::detail {

/// The place of `item` in `known`, to which it is added if it is new.
template <class T>
std::size_t number_of(std::vector<T>& known, const T& item) {
    const auto found = std::find(known.begin(), known.end(), item);
    if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
    known.push_back(item);
    return known.size() - 1;
}

/// When insurance and early surrender are answered. Alone, a seat answers them at the same count as
/// its first play, but at a full table other seats draw in between.
enum class Offers : std::uint8_t { with_the_play, apart };

/// One seat's round, card by card, as a state machine that is made by walking `Round` with a
/// playbook.
///
/// A round in progress is one word, and a card is one addition to it. From its lowest bit it holds
/// the seat's state (16 bits), the dealer's (16), four finished hands (7 each), "insured" (1)
/// and "offered" (1).
/// The seat's states are numbered above the dealer's, and become 0 when it is the dealer's turn, so
/// the greater of the two is the one that takes the next card. An odd state takes none: it is the
/// end of the round, or a decision that depends on the count. The dealer's states and the endings
/// are numbered by the rules alone, so seats with different playbooks can share a dealer.
class Automaton {
public:
    using Word = std::uint64_t;
    using State = std::uint16_t;

    static constexpr std::size_t row_size = 10;
    static constexpr unsigned hands_shift = 32;
    static constexpr unsigned hand_bits = 7;
    static constexpr Word insured = Word{1} << (hands_shift + (max_hands * hand_bits));

    /// With `Offers::apart`: the question at hand is an offer.
    static constexpr Word offered = insured << 1;

    /// Odd states below this are endings, with the ending's number in bits 1 to 5.
    static constexpr State first_question = 0x201;
    static constexpr std::size_t most_endings = 32;

    /// A state that no card changes.
    static constexpr State idle = 0x200;
    static constexpr Word start = idle + 2;

    /// It has no hand, and its ending is below that of any seat with one.
    static constexpr Word empty_seat = 1;

    /// None where it would be too large, or would need the ranks of tens.
    static std::optional<Automaton> create(const Rules& rules, const Playbook& playbook,
                                           Offers offers);

    static State seat_state(Word word) { return static_cast<State>(word); }
    static State dealer_state(Word word) { return static_cast<State>(word >> 16); }
    static std::size_t hand_at(Word word, unsigned index) {
        return static_cast<std::size_t>(word >> (hands_shift + (index * hand_bits))) %
               (1U << hand_bits);
    }
    static std::size_t ending_number(State ending) { return ending / 2U % most_endings; }
    static bool takes_card(State state) { return (state & 1) == 0; }
    static bool is_question(State state) { return !takes_card(state) && state >= first_question; }

    /// Of a seat that is done. The greatest at a table goes to `dealer_for`.
    static std::uint32_t need_of_dealer(Word word) {
        const std::uint32_t ending = seat_state(word);
        return ending | (ending == 0 ? dealer_is_needed | dealer_state(word) : 0);
    }

    /// A number for the slots of the dealer's first two cards. With no hole card, any second.
    static std::uint16_t dealer_cards(std::size_t first, std::size_t second) {
        return static_cast<std::uint16_t>((first * row_size) + second);
    }

    static std::size_t question_number(State question) {
        return (question - std::size_t{first_question}) / 2;
    }

    /// Where the steps of a state begin, one for each value of card.
    BLACKJACK_INLINE static std::uint32_t row_of(State state) {
        return state * std::uint32_t{row_size / 2};
    }

    BLACKJACK_INLINE Word step(State state, std::size_t slot) const {
        return steps_[row_of(state) + slot];
    }

    /// The word after the deal, but without the dealer's state of two cards: `dealer_for` adds it.
    BLACKJACK_INLINE Word opening(std::size_t dealer, std::size_t first, std::size_t second) const {
        return openings_[dealt_[dealer].openings + (first * row_size) + second];
    }

    /// The state that the dealer plays on from, or else the ending.
    BLACKJACK_INLINE State dealer_for(std::uint32_t need, std::size_t dealer) const {
        return static_cast<State>(need + (dealt_[dealer].state * (need / dealer_is_needed)));
    }

    BLACKJACK_INLINE State dealer_after(State state, std::size_t slot) const {
        return static_cast<State>(state + dealer_state(step(state, slot)));
    }

    BLACKJACK_INLINE Word answer(State question, std::size_t page) const {
        return answers_[(question_number(question) * pages_) + page];
    }

    /// All but a few rounds have one hand and no insurance.
    static bool is_one_hand(Word word) {
        return static_cast<std::uint32_t>(word >> hands_shift) >> hand_bits == 0;
    }

    /// The seat's net on a bet of `exact_bet`, once the round has reached `ending`.
    BLACKJACK_INLINE int net(Word word, State ending) const {
        if (!is_one_hand(word)) [[unlikely]] {
            return net_of_several(word, ending_number(ending));
        }
        return net_of_one_hand(key_of_first_hand(word, ending));
    }

    BLACKJACK_INLINE static std::uint32_t key_of_first_hand(Word word, State ending) {
        const auto hand = static_cast<std::uint32_t>(word >> hands_shift) % (1U << hand_bits);
        return (hand * std::uint32_t{most_endings}) + (ending / 2U % std::uint32_t{most_endings});
    }

    BLACKJACK_INLINE int net_of_one_hand(std::size_t key) const { return nets_[key]; }

private:
    friend class AutomatonBuilder;
    friend class PackedAutomaton;

    /// What follows from the dealer's first two cards.
    struct Dealt {
        std::uint16_t openings;  // Where they begin. Most hole cards share theirs.
        State state;
    };

    static constexpr std::uint32_t dealer_is_needed = 0x10000;

    Automaton() = default;

    int net_of_several(Word word, std::size_t dealer) const;

    Rules rules_;
    std::vector<Word> steps_;
    std::vector<Word> openings_;
    std::array<Dealt, row_size * row_size> dealt_{};
    std::vector<Word> answers_;
    std::size_t pages_ = 1;
    std::vector<StakedHand> hands_{{}};  // Number 0 is no hand.
    std::vector<FinalDealer> endings_;
    std::vector<int> hand_nets_;  // Before any cap on the loss to a natural.
    std::vector<int> nets_;       // Of a round with that one hand.
};

}  // namespace blackjack::detail
