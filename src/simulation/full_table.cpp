// The tuned path for several seats: one table, with a word of the automaton for each seat.

#include <algorithm>
#include <utility>

#include "setup.hpp"

namespace blackjack::detail {

namespace {

using Word = Automaton::Word;
using State = Automaton::State;

/// Shuffles as it deals, one Fisher-Yates step a card. Burn cards are the last, and stay unseen.
class LazyShoe {
public:
    LazyShoe(const Setup& setup, const Block& block, Witness* witness)
        : setup_(setup),
          witness_(witness),
          size_(static_cast<std::size_t>(std::max(setup.shoe_size, Card::count))) {
        ChaCha20 stream = setup.stream_of(block);
        for (std::uint64_t& word : generator_) word = wide_word(stream);
        for (std::size_t i = 0; i < size_; ++i) {
            const std::size_t kind = kind_of(Card::from_index(static_cast<int>(i)));
            cards_[i] = {static_cast<std::int16_t>(setup.scale ? setup.scale->tag(kind) : 0),
                         static_cast<std::uint8_t>(slot_of_kind(kind)),
                         static_cast<std::uint8_t>(kind)};
        }
    }

    struct Drawn {
        std::int16_t tag;
        std::uint8_t slot;
        std::uint8_t kind;
    };

    void shuffle() {
        next_ = 0;
        running_ = 0;
        end_ = size_ - static_cast<std::size_t>(setup_.shoe_size > 0 ? setup_.rules.burn : 0);
        ran_out_ = exhausted_ = false;
        if (witness_ != nullptr) witness_->shuffled(0, true);
    }

    void begin_round() { round_start_ = next_; }

    BLACKJACK_INLINE Drawn draw() {
        if (next_ == end_) [[unlikely]] {
            shuffle_discards();
        }
        const std::uint64_t random =
            next_random(generator_[0], generator_[1], generator_[2], counter_++);
        const auto pick = static_cast<std::size_t>(((random >> 16) * (size_ - next_)) >> 48);
        std::swap(cards_[next_], cards_[next_ + pick]);
        const Drawn card = cards_[next_];
        next_ += setup_.shoe_size > 0 ? 1U : 0U;
        running_ += card.tag;
        if (witness_ != nullptr) [[unlikely]] {
            witness_->dealt(0, card_of_kind(card.kind));
        }
        return card;
    }

    bool needs_shuffle() const {
        return ran_out_ || next_ >= static_cast<std::size_t>(setup_.cards_before_cut);
    }

    /// Whether a round needed more cards than the shoe has.
    bool exhausted() const { return exhausted_; }
    int running() const { return running_; }
    int unseen() const { return static_cast<int>(size_ - next_); }

private:
    BLACKJACK_COLD void shuffle_discards() {
        const auto table = cards_.begin() + static_cast<std::ptrdiff_t>(round_start_);
        std::rotate(cards_.begin(), table, cards_.begin() + static_cast<std::ptrdiff_t>(next_));
        next_ -= std::exchange(round_start_, 0);
        end_ = size_;
        ran_out_ = true;
        if (next_ == size_) {  // The round is void, and any cards will do to end it.
            exhausted_ = true;
            next_ = 0;
        }
        running_ = 0;
        for (std::size_t i = 0; i < next_; ++i) running_ += cards_[i].tag;
        if (witness_ != nullptr) witness_->shuffled(0, false);
    }

    const Setup& setup_;
    Witness* witness_;
    std::array<Drawn, std::size_t{max_decks} * Card::count> cards_{};
    std::array<std::uint64_t, 3> generator_{};
    std::uint64_t counter_ = 0;
    std::size_t size_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
    std::size_t round_start_ = 0;
    int running_ = 0;
    bool ran_out_ = false;
    bool exhausted_ = false;
};

class FullTable {
public:
    FullTable(const Setup& setup, const Block& block, Witness* witness)
        : setup_(setup),
          automaton_(*setup.automaton),
          witness_(witness),
          seats_(static_cast<std::size_t>(setup.seats)),
          has_hole_(setup.rules.hole_card != HoleCard::none),
          shoe_(setup, block, witness) {}

    void play_shoe(BlockSumsByCount& sums, Tally& tally) {
        std::int64_t rounds = 0;
        std::int64_t net = 0;
        shoe_.shuffle();
        do {
            const int count =
                setup_.scale ? setup_.scale->value(shoe_.running(), shoe_.unseen()) : 0;
            const State ending = play_round();
            BlockSums& at_count = sums[bucket_of(count)];
            std::array<int, max_seats> nets{};
            std::int64_t table_net = 0;
            for (std::size_t seat = 0; seat < seats_ && !shoe_.exhausted(); ++seat) {
                table_net += nets[seat] = automaton_.net(words_[seat], ending);
                at_count.add_seat(nets[seat]);
            }
            at_count.add_round(table_net);
            ++rounds;
            net += table_net * setup_.bets[bucket_of(count)];
            if (witness_ != nullptr) witness_->settled(0, count, {nets.data(), seats_});
        } while (!shoe_.needs_shuffle());
        tally.add_batch(rounds, net);
    }

private:
    State play_round() {
        shoe_.begin_round();
        std::fill_n(words_.begin(), seats_, Automaton::start);
        deal_pass(true);
        deal_pass(has_hole_);

        // Every seat is asked about insurance before any takes a card.
        const std::size_t opening_page = automaton_.has_questions() ? page() : 0;
        State dealer = 0;
        for (std::size_t seat = 0; seat < seats_; ++seat) {
            const Word word = words_[seat] = play_seat(words_[seat], opening_page);
            if (Automaton::seat_state(word) == 0)
                dealer = std::max(dealer, Automaton::dealer_state(word));
        }
        if (dealer == 0) return Automaton::seat_state(words_[0]);
        while (Automaton::takes_card(dealer)) {
            dealer =
                static_cast<State>(dealer + (automaton_.step(dealer, shoe_.draw().slot) >> 16));
        }
        return dealer;
    }

    BLACKJACK_INLINE void deal_pass(bool to_the_dealer_too) {
        for (std::size_t seat = 0; seat < seats_; ++seat) give(words_[seat], shoe_.draw().slot);
        if (!to_the_dealer_too) return;
        const LazyShoe::Drawn card = shoe_.draw();
        hole_tag_ = card.tag;
        for (std::size_t seat = 0; seat < seats_; ++seat) give(words_[seat], card.slot);
    }

    BLACKJACK_INLINE void give(Word& word, std::size_t slot) const {
        word += automaton_.step(Automaton::seat_state(word), slot);
    }

    BLACKJACK_INLINE Word play_seat(Word word, std::size_t opening_page) {
        if (const State first = Automaton::seat_state(word); Automaton::is_question(first)) {
            const Word insured =
                (word + automaton_.answer(first, opening_page)) & Automaton::insured;
            word = ((word + automaton_.answer(first, page())) & ~Automaton::insured) | insured;
        }
        // The seat's endings are numbered below the states that take a card or ask.
        while (Automaton::seat_state(word) >= Automaton::start) {
            give(word, shoe_.draw().slot);
            const State state = Automaton::seat_state(word);
            if (Automaton::is_question(state)) word += automaton_.answer(state, page());
        }
        return word;
    }

    std::size_t page() const {
        return setup_.playbook->page_for(setup_.scale->value(
            shoe_.running() - (has_hole_ ? hole_tag_ : 0), shoe_.unseen() + (has_hole_ ? 1 : 0)));
    }

    const Setup& setup_;
    const Automaton& automaton_;
    Witness* witness_;
    std::size_t seats_;
    bool has_hole_;
    LazyShoe shoe_;
    std::array<Word, max_seats> words_{};
    int hole_tag_ = 0;
};

}  // namespace

void play_full_table(const Setup& setup, const Block& block, Tally& tally, Witness* witness) {
    FullTable table(setup, block, witness);
    BlockSumsByCount sums{};
    for (std::int64_t shoe = 0; shoe < block.shoes; ++shoe) table.play_shoe(sums, tally);
    tally.add_block(block.shoes, sums);
}

}  // namespace blackjack::detail
