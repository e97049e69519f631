// The general engine for a chart: `Round` itself, for rules that an automaton cannot hold.

#include <blackjack/round.hpp>

#include "setup.hpp"
#include "simulated_table.hpp"

namespace blackjack::detail {

namespace {

/// The host of a `Round`, which hands it cards from a shoe and keeps no events.
class RoundDealer : public SilentHost {
public:
    RoundDealer(Pit& pit, SimulatedTable& table)
        : pit_(pit), setup_(pit.setup), table_(table), round_(RoundAccess::empty(setup_.rules)) {
        bets_.fill(exact_bet(setup_.rules));
        for (std::size_t seats = 1; seats <= max_seats; ++seats) {
            seatings_.push_back(Seating::create(setup_.rules, seats, {}, {}).value());
        }
    }

    Status play_round() {
        const std::size_t seats = table_.seats();
        const Status bet =
            RoundAccess::take_bets(round_, seatings_[seats - 1], {bets_.data(), seats}, {});
        if (!bet) return bet;
        dealt_down_ = turned_ = face_down_tags_ = 0;
        while (true) {
            RoundAccess::play_on(round_, *this);
            if (round_.waiting() != Waiting::decision) break;
            RoundAccess::decide(round_, decision());
        }
        settle();
        return {};
    }

    // What `Round` asks of its host.
    BLACKJACK_INLINE std::optional<Card> deal_face_up() { return table_.shoe().draw<true>(); }
    std::optional<Card> turn_over() { return face_down_[static_cast<std::size_t>(turned_++)]; }

    BLACKJACK_INLINE bool deal_face_down() {
        const Card card = table_.shoe().draw<true>();
        face_down_[static_cast<std::size_t>(dealt_down_++)] = card;
        face_down_tags_ += setup_.tag_of(card);
        return true;
    }

    std::optional<bool> peek() const {
        const Card first = dealt_down_ == 2 ? face_down_[1] : round_.dealer().cards()[0];
        const Total total = Total(setup_.rules.aces).taking(first).taking(face_down_[0]);
        return final_dealer(setup_.rules, 2, total).natural;
    }

private:
    void settle() {
        const auto own = round_.players().subspan(static_cast<std::size_t>(setup_.others));
        std::array<Money, max_seats> nets{};
        Money round_net = 0;
        for (std::size_t i = 0; i < own.size(); ++i) {
            if (!table_.shoe().exhausted()) round_net += nets[i] = own[i].net();
            pit_.nets.hands.add(table_.bucket(), nets[i]);
        }
        table_.end_round(pit_, round_net);
        if (pit_.observer != nullptr) table_.report_round({nets.data(), own.size()});
    }

    Action decision() const {
        if (round_.turn()->seat < setup_.others)
            return setup_.playbook_of_others->action(0, round_);
        const Playbook& playbook = *setup_.playbook;
        return playbook.action(playbook.pages() > 1 ? table_.page(dealt_down_, face_down_tags_) : 0,
                               round_);
    }

    Pit& pit_;
    const Setup& setup_;
    SimulatedTable& table_;
    Round round_;
    std::vector<Seating> seatings_;  // For each number of seats.
    std::array<Money, max_seats> bets_{};
    std::array<Card, 2> face_down_{};
    int dealt_down_ = 0;
    int turned_ = 0;
    int face_down_tags_ = 0;
};

}  // namespace

Status play_rounds(const Setup& setup, const Block& block, Tally& tally, DealObserver* observer) {
    Pit pit(setup, block, tally, observer);
    SimulatedTable table(pit, 0, block.shoes);
    RoundDealer dealer(pit, table);
    while (setup.count ? table.begin_round<true>() : table.begin_round<false>()) {
        if (Status status = dealer.play_round(); !status) return status;
    }
    pit.nets.add_to(tally, block);
    return {};
}

}  // namespace blackjack::detail
