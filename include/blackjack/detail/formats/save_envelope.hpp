#pragma once

// The frame of a saved game: its first line names the version, and its last holds a checksum.

#include <cstdint>
#include <string>
#include <string_view>

#include "../../status.hpp"
#include "../base/text.hpp"

namespace blackjack::detail {

inline constexpr std::string_view save_title = "libblackjack-game ";
inline constexpr std::uint64_t save_version = 1;

template <class... Parts>
Status bad_save(const Parts&... parts) {
    return Status::refusal(ErrorCode::bad_save, "cannot load: ", parts...);
}

/// The CRC-32 of zlib and PNG.
constexpr std::uint32_t crc32(std::string_view text) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char c : text) {
        crc ^= static_cast<unsigned char>(c);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0xEDB88320U * (crc & 1));
    }
    return ~crc;
}

inline std::string to_hex(std::uint32_t word) {
    std::string digits;
    for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[word >> shift & 0xF];
    return digits;
}

inline std::string seal_save(std::string_view body) {
    std::string text = std::string(save_title) + std::to_string(save_version) + '\n';
    text += body;
    return text + "checksum " + to_hex(crc32(text)) + '\n';
}

/// The lines between the first and the last, each ending in "\n", if the save is whole.
inline Result<std::string> open_save(std::string_view text) {
    if (text.size() > max_text_size) return bad_save("the save is longer than 1 MiB");
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    std::string lines;
    std::size_t last_line = 0;
    while (!text.empty()) {
        std::string_view line = take_until(text, "\r\n");
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (line.empty()) continue;
        last_line = lines.size();
        lines.append(line) += '\n';
    }
    if (lines.empty()) return bad_save("the save is empty");

    std::string_view rest = lines;
    const std::string_view first = take_until(rest, "\n");
    if (rest.empty() && save_title.starts_with(first)) return bad_save("the save is cut short");
    if (!first.starts_with(save_title)) return bad_save("this is not a saved game");
    const auto version = parse_integer<std::uint64_t>(first.substr(save_title.size()));
    if (version > save_version) {
        return bad_save("the save has format ", version.value_or(0),
                        ", from a newer version; upgrade libblackjack");
    }

    const std::string_view covered = std::string_view(lines).substr(0, last_line);
    const std::string_view last = std::string_view(lines).substr(last_line);
    const std::string expected = "checksum " + to_hex(crc32(covered)) + '\n';
    if (lines.find("\nchecksum ") == std::string::npos ||
        (last.starts_with("checksum ") && last.size() < expected.size())) {
        return bad_save("the save is cut short: it does not end with its checksum");
    }
    if (last != expected || version != save_version) {
        return bad_save("the save was altered: its checksum does not match");
    }
    return std::string(covered.substr(first.size() + 1));
}

}  // namespace blackjack::detail
