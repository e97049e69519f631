#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>

#include "simulation.hpp"

namespace blackjack::detail {

/// Threads that take the blocks of a wave in turn, and add them to a tally.
class Workers {
public:
    Workers(const Simulation& simulation, const Block& wave, Tally& tally);

    /// False if `progress` stopped it.
    Result<bool> run(int threads, const Simulation::Progress& progress);

private:
    bool play_next_block();
    void work_alone(const Simulation::Progress& progress);
    void work_on_own_thread();
    void supervise(const Simulation::Progress& progress, std::size_t threads);

    const Simulation& simulation_;
    Block wave_;
    std::int64_t blocks_;
    std::atomic<std::int64_t> next_ = 0;
    std::atomic<std::int64_t> rounds_;
    std::atomic<bool> stopped_ = false;

    std::mutex mutex_;  // Over what follows.
    std::condition_variable one_finished_;
    std::size_t finished_ = 0;
    Tally& tally_;
    std::exception_ptr thrown_;
    Status refusal_;
};

}  // namespace blackjack::detail
