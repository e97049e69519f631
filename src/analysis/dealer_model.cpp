#include "dealer_model.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "vector.hpp"

namespace blackjack::detail {

namespace {

using Counts = std::array<std::uint8_t, card_values>;

struct Draw {
    std::size_t ending;
    std::size_t cards;
    DealerModel::Term term;
};

class ProgramBuilder {
public:
    ProgramBuilder(std::vector<FinalDealer>& endings, int depletion) : endings_(endings) {
        program_.depletion = depletion;
    }

    void add(const Counts& drawn, FinalDealer ending, double orders) {
        const auto found = std::find(endings_.begin(), endings_.end(), ending);
        const auto index = static_cast<std::size_t>(found - endings_.begin());
        if (found == endings_.end()) endings_.push_back(ending);
        constexpr std::size_t first_high_slot = 3;
        draws_.push_back({index,
                          std::accumulate(drawn.begin(), drawn.end(), std::size_t{0}),
                          {part(pack(drawn, 0, first_high_slot)),
                           part(pack(drawn, first_high_slot, card_values)), orders}});
    }

    DealerModel::Program finish() {
        std::stable_sort(draws_.begin(), draws_.end(), [](const Draw& a, const Draw& b) {
            return std::tie(a.ending, a.cards) < std::tie(b.ending, b.cards);
        });
        for (const Draw& draw : draws_) {
            auto& runs = program_.runs;
            if (runs.empty() || runs.back().ending != draw.ending ||
                runs.back().cards != draw.cards) {
                runs.push_back({draw.ending, draw.cards, 0});
            }
            program_.terms.push_back(draw.term);
            runs.back().end = program_.terms.size();
            program_.most_cards = std::max(program_.most_cards, draw.cards);
        }
        return std::move(program_);
    }

private:
    static constexpr unsigned count_bits = 5;

    static std::uint64_t pack(const Counts& counts, std::size_t first, std::size_t last) {
        std::uint64_t key = 0;
        for (std::size_t slot = first; slot < last; ++slot) {
            key |= std::uint64_t{counts[slot]} << (count_bits * slot);
        }
        return key;
    }

    // Part 0 is the empty product.
    std::uint32_t part(std::uint64_t key) {
        if (key == 0) return 0;
        if (const auto found = parts_.find(key); found != parts_.end()) return found->second;
        const auto slot = static_cast<unsigned>(std::bit_width(key) - 1) / count_bits;
        const std::uint64_t earlier = key - (std::uint64_t{1} << (count_bits * slot));
        const auto alike = static_cast<double>(earlier >> (count_bits * slot));
        program_.parts.push_back({part(earlier), slot, alike * program_.depletion});
        return parts_[key] = static_cast<std::uint32_t>(program_.parts.size());
    }

    std::vector<FinalDealer>& endings_;
    DealerModel::Program program_;
    std::vector<Draw> draws_;
    std::unordered_map<std::uint64_t, std::uint32_t> parts_;
};

void list_draws(const Rules& rules, const HandGraph& graph, std::span<const Card> up,
                ProgramBuilder& builder) {
    const HandId start = graph.find(up);
    if (!up.empty() && start == HandGraph::bust) {  // Two aces that each count 11.
        if (rules.push_22) builder.add({}, {.value = 22}, 1);
        return;
    }
    std::vector<double> orders(graph.size());
    orders[start] = 1;
    for (std::size_t id = start; id < graph.size(); ++id) {
        if (orders[id] == 0) continue;
        const HandNode& node = graph[id];
        Counts drawn = node.counts;
        for (const Card card : up) --drawn[slot_of(card.value())];
        if (!dealer_draws(rules, node.size, node.total)) {
            builder.add(drawn, final_dealer(rules, node.size, node.total), orders[id]);
            continue;
        }
        for (std::size_t slot = 0; slot < card_values; ++slot) {
            if (node.next[slot] != HandGraph::bust) {
                orders[node.next[slot]] += orders[id];
            } else if (rules.push_22 && node.total.plus(value_at(slot)).low() == 22) {
                Counts last = drawn;
                ++last[slot];
                builder.add(last, {.value = 22}, orders[id]);
            }
        }
    }
}

struct Workspace {
    const DealerModel::Program& program;
    const std::array<PerShoe, card_values>& counts;
    PerShoe* parts;
    PerShoe* chances;
};

/// Plays as many shoes as four registers hold, from shoe `first` on. Four sums at once hide the
/// delay of each addition, and more would push the parts out of the fastest cache.
template <class Vector>
BLACKJACK_INLINE void run_pass(const Workspace& work, std::size_t first) {
    constexpr std::size_t width = 4;
    const DealerModel::Program& program = work.program;
    const auto count_of = [&](std::size_t slot) {
        return reinterpret_cast<const Vector*>(&work.counts[slot].at[first]);
    };
    auto* const parts = reinterpret_cast<Vector*>(work.parts);
    const Vector one = Vector{} + 1;

    // One over the number of ways to draw so many cards in order, all from one division. A shoe
    // with too few has no such draw to count, so any divisor will do for it.
    Vector per_order[Hand::max_cards + 1][width];
    for (std::size_t i = 0; i < width; ++i) {
        Vector left{};
        for (std::size_t slot = 0; slot < card_values; ++slot) left += count_of(slot)[i];
        Vector orders = parts[i] = one;
        for (std::size_t cards = 0; cards < program.most_cards; ++cards) {
            orders *= per_order[cards][i] = left > one ? left : one;
            left -= program.depletion;
        }
        per_order[program.most_cards][i] = one / orders;
        for (std::size_t cards = program.most_cards; cards > 0; --cards) {
            per_order[cards - 1][i] *= per_order[cards][i];
        }
    }

    Vector* made = parts + width;
    for (const DealerModel::Part part : program.parts) {
        const Vector* const earlier = parts + (part.earlier * width);
        const Vector* const count = count_of(part.slot);
        for (std::size_t i = 0; i < width; ++i)
            *made++ = earlier[i] * (count[i] - part.already_drawn);
    }

    const DealerModel::Term* term = program.terms.data();
    for (const DealerModel::Run run : program.runs) {
        Vector sum[width] = {};
        for (const auto* const end = program.terms.data() + run.end; term != end; ++term) {
            const Vector* const low = parts + (term->low_part * width);
            const Vector* const high = parts + (term->high_part * width);
            for (std::size_t i = 0; i < width; ++i) sum[i] += term->orders * low[i] * high[i];
        }
        auto* const chance = reinterpret_cast<Vector*>(&work.chances[run.ending].at[first]);
        for (std::size_t i = 0; i < width; ++i) chance[i] += sum[i] * per_order[run.cards][i];
    }
}

template <std::size_t RegisterBytes>
BLACKJACK_INLINE void run_program(const Workspace& work) {
    using Vector = typename VectorOf<double, RegisterBytes>::Type;
    for (std::size_t first = 0; first < shoes_at_once;
         first += 4 * sizeof(Vector) / sizeof(double)) {
        run_pass<Vector>(work, first);
    }
}

BLACKJACK_AVX512 void run_with_avx512(const Workspace& work) { run_program<64>(work); }
BLACKJACK_AVX2 void run_with_avx2(const Workspace& work) { run_program<32>(work); }

}  // namespace

DealerModel::DealerModel(const Rules& rules, const HandGraph& graph, std::span<const Card> up,
                         int depletion, InstructionSet instruction_set)
    : endings_{{.value = 21, .natural = true}}, instruction_set_(instruction_set) {
    ProgramBuilder builder(endings_, depletion);
    list_draws(rules, graph, up, builder);
    program_ = builder.finish();
    parts_.resize(program_.parts.size() + 1);
    chances_.resize(endings_.size());
}

std::span<const PerShoe> DealerModel::play(const std::array<PerShoe, card_values>& counts) {
    std::fill(chances_.begin(), chances_.end(), PerShoe{});
    const Workspace work{program_, counts, parts_.data(), chances_.data()};
    switch (instruction_set_) {
        case InstructionSet::avx512: run_with_avx512(work); break;
        case InstructionSet::avx2: run_with_avx2(work); break;
        case InstructionSet::portable: run_program<16>(work); break;
    }
    return chances_;
}

}  // namespace blackjack::detail
