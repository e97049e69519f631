"""The exceptions that the library raises."""


class Error(ValueError):
    """A refused call. The message names the cause, and nothing has changed."""

    reason: str = "invalid_argument"
    """The cause as a word that never changes, such as "not_a_pair". docs/hosting.md lists them."""


class IllegalAction(Error):
    """A call that the table does not allow now: against the rules, out of turn or repeated."""

    reason = "illegal_action"
