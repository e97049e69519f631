#pragma once

// Refusals and rare paths stay out of line, which keeps the code of an ordinary round small.
#if defined(__GNUC__)
#define BLACKJACK_COLD [[gnu::cold, gnu::noinline]]
#define BLACKJACK_NOINLINE [[gnu::noinline]]
#define BLACKJACK_INLINE [[gnu::always_inline]] inline
#else
#define BLACKJACK_COLD
#define BLACKJACK_NOINLINE
#define BLACKJACK_INLINE inline
#endif
