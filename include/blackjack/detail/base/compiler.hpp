#pragma once

// Refusals and rare paths stay out of line, which keeps the code of an ordinary round small.
#if defined(__GNUC__)
#define BLACKJACK_COLD [[gnu::cold, gnu::noinline]]
#define BLACKJACK_PURE [[gnu::pure, gnu::noinline]]
#define BLACKJACK_NOINLINE [[gnu::noinline]]
#define BLACKJACK_INLINE [[gnu::always_inline]] inline
#else
#define BLACKJACK_COLD
#define BLACKJACK_PURE
#define BLACKJACK_NOINLINE
#define BLACKJACK_INLINE inline
#endif

// After a member function whose result points into the object: keeping it longer is a warning.
#if __has_cpp_attribute(clang::lifetimebound)
#define BLACKJACK_BORROWED [[clang::lifetimebound]]
#elif __has_cpp_attribute(msvc::lifetimebound)
#define BLACKJACK_BORROWED [[msvc::lifetimebound]]
#else
#define BLACKJACK_BORROWED
#endif
