#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "detail/base/compiler.hpp"

namespace blackjack {

/// Why a call was refused. Later releases may add to the end.
enum class ErrorCode : std::uint8_t {
    none,
    invalid_argument,  ///< Bad rules, cards, bets or other input.
    illegal_action,    ///< Against the rules, out of turn or repeated.
    out_of_cards,      ///< The call needs a card that the deck does not have.
    bad_save,          ///< A saved game is cut short, altered or too new.
    busy,              ///< A callback called back into the object that called it.
    unsupported,       ///< A question that the analyzer cannot answer exactly.
};

namespace detail {

/// A user's text inside a message: quoted, shortened and kept on one line.
struct Quoted {
    std::string_view text;
};

}  // namespace detail

/// Success, or a refusal with its cause. It holds its message itself and never allocates.
class [[nodiscard]] Status {
public:
    // Leaving the text uninitialised, and copying only what is used, makes success cost two bytes.
    constexpr Status() {}  // NOLINT(modernize-use-equals-default)
    constexpr Status(const Status& other) { *this = other; }
    constexpr Status& operator=(const Status& other) {
        if (this == &other) return *this;
        code_ = other.code_;
        length_ = other.length_;
        std::copy_n(other.text_.begin(), length_, text_.begin());
        return *this;
    }

    /// A refusal whose message joins `parts`: pieces of text and integers. They come by value so
    /// that a caller needn't keep them in memory for the sake of a refusal that is rare.
    // NOLINTBEGIN(performance-unnecessary-value-param)
    template <class... Parts>
    BLACKJACK_COLD static Status refusal(ErrorCode code, Parts... parts) {
        Status status;
        status.code_ = code;
        (status.append(parts), ...);
        return status;
    }
    // NOLINTEND(performance-unnecessary-value-param)

    constexpr bool ok() const { return code_ == ErrorCode::none; }
    constexpr explicit operator bool() const { return ok(); }
    constexpr ErrorCode code() const { return code_; }

    /// Empty on success. It lives as long as this `Status`.
    constexpr std::string_view message() const { return {text_.data(), length_}; }

private:
    void append(std::string_view text) {
        const std::size_t length = std::min(text.size(), text_.size() - length_);
        std::copy_n(text.begin(), length, text_.begin() + length_);
        length_ = static_cast<std::uint8_t>(length_ + length);
    }

    template <std::integral Integer>
    void append(Integer number) {
        std::array<char, 24> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
        append(std::string_view(digits.data(), static_cast<std::size_t>(end - digits.data())));
    }

    void append(detail::Quoted quoted) {
        constexpr std::size_t longest = 48;
        std::size_t length = std::min(quoted.text.size(), longest);
        // Never cut inside a UTF-8 character.
        while (length > 0 && length < quoted.text.size() && (quoted.text[length] & 0xC0) == 0x80) {
            --length;
        }
        append("\"");
        for (const char& c : quoted.text.substr(0, length)) {
            append(static_cast<unsigned char>(c) < ' ' ? "?" : std::string_view(&c, 1));
        }
        append(length < quoted.text.size() ? "...\"" : "\"");
    }

    ErrorCode code_ = ErrorCode::none;
    std::uint8_t length_ = 0;
    std::array<char, 254> text_;
};

/// A value, or the refusal that stands in its place.
template <class T>
class [[nodiscard]] Result {
public:
    constexpr Result(T value) : value_(std::move(value)) {}
    constexpr Result(const Status& refusal) : status_(refusal) {}

    constexpr bool ok() const { return value_.has_value(); }
    constexpr explicit operator bool() const { return ok(); }
    constexpr const Status& status() const { return status_; }
    constexpr std::string_view message() const { return status_.message(); }

    /// The value. After a refusal this throws `std::runtime_error` with the message, or prints it
    /// and aborts where exceptions are off.
    constexpr T& value() & { return held(*this); }
    constexpr const T& value() const& { return held(*this); }
    constexpr T value() && { return std::move(held(*this)); }

    constexpr T& operator*() & { return value(); }
    constexpr const T& operator*() const& { return value(); }
    constexpr T operator*() && { return std::move(value()); }
    constexpr T* operator->() { return &value(); }
    constexpr const T* operator->() const { return &value(); }

private:
    template <class Self>
    static constexpr auto& held(Self& self) {
        if (!self.value_) self.fail();
        return *self.value_;
    }

    [[noreturn]] BLACKJACK_COLD void fail() const {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        throw std::runtime_error(std::string(message()));
#else
        std::fwrite(message().data(), 1, message().size(), stderr);
        std::fputc('\n', stderr);
        std::abort();
#endif
    }

    std::optional<T> value_;
    Status status_;
};

namespace detail {

template <class... Parts>
BLACKJACK_INLINE Status invalid(Parts... parts) {
    return Status::refusal(ErrorCode::invalid_argument, std::move(parts)...);
}

template <class... Parts>
BLACKJACK_INLINE Status illegal(Parts... parts) {
    return Status::refusal(ErrorCode::illegal_action, std::move(parts)...);
}

}  // namespace detail
}  // namespace blackjack
