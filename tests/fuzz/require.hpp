#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace blackjack::testing {

/// Aborts, which is how a fuzzer learns of a fault.
inline void require(bool holds, const char* fault, std::string_view detail = "") {
    if (holds) return;
    std::fprintf(stderr, "%s: %s\n", fault, std::string(detail).c_str());
    std::abort();
}

}  // namespace blackjack::testing
