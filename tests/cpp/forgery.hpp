#pragma once

// Saves and histories whose lines were changed, behind a checksum that fits.

#include <blackjack/blackjack.hpp>
#include <string>

namespace blackjack::testing {

/// All but the checksum.
inline std::string body_of(const std::string& text) {
    return text.substr(0, text.rfind("checksum "));
}

inline std::string sealed(const std::string& body) {
    return body + "checksum " + detail::to_hex(detail::crc32(body)) + '\n';
}

/// With another value on one line.
inline std::string forged(const std::string& text, const std::string& key,
                          const std::string& value) {
    std::string body = body_of(text);
    const std::size_t start = body.find('\n' + key) + 1;
    body.replace(start, body.find('\n', start) - start, value.empty() ? key : key + ' ' + value);
    return sealed(body);
}

}  // namespace blackjack::testing
