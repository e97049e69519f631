#pragma once

#include <algorithm>
#include <blackjack/status.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "episode.hpp"

namespace blackjack::environments {

/// Tables that are stepped one at a time or all together, each with its own generator.
/// Indices and sizes are the caller's to check.
template <class Table>
class Tables {
public:
    enum class Episode : std::uint8_t { not_begun, playing, ended };

    Tables(const Table& blank, std::size_t count) : tables_(count, blank), slots_(count) {}

    std::size_t size() const { return tables_.size(); }
    std::size_t width() const { return tables_[0].width(); }
    const Table& operator[](std::size_t index) const { return tables_[index]; }
    Episode episode(std::size_t index) const { return slots_[index].episode; }

    void use(std::size_t index, Words words) { slots_[index].words = words; }

    Status reset(std::size_t index, bool new_shoe) {
        Slot& slot = slots_[index];
        if (slot.words.next == nullptr) return no_generator();
        tables_[index].reset(slot.words, new_shoe || slot.episode == Episode::not_begun);
        slot.episode = Episode::playing;
        return {};
    }

    Result<Transition> step(std::size_t index, std::int64_t action) {
        if (!is_action(action)) return not_an_action("the action", action);
        if (episode(index) != Episode::playing) return no_episode();
        return play(index, action);
    }

    /// Steps every table, or none. One whose episode has ended is reset instead.
    Status step_all(std::span<const std::int64_t> actions, std::span<std::int64_t> observations,
                    std::span<double> rewards, std::span<bool> terminated) {
        if (const auto bad = std::find_if_not(actions.begin(), actions.end(), is_action);
            bad != actions.end()) {
            return not_an_action("actions[" + std::to_string(bad - actions.begin()) + "]", *bad);
        }
        if (!all_begun()) return no_episode();
        for (std::size_t index = 0; index < size(); ++index) {
            Transition transition;
            if (episode(index) == Episode::ended) {
                (void)reset(index, false);
            } else {
                transition = play(index, actions[index]);
            }
            rewards[index] = transition.reward;
            terminated[index] = transition.terminated;
            observe(index, observations);
        }
        return {};
    }

    /// Writes a row for each field, with a column for each table.
    Status observe_all(std::span<std::int64_t> observations) const {
        if (!all_begun()) return no_episode();
        for (std::size_t index = 0; index < size(); ++index) observe(index, observations);
        return {};
    }

    Status load(std::size_t index, std::string_view saved, bool playing) {
        if (slots_[index].words.next == nullptr) return no_generator();
        if (Status status = tables_[index].load(saved, playing); !status) return status;
        slots_[index].episode = playing ? Episode::playing : Episode::ended;
        return {};
    }

private:
    struct Slot {
        Words words;
        Episode episode = Episode::not_begun;
    };

    static bool is_action(std::int64_t action) { return action >= 0 && action < Table::actions; }

    static Status not_an_action(std::string_view name, std::int64_t action) {
        return detail::invalid(name, " must be from 0 to ", Table::actions - 1, ", not ", action);
    }

    static Status no_generator() { return detail::illegal("the table has no generator"); }
    static Status no_episode() { return detail::illegal("no episode is in progress: call reset"); }

    bool all_begun() const {
        return std::none_of(slots_.begin(), slots_.end(),
                            [](const Slot& slot) { return slot.episode == Episode::not_begun; });
    }

    Transition play(std::size_t index, std::int64_t action) {
        Slot& slot = slots_[index];
        const Transition transition = tables_[index].step(static_cast<int>(action), slot.words);
        slot.episode = transition.terminated ? Episode::ended : Episode::playing;
        return transition;
    }

    void observe(std::size_t index, std::span<std::int64_t> observations) const {
        const auto fields = tables_[index].observe();
        const std::size_t rows = tables_[index].width();
        for (std::size_t row = 0; row < rows; ++row) {
            observations[(row * size()) + index] = fields[row];
        }
    }

    std::vector<Table> tables_;
    std::vector<Slot> slots_;
};

}  // namespace blackjack::environments
