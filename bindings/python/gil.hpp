#pragma once

// Releasing the GIL, taking it back and calling Python, in ways that are safe while Python exits.
// Use these in place of pybind11's gil_scoped_release, gil_scoped_acquire and call operator.
//
// Before 3.14, an exiting Python ends any other thread that asks for the GIL with pthread_exit.
// That unwinds our frames without the GIL, and aborts the process at a destructor or a catch (...).
// So such a thread sleeps until the process ends, as it does from 3.14 on.

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>
#include <utility>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace blackjack::python {

namespace py = pybind11;

[[noreturn]] inline void sleep_for_ever(void* /*unused*/ = nullptr) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// `call` is one call of Python's C API that may ask for the GIL. It must not throw.
template <class Call>
void outlasting_exit(const Call& call) {
#ifdef _WIN32
    call();
#else
    pthread_cleanup_push(sleep_for_ever, nullptr);
    call();
    pthread_cleanup_pop(0);
#endif
}

/// Takes the new reference from a call of the C API that may run Python code, or throws its error.
template <class Call>
py::object run_python(const Call& call) {
    PyObject* result = nullptr;
    outlasting_exit([&] { result = call(); });
    if (result == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
}

template <class... Arguments>
py::object call_python(py::handle function, Arguments&&... arguments) {
    const py::tuple packed = py::make_tuple(std::forward<Arguments>(arguments)...);
    return run_python([&] { return PyObject_CallObject(function.ptr(), packed.ptr()); });
}

/// The state of this thread, while it has released the GIL.
inline thread_local PyThreadState* released_thread = nullptr;

inline void release_gil() { released_thread = PyEval_SaveThread(); }

inline void take_gil_back() {
    outlasting_exit([] { PyEval_RestoreThread(std::exchange(released_thread, nullptr)); });
}

/// Releases the GIL for a scope.
class GilReleased {
public:
    GilReleased() { release_gil(); }
    GilReleased(const GilReleased&) = delete;
    GilReleased& operator=(const GilReleased&) = delete;
    ~GilReleased() { take_gil_back(); }
};

/// Holds the GIL for a scope, in a callback from work that runs under `GilReleased`.
class GilHeld {
public:
    GilHeld() {
        if (released_here_) {
            take_gil_back();
            return;
        }
        // One of the work's own threads. PyGILState_Ensure crashes once the interpreter is gone.
        if (Py_IsInitialized() == 0) sleep_for_ever();
        outlasting_exit([this] { state_ = PyGILState_Ensure(); });
    }
    GilHeld(const GilHeld&) = delete;
    GilHeld& operator=(const GilHeld&) = delete;
    ~GilHeld() { released_here_ ? release_gil() : PyGILState_Release(state_); }

private:
    bool released_here_ = released_thread != nullptr;
    PyGILState_STATE state_ = PyGILState_UNLOCKED;
};

}  // namespace blackjack::python
