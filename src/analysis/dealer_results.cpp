#include "dealer_results.hpp"

#include <algorithm>

namespace blackjack::detail {

namespace {

constexpr unsigned first_table_bits = 14;

}  // namespace

DealerResults::DealerResults(const Rules& rules, const HandGraph& graph, const UnseenCards& shoe,
                             std::span<const Card> up, InstructionSet instruction_set)
    : shoe_(shoe),
      model_(rules, graph, up, shoe.depletion, instruction_set),
      places_(std::size_t{1} << first_table_bits),
      shift_(64 - first_table_bits) {
    const auto column_for = [&](const StakedHand& held) {
        const auto net = [&](const FinalDealer& dealer) {
            return static_cast<double>(net_of(rules, outcome_of(rules, held.hand, dealer), held));
        };
        std::vector<double> nets{net(dealer_bust)};
        for (const FinalDealer& ending : model_.endings().subspan(1)) nets.push_back(net(ending));
        const auto known = std::find(nets_.begin(), nets_.end(), nets);
        const auto column = 1 + static_cast<std::size_t>(known - nets_.begin());
        if (known == nets_.end()) nets_.push_back(nets);
        return column;
    };
    const bool has_free_stakes =
        rules.free_double != FreeDouble::none || rules.free_split != FreeSplit::none;
    for (int total = 4; total <= 21; ++total) {
        Columns& at = columns_[static_cast<std::size_t>(total)];
        at.own = column_for({.hand = {.value = total}, .stake = 1});
        if (has_free_stakes) at.free = column_for({.hand = {.value = total}, .free_stake = 1});
    }
    width_ += nets_.size();
    keys_.reserve(places_.size() / 2);
    results_.reserve(keys_.capacity() * width_);
}

std::uint32_t DealerResults::add(CardsKey key, std::size_t at) {
    keys_.push_back(key);
    const auto count = static_cast<std::uint32_t>(keys_.size());
    places_[at] = count;
    if (2 * keys_.size() > places_.size()) {
        places_.assign(2 * places_.size(), 0);
        --shift_;
        for (std::uint32_t place = 0; place < count; ++place) {
            at = place_of(keys_[place]);
            while (places_[at] != 0) at = (at + 1) & (places_.size() - 1);
            places_[at] = place + 1;
        }
    }
    return count - 1;
}

void DealerResults::play() {
    std::size_t first = results_.size() / width_;
    results_.resize(keys_.size() * width_);
    std::array<PerShoe, card_values> counts{};
    for (; first < keys_.size(); first += shoes_at_once) {
        const std::size_t shoes = std::min(shoes_at_once, keys_.size() - first);
        for (std::size_t slot = 0; slot < card_values; ++slot) {
            for (std::size_t i = 0; i < shoes; ++i)
                counts[slot].at[i] = shoe_.counts[slot] - count_in(keys_[first + i], slot);
        }
        const std::span<const PerShoe> chances = model_.play(counts);
        double* const rows = &results_[first * width_];
        for (std::size_t i = 0; i < shoes; ++i) rows[i * width_] = chances[0].at[i];
        for (std::size_t column = 1; const std::vector<double>& nets : nets_) {
            // Busts are not listed, so start from one and add what each ending changes.
            PerShoe sum;
            for (std::size_t i = 0; i < shoes_at_once; ++i)
                sum.at[i] = nets[0] * (1 - chances[0].at[i]);
            for (std::size_t ending = 1; ending < chances.size(); ++ending) {
                const double change = nets[ending] - nets[0];
                if (change == 0) continue;
                for (std::size_t i = 0; i < shoes_at_once; ++i)
                    sum.at[i] += change * chances[ending].at[i];
            }
            for (std::size_t i = 0; i < shoes; ++i) rows[(i * width_) + column] = sum.at[i];
            ++column;
        }
    }
}

DealerOdds DealerResults::odds(const Rules& rules) {
    std::array<PerShoe, card_values> counts{};
    for (std::size_t slot = 0; slot < card_values; ++slot) counts[slot].at.fill(shoe_.counts[slot]);
    const auto chances = model_.play(counts);
    DealerOdds odds{.totals = {}, .natural = chances[0].at[0]};
    for (int total = 4; total <= (rules.push_22 ? 22 : 21); ++total) {
        if (!rules.dealer.hits(total, false)) odds.totals[total] = 0;
    }
    double rest = 1 - odds.natural;
    for (std::size_t i = 1; i < chances.size(); ++i) {
        odds.totals[model_.endings()[i].value] = chances[i].at[0];
        rest -= chances[i].at[0];
    }
    odds.bust = std::max(rest, 0.0);
    return odds;
}

}  // namespace blackjack::detail
