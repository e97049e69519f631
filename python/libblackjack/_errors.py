"""The exceptions that the library raises."""


class Error(ValueError):
    """A refused call. The message names the cause, and nothing has changed."""


class IllegalAction(Error):
    """A call that the table does not allow now: against the rules, out of turn or repeated."""
