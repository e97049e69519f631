#include "simulation.hpp"

#include <atomic>
#include <chrono>
#include <cmath>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace blackjack {

namespace detail {

namespace {

constexpr std::int64_t most_rounds = 10'000'000'000'000;

constexpr int most_units = 10'000;
constexpr std::size_t most_indices = 10'000;

Status check(const Rules& rules, const SimulationOptions& options) {
    for (const Status& status :
         {rules.validate(), check_range<1, most_rounds>("rounds", options.rounds),
          check_range<1, most_threads>("threads", options.threads.value_or(1)),
          check_seats(options.seats), options.count ? options.count->validate() : Status{}}) {
        if (!status) return status;
    }
    if (const RuleField* field = field_beyond(tuned_model, rules)) {
        return Status::refusal(ErrorCode::unsupported, "cannot simulate rules with ", field->name);
    }
    for (const auto& [count, units] : options.bets) {
        for (const Status& status :
             {check_range<-Count::limit, Count::limit>("each count in bets", count),
              check_range<0, most_units>("each bet", units)}) {
            if (!status) return status;
        }
    }
    if (options.indices.size() > most_indices) return invalid("indices: at most 10000 are taken");
    if (options.strategy && options.player) return invalid("give a strategy or a player, not both");
    if (options.player && !options.indices.empty()) {
        return invalid("indices change a chart, so they cannot go with a callable player");
    }
    if (!options.count && !options.bets.empty()) return invalid("bets need a count, such as hi-lo");
    if (!options.count && !options.indices.empty())
        return invalid("indices need a count, such as hi-lo");
    if (options.count && rules.decks == 0)
        return invalid("an infinite deck (decks=0) cannot be counted");
    return {};
}

std::array<int, count_values> bet_at_each_count(const std::map<int, int>& bets) {
    std::array<int, count_values> units{};
    units.fill(bets.empty() ? 1 : bets.begin()->second);
    for (const auto& [count, bet] : bets) {
        std::fill(units.begin() + static_cast<std::ptrdiff_t>(bucket_of(count)), units.end(), bet);
    }
    return units;
}

/// The tuned path answers all of a seat's questions between two cards from one count, and keeps
/// one hidden card out of it. That is right unless other seats draw between an offer and the play.
bool can_ask(const Setup& setup) {
    const Rules& rules = setup.rules;
    if (rules.dealer_shows != 1) return false;
    const bool early = surrender_against(rules, 1) == Surrender::early ||
                       surrender_against(rules, 10) == Surrender::early;
    return setup.seats == 1 || (!early && rules.hole_card != HoleCard::none);
}

/// Stored in results, so what it says of a given set-up must never change.
std::string describe(const Setup& setup) {
    std::string play = setup.playbook ? setup.playbook->describe() : "player";
    if (setup.count) {
        const Count& count = *setup.count;
        for (std::size_t kind = 0; kind < card_kinds; ++kind) {
            add_word(play, std::to_string(setup.scale->tag(kind)));
        }
        const double start = count.start + (count.start_per_deck * setup.rules.decks);
        add_word(play, std::to_string(CountScale::halves(start)));
        add_word(play, to_string(count.rounding));
        add_word(play, to_string(count.deck_estimate));
    }
    return to_string(setup.rules) + "; seats=" + std::to_string(setup.seats) +
           "; play=" + to_hex(crc32(play));
}

/// Threads that take the blocks of a wave in turn.
class Crew {
public:
    Crew(const Simulation& simulation, const Block& wave, Tally& tally)
        : simulation_(simulation),
          wave_(wave),
          blocks_((wave.shoes + simulation.shoes_per_block() - 1) / simulation.shoes_per_block()),
          tally_(tally),
          rounds_(tally.rounds) {}

    Result<bool> run(int threads, const Simulation::Progress& progress) {
        std::vector<std::thread> helpers;
        helpers.reserve(static_cast<std::size_t>(threads));
        try {
            for (std::int64_t i = 1; i < std::min<std::int64_t>(threads, blocks_); ++i) {
                helpers.emplace_back([this] { work({}); });
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
            // Fewer threads give the same result.
        }
        work(progress);
        for (std::thread& helper : helpers) helper.join();
        if (thrown_) std::rethrow_exception(thrown_);
        if (!refusal_) return refusal_;
        return !stopped_;
    }

private:
    void work(const Simulation::Progress& progress) {
        using Clock = std::chrono::steady_clock;
        constexpr std::chrono::milliseconds between_reports(50);
        Tally own;
        Status status;
        std::exception_ptr thrown;
        try {
            for (auto due = Clock::now() + between_reports; status && !stopped_;) {
                const std::int64_t block = next_++;
                if (block >= blocks_) break;
                const std::int64_t each = simulation_.shoes_per_block();
                Tally played;  // So that a block which fails leaves nothing behind.
                status = simulation_.play_block(
                    {wave_.index + block, std::min(each, wave_.shoes - (block * each))}, played);
                if (status) own.add(played);
                rounds_ += played.rounds;
                if (progress && Clock::now() >= due) {
                    if (!progress(rounds_)) stopped_ = true;
                    due = Clock::now() + between_reports;
                }
            }
        } catch (...) {
            thrown = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        tally_.add(own);
        if (thrown) thrown_ = thrown;
        if (!status) refusal_ = status;
        if (thrown || !status) stopped_ = true;
    }

    const Simulation& simulation_;
    Block wave_;
    std::int64_t blocks_;
    Tally& tally_;
    std::atomic<std::int64_t> rounds_;
    std::atomic<std::int64_t> next_ = 0;
    std::atomic<bool> stopped_ = false;
    std::mutex mutex_;  // Over the tally and what follows.
    std::exception_ptr thrown_;
    Status refusal_;
};

}  // namespace

Result<Simulation> Simulation::create(const Rules& rules, const SimulationOptions& options) {
    if (Status status = check(rules, options); !status) return status;
    const auto instruction_set = chosen_instruction_set();
    if (!instruction_set) return instruction_set.status();

    Simulation simulation;
    Setup& setup = simulation.setup_;
    setup.rules = rules;
    // Bets are in units, which the table's limits say nothing about.
    setup.rules.min_bet = Rules{}.min_bet;
    setup.rules.max_bet = Rules{}.max_bet;
    setup.seats = options.seats;
    ChaCha20 system;
    setup.seed = options.seed.value_or(wide_word(system) >> 11);  // JSON keeps 53 bits whole.
    setup.shoe_size = rules.decks * Card::count;
    setup.cards_before_cut = std::max(cut_card_position(rules) - rules.burn, 0);
    setup.count = options.count;
    if (options.count) setup.scale.emplace(*options.count, rules.decks);
    setup.bets = bet_at_each_count(options.bets);
    setup.player = options.player;
    setup.instruction_set = *instruction_set;
    if (!options.player) {
        const Result<Strategy> chart =
            options.strategy ? *options.strategy : Strategy::basic(rules);
        if (!chart) return chart.status();
        Result<Playbook> playbook = Playbook::create(rules, *chart, options.indices);
        if (!playbook) return playbook.status();
        setup.playbook = std::move(*playbook);
        setup.automaton = Automaton::create(setup.rules, *setup.playbook);
        if (setup.automaton && setup.automaton->has_questions() && !can_ask(setup)) {
            setup.automaton.reset();
        }
        if (setup.automaton && setup.seats == 1) {
            setup.lane_table = LaneTable::create(*setup.automaton);
        }
    }

    const int processors =
        std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
    simulation.threads_ = options.threads.value_or(options.player ? 1 : processors);
    simulation.rounds_ = options.rounds;
    // A block is a millisecond or two of work, or for a callable in Python a few dozen.
    const bool in_lanes = setup.lane_table.has_value();
    const int cards_each = in_lanes ? 12'000 : (setup.automaton ? 300'000 : 20'000);
    simulation.shoes_per_block_ =
        (cards_each / (setup.cards_before_cut + (3 * (setup.seats + 1)))) *
        static_cast<std::int64_t>(in_lanes ? lanes : 1);
    return simulation;
}

Block Simulation::next_wave(const Tally& so_far) const {
    const std::int64_t wanted = rounds_ - so_far.rounds;
    if (wanted <= 0) return {so_far.blocks, 0};
    if (so_far.rounds == 0) {
        const int fewest_cards_in_a_round = (2 * setup_.seats) + 1;
        const int most_in_a_shoe = 1 + (setup_.cards_before_cut / fewest_cards_in_a_round);
        return {so_far.blocks, std::max<std::int64_t>(wanted / most_in_a_shoe, 1)};
    }
    const double shoes_a_round =
        static_cast<double>(so_far.shoes) / static_cast<double>(so_far.rounds);
    return {so_far.blocks,
            static_cast<std::int64_t>(std::ceil(static_cast<double>(wanted) * shoes_a_round))};
}

Status Simulation::play_block(const Block& block, Tally& tally, Witness* witness) const {
    if (!setup_.automaton) return play_games(setup_, block, tally);
    (setup_.lane_table ? play_in_lanes : play_full_table)(setup_, block, tally, witness);
    return {};
}

Result<bool> Simulation::play(const Block& wave, Tally& tally, const Progress& progress) const {
    return Crew(*this, wave, tally).run(threads_, progress);
}

Result<bool> Simulation::play_all(Tally& tally, const Progress& progress) const {
    for (Block wave = next_wave(tally); wave.shoes > 0; wave = next_wave(tally)) {
        Result<bool> finished = play(wave, tally, progress);
        if (!finished || !*finished) return finished;
        if (progress && !progress(tally.rounds)) return false;
    }
    return true;
}

SimulationResult Simulation::result(const Tally& tally) const {
    return SimulationResult({.setup = describe(setup_),
                             .seeds = {setup_.seed},
                             .seats = setup_.seats,
                             .exact_bet = exact_bet(setup_.rules),
                             .engine = setup_.automaton ? Engine::tuned : Engine::general,
                             .counted = setup_.count.has_value(),
                             .bets = setup_.bets,
                             .tally = tally});
}

}  // namespace detail

Result<SimulationResult> simulate(const Rules& rules, const SimulationOptions& options) {
    const auto simulation = detail::Simulation::create(rules, options);
    if (!simulation) return simulation.status();
    detail::Tally tally;
    if (const Result<bool> played = simulation->play_all(tally, options.progress); !played) {
        return played.status();
    }
    return simulation->result(tally);
}

}  // namespace blackjack
