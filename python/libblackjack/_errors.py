"""The exceptions that the library raises, and its warnings."""

import sys
import warnings


class Error(ValueError):
    """A refused call. The message names the cause, and nothing has changed."""

    reason: str = "invalid_argument"
    """The cause as a word that never changes, such as "not_a_pair". docs/hosting.md lists them."""


class IllegalAction(Error):
    """A call that the table does not allow now: against the rules, out of turn or repeated."""

    reason = "illegal_action"


def warn(message: str) -> None:
    """Give a `UserWarning` that names the user's own line, however deep in the package this is."""
    depth, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("libblackjack."):
        depth, frame = depth + 1, frame.f_back
    warnings.warn(message, stacklevel=depth)
