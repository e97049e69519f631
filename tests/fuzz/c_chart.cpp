// Any text is refused with a cause, or gives a chart that is written and read back the same.

#include <blackjack.h>

#include <array>
#include <string>

#include "require.hpp"

using blackjack::testing::require;

namespace {

/// Frees the chart.
std::string csv_of(bj_strategy* chart) {
    static std::array<char, 1 << 20> text;
    require(bj_strategy_to_csv(chart, text.data(), text.size(), nullptr) == BJ_OK,
            "a chart is not written", bj_last_error());
    bj_strategy_free(chart);
    return text.data();
}

std::string sound_chart(int32_t dealer_shows, const char* up) {
    bj_strategy* chart = nullptr;
    bj_strategy_create(dealer_shows, &chart);
    for (const char* row :
         {"hard 11", "hard 12 (4+ cards)", "hard 13 (doubled)", "soft 18 (free stake)"}) {
        require(bj_strategy_set_cell(chart, row, up, "Dh") == BJ_OK, "a cell is not set",
                bj_last_error());
    }
    return csv_of(chart);
}

/// Few bytes at random are a chart, so most inputs are put in place of a part of a sound one.
std::string text_from(const uint8_t* data, size_t size) {
    static const std::array<std::string, 4> charts{"", sound_chart(0, ""), sound_chart(1, "6"),
                                                   sound_chart(2, "T 6")};
    if (size < 4) return {data, data + size};
    std::string text = charts[data[0] % charts.size()];
    const size_t at = ((data[1] * size_t{256}) + data[2]) % (text.size() + 1);
    return text.replace(at, data[3], std::string(data + 4, data + size));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    bj_strategy* chart = nullptr;
    const bj_status status = bj_strategy_parse(text_from(data, size).c_str(), &chart);
    if (status != BJ_OK) {
        require(status == BJ_ERROR_INVALID_ARGUMENT && chart == nullptr && *bj_last_error() != '\0',
                "a refusal is not clear", bj_last_error());
        return 0;
    }
    const std::string written = csv_of(chart);
    require(bj_strategy_parse(written.c_str(), &chart) == BJ_OK, "a chart is not read back",
            bj_last_error());
    require(csv_of(chart) == written, "a chart changed as text", written);
    return 0;
}
