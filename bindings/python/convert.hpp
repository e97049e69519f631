#pragma once

// Arguments from Python, checked so that none is cut or coerced silently, and refusals raised.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <blackjack/blackjack.hpp>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gil.hpp"

namespace blackjack::python {

/// The exception for a refusal, with its `reason`.
py::object error_for(const Status& refusal);

[[noreturn]] void raise(const Status& refusal);
[[noreturn]] void raise_wrong_type(std::string_view name, std::string_view wanted,
                                   py::handle given);

inline void check(const Status& status) {
    if (!status) raise(status);
}

template <class T>
T unwrap(Result<T> result) {
    check(result.status());
    return std::move(result).value();
}

template <class Work>
auto without_gil(const Work& work) {
    auto result = [&] {
        const GilReleased released;
        return work();
    }();
    return unwrap(std::move(result));
}

/// Takes an int, or what has `__index__` as NumPy's integers do, but no bool.
template <class Integer>
Integer to_integer(py::handle given, std::string_view name) {
    if (PyBool_Check(given.ptr()) || PyIndex_Check(given.ptr()) == 0) {
        raise_wrong_type(name, "a whole number", given);
    }
    const auto number = run_python([&] { return PyNumber_Index(given.ptr()); });
    py::detail::make_caster<Integer> caster;
    if (!caster.load(number, false)) {
        raise(detail::invalid(name, number < py::int_(0) ? " is too far below 0" : " is too large",
                              ": it must fit from ", std::numeric_limits<Integer>::min(), " to ",
                              std::numeric_limits<Integer>::max()));
    }
    return static_cast<Integer>(caster);
}

template <class Integer>
std::optional<Integer> to_optional(py::handle given, std::string_view name) {
    if (given.is_none()) return std::nullopt;
    return to_integer<Integer>(given, name);
}

/// The view lives as long as `given`.
std::string_view to_text(py::handle given, std::string_view name);

/// Cards cross as bytes that hold each `Card::index`.
std::vector<Card> to_cards(const py::bytes& indices);
py::bytes from_cards(std::span<const Card> cards);

/// (cards, value, soft, busted, natural, aces, from_split), which Python's Hand wraps.
py::tuple from_hand(const Hand& hand);

/// An injected generator: a callable that gives 32 bits. It is held weakly, and the Python object
/// that owns the deck holds it strongly, so that the garbage collector can see any cycle.
std::optional<Rng> to_rng(py::handle words);

/// An object that refuses every call while it is inside one, be it from its RNG or another thread.
template <class T>
class Guarded {
public:
    explicit Guarded(T&& value) : value_(std::move(value)) {}
    explicit Guarded(const T& value) : value_(value) {}

    T& get() {
        if (busy_) {
            raise(Status::refusal(ErrorCode::busy,
                                  "this object is in the middle of another call: its rng may not "
                                  "call back into it, and threads must take turns"));
        }
        return value_;
    }

    /// For a call that may run the RNG.
    template <class Call>
    auto change(const Call& call) {
        T& value = get();
        struct Release {
            bool& busy;
            ~Release() { busy = false; }
        };
        busy_ = true;
        const Release release{busy_};
        return call(value);
    }

private:
    T value_;
    bool busy_ = false;
};

void bind_cards(py::module_& module);
void bind_rules(py::module_& module);
void bind_game(py::module_& module);
void bind_analysis(py::module_& module);
void bind_simulation(py::module_& module);
void bind_environments(py::module_& module);

}  // namespace blackjack::python
