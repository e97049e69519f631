// The tuned path for any seats: many tables that go through each round in step.
//
// No processor can predict whether a hand takes another card. So nothing branches on that: a pass
// gives one card at each table of a set, and notes in a bit whether that table wants more. The
// few that still do after some passes fall behind, and go on beside the next round of the rest.

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "setup.hpp"
#include "simulated_table.hpp"

namespace blackjack::detail {

namespace {

/// Some of 64 tables, with a bit for each. Iterating gives their numbers.
struct TableSet {
    static constexpr std::size_t capacity = 64;

    std::uint64_t bits = 0;

    BLACKJACK_INLINE void add_if(bool belongs, std::size_t table) {
        bits |= std::uint64_t{belongs} << table;
    }
    BLACKJACK_INLINE bool empty() const { return bits == 0; }
    BLACKJACK_INLINE TableSet operator+(TableSet other) const { return {bits | other.bits}; }
    BLACKJACK_INLINE TableSet operator-(TableSet other) const { return {bits & ~other.bits}; }
    BLACKJACK_INLINE TableSet operator&(TableSet other) const { return {bits & other.bits}; }

    BLACKJACK_INLINE TableSet begin() const { return *this; }
    BLACKJACK_INLINE static TableSet end() { return {}; }
    BLACKJACK_INLINE std::size_t operator*() const {
        return static_cast<unsigned>(std::countr_zero(bits));
    }
    BLACKJACK_INLINE void operator++() { bits &= bits - 1; }
    bool operator==(const TableSet&) const = default;
};

/// Whether one round's hands, the dealer's among them, could hold every card.
bool may_exhaust_the_shoe(const Setup& setup) {
    constexpr int most_points_in_a_hand = 21 + 10;
    int points = 0;
    for (const Card card : setup.cards) points += card.value();
    return setup.rules.decks > 0 &&
           points <= most_points_in_a_hand * ((setup.most_seats * setup.rules.max_hands) + 1);
}

template <bool Counted>
class TablesInStep {
public:
    TablesInStep(Pit& pit, const Block& block)
        : pit_(pit),
          setup_(pit.setup),
          others_(static_cast<std::size_t>(setup_.others)),
          most_seats_(static_cast<std::size_t>(setup_.most_seats)),
          has_hole_card_(setup_.rules.hole_card != HoleCard::none),
          face_down_(has_hole_card_ ? 2 - setup_.rules.dealer_shows : 0),
          may_be_void_(may_exhaust_the_shoe(setup_)) {
        tables_.reserve(TableSet::capacity);
        for (std::size_t at = 0; at < TableSet::capacity; ++at) {
            const std::int64_t shoes = block.share(at, TableSet::capacity);
            if (shoes > 0) tables_.emplace_back(pit, at, shoes);
            open_.add_if(shoes > 0, at);
        }
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            slots_[index] =
                static_cast<std::uint8_t>(Card::from_index(static_cast<int>(index)).value() - 1);
        }
    }

    BLACKJACK_INLINE void play() {
        TableSet between_rounds = open_;
        while (!open_.empty()) {
            const TableSet dealt = draw_openings(between_rounds);
            // Every seat answers the offers before any takes a card.
            for (std::size_t seat = 0; seat < most_seats_; ++seat) deal_to(seat, dealt);
            TableSet moving_on = open_ - dealer_drawing_;
            for (std::size_t seat = 0; seat < most_seats_; ++seat) {
                play_seat(seat, moving_on);
                moving_on = moving_on - playing_[seat];
            }
            between_rounds = play_dealer(moving_on);
            settle(between_rounds);
        }
    }

private:
    using Word = Automaton::Word;
    using State = Automaton::State;

    static constexpr int passes = 3;

    template <class T>
    using PerTable = std::array<T, TableSet::capacity>;

    BLACKJACK_INLINE const Automaton& automaton_of(std::size_t seat) const {
        return seat < others_ ? *setup_.automaton_of_others : *setup_.automaton;
    }

    BLACKJACK_INLINE std::size_t slot(Card card) const {
        return slots_[static_cast<std::size_t>(card.index())];
    }

    BLACKJACK_INLINE std::size_t draw(std::size_t at) {
        return slot(tables_[at].shoe().template draw<Counted>());
    }

    /// Gives those of the tables that have another round.
    BLACKJACK_INLINE TableSet draw_openings(TableSet tables) {
        std::array<TableSet, max_seats> last_seat{};
        const std::size_t most_seats = most_seats_;
        const bool has_hole_card = has_hole_card_;
        for (const std::size_t at : tables) {
            SimulatedTable& table = tables_[at];
            if (!table.begin_round<Counted>()) [[unlikely]] {
                open_.bits &= ~(std::uint64_t{1} << at);
                continue;
            }
            const std::size_t seats = Counted ? table.seats() : most_seats;
            const Card* const first =
                table.shoe().draw_opening<Counted>((2 * seats) + (has_hole_card ? 2 : 1));
            const Card* const second = first + seats + 1;
            const Card dealers_last = has_hole_card ? second[seats] : first[seats];
            first_cards_[at] = first;
            second_cards_[at] = second;
            dealer_cards_[at] = Automaton::dealer_cards(slot(first[seats]), slot(dealers_last));
            if (!Counted) continue;
            last_seat[seats - 1].add_if(true, at);
            face_down_tags_[at] = (face_down_ > 0 ? setup_.tag_of(dealers_last) : 0) +
                                  (face_down_ > 1 ? setup_.tag_of(first[seats]) : 0);
        }
        TableSet taken = Counted ? TableSet{} : tables;
        for (std::size_t seat = most_seats; seat-- > 0;) {
            taken = taken + last_seat[seat];
            seated_[seat] = (seated_[seat] - tables) + taken;
        }
        return tables & open_;
    }

    BLACKJACK_INLINE void deal_to(std::size_t seat, TableSet tables) {
        const Automaton& automaton = automaton_of(seat);
        PerTable<Word>& words = words_[seat];
        for (const std::size_t at : tables - seated_[seat]) words[at] = Automaton::empty_seat;
        TableSet playing;
        TableSet offered;
        for (const std::size_t at : tables& seated_[seat]) {
            const Word word = words[at] = automaton.opening(
                dealer_cards_[at], slot(first_cards_[at][seat]), slot(second_cards_[at][seat]));
            playing.add_if(Automaton::seat_plays(word), at);
            if (Counted) offered.add_if((word & Automaton::offered) != 0, at);
        }
        playing_[seat] = playing_[seat] + answer(words, playing, offered);
    }

    BLACKJACK_INLINE void play_seat(std::size_t seat, TableSet tables) {
        const Automaton& automaton = automaton_of(seat);
        PerTable<Word>& words = words_[seat];
        TableSet playing = playing_[seat] & tables;
        for (int pass = 0; pass < passes; ++pass) {
            if (Counted && seat >= others_) playing = answer(words, playing, asked(words, playing));
            for (const std::size_t at : std::exchange(playing, {})) {
                const std::size_t card = draw(at);
                words[at] += automaton.step(Automaton::seat_state(words[at]), card);
                playing.add_if(Automaton::seat_plays(words[at]), at);
            }
        }
        playing_[seat] = (playing_[seat] - tables) + playing;
    }

    BLACKJACK_INLINE static TableSet asked(const PerTable<Word>& words, TableSet playing) {
        TableSet tables;
        for (const std::size_t at : playing) {
            tables.add_if(!Automaton::takes_card(Automaton::seat_state(words[at])), at);
        }
        return tables;
    }

    /// Gives the tables at which the seat then still plays.
    BLACKJACK_INLINE TableSet answer(PerTable<Word>& words, TableSet playing,
                                     TableSet asking) const {
        playing = playing - asking;
        for (const std::size_t at : asking) {
            words[at] +=
                setup_.automaton->answer(Automaton::seat_state(words[at]),
                                         tables_[at].page(face_down_, face_down_tags_[at]));
            playing.add_if(Automaton::seat_plays(words[at]), at);
        }
        return playing;
    }

    /// Takes the tables whose seats have just finished, and gives those whose round is over.
    BLACKJACK_INLINE TableSet play_dealer(TableSet tables) {
        PerTable<std::uint32_t> needs;
        for (std::size_t at = 0; at < needs.size(); ++at) {
            needs[at] = Automaton::need_of_dealer(words_[0][at]);
        }
        for (std::size_t seat = 1; seat < most_seats_; ++seat) {
            for (std::size_t at = 0; at < needs.size(); ++at) {
                needs[at] = std::max(needs[at], Automaton::need_of_dealer(words_[seat][at]));
            }
        }
        const Automaton& automaton = *setup_.automaton;
        const TableSet all = tables + dealer_drawing_;
        TableSet drawing = dealer_drawing_;
        for (const std::size_t at : tables) {
            dealers_[at] = automaton.dealer_for(needs[at], dealer_cards_[at]);
            drawing.add_if(Automaton::takes_card(dealers_[at]), at);
        }
        for (int pass = 0; pass < passes; ++pass) {
            for (const std::size_t at : std::exchange(drawing, {})) {
                const std::size_t card = draw(at);
                dealers_[at] = automaton.dealer_after(dealers_[at], card);
                drawing.add_if(Automaton::takes_card(dealers_[at]), at);
            }
        }
        dealer_drawing_ = drawing;
        return all - drawing;
    }

    BLACKJACK_INLINE void settle(TableSet tables) {
        if (pit_.observer != nullptr || may_be_void_) look_closer(tables);
        const Automaton& automaton = *setup_.automaton;
        PerTable<int> nets;
        PerTable<int> round_nets{};
        for (std::size_t seat = others_; seat < most_seats_; ++seat) {
            const PerTable<Word>& words = words_[seat];
            TableSet several;
            for (const std::size_t at : tables& seated_[seat]) {
                nets[at] = automaton.net_of_first_hand(words[at], dealers_[at]);
                several.add_if(!Automaton::is_one_hand(words[at]), at);
            }
            for (const std::size_t at : several) nets[at] = automaton.net(words[at], dealers_[at]);
            for (const std::size_t at : tables& seated_[seat]) {
                pit_.nets.hands.add(Counted ? tables_[at].bucket() : bucket_of(0), nets[at]);
                round_nets[at] += nets[at];
            }
        }
        for (const std::size_t at : tables) tables_[at].end_round(pit_, round_nets[at]);
    }

    /// Takes the hands out of a void round, and tells the observer of each round.
    BLACKJACK_COLD void look_closer(TableSet tables) {
        for (const std::size_t at : tables) {
            std::vector<Money> nets;
            for (std::size_t seat = others_; seat < tables_[at].seats(); ++seat) {
                if (tables_[at].shoe().exhausted()) words_[seat][at] = Automaton::empty_seat;
                if (pit_.observer != nullptr)
                    nets.push_back(setup_.automaton->net(words_[seat][at], dealers_[at]));
            }
            if (pit_.observer != nullptr) tables_[at].report_round(nets);
        }
    }

    Pit& pit_;
    const Setup& setup_;
    std::size_t others_;
    std::size_t most_seats_;
    bool has_hole_card_;
    int face_down_;
    bool may_be_void_;
    std::array<std::uint8_t, Card::count> slots_{};
    std::vector<SimulatedTable> tables_;
    TableSet open_;  // With a shoe still to finish.

    // Of the round in progress.
    std::array<TableSet, max_seats> seated_{};
    std::array<TableSet, max_seats> playing_{};
    TableSet dealer_drawing_;
    std::array<PerTable<Word>, max_seats> words_{};
    PerTable<const Card*> first_cards_{};
    PerTable<const Card*> second_cards_{};
    PerTable<std::uint16_t> dealer_cards_{};
    PerTable<int> face_down_tags_{};
    PerTable<State> dealers_{};
};

// For its instructions on bits. AVX-512 would add nothing.
template <bool Counted>
BLACKJACK_AVX2 void play_in_step_with_avx2(TablesInStep<Counted>& tables) {
    tables.play();
}

template <bool Counted>
void play_in_step(Pit& pit, const Block& block) {
    const auto tables = std::make_unique<TablesInStep<Counted>>(pit, block);
    if (pit.setup.instruction_set == InstructionSet::portable) return tables->play();
    play_in_step_with_avx2(*tables);
}

}  // namespace

void play_full_tables(const Setup& setup, const Block& block, Tally& tally,
                      DealObserver* observer) {
    Pit pit(setup, block, tally, observer);
    (setup.count ? play_in_step<true> : play_in_step<false>)(pit, block);
    pit.nets.add_to(tally, block);
}

}  // namespace blackjack::detail
