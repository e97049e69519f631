"""A player's answers: single keys on a terminal, and lines from anything else."""

import contextlib
import os
import select
import signal
import sys
from collections.abc import Iterator

import click

from .terminal import Screen, printable

if sys.platform != "win32":
    import termios
    import tty

_LONGEST_ANSWER = 200
_ENTER, _BACKSPACE, _END_OF_INPUT, _ESCAPE = ("\r", "\n"), ("\x7f", "\b"), "\x04", "\x1b"


class Lines:
    """Answers from a pipe or a file, one on each line."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def answer(self, *, numbers: bool = False) -> str:
        """The next answer, shown after the prompt. Raises `EOFError` if there are no more."""
        line = rest = b"" if sys.stdin is None else sys.stdin.buffer.readline(_LONGEST_ANSWER)
        if not line:
            raise EOFError
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(1 << 16)
        answer = line.decode("utf-8-sig", "replace").strip()
        self.screen.say(printable(answer))
        return answer.lower()


class Keys(Lines):
    """Answers from a terminal."""

    def answer(self, *, numbers: bool = False) -> str:
        """One key; or with `numbers`, if that key is a digit, all that is typed up to Enter."""
        typed = ""
        while True:
            key = _read_key()
            if key in _ENTER:
                self.screen.say()
                return typed.strip()
            if key in _BACKSPACE and typed:
                typed = typed[:-1]
                click.echo("\b \b", nl=False)
            elif len(key) == 1 and key.isprintable() and len(typed) < _LONGEST_ANSWER:
                if not typed and not (numbers and key.isdigit()):
                    self.screen.say(key)
                    return key.strip().lower()
                typed += key
                self.screen.say(key, end="")


@contextlib.contextmanager
def open_keyboard(screen: Screen) -> Iterator[Lines]:
    if sys.stdin is None or not sys.stdin.isatty():
        yield Lines(screen)
    elif sys.platform == "win32":
        yield Keys(screen)
    else:
        settings = termios.tcgetattr(sys.stdin)

        def take_single_keys(*_: object) -> None:
            tty.setcbreak(sys.stdin, termios.TCSANOW)

        # After Ctrl-Z the shell hands the terminal back in its own mode.
        on_resume = signal.signal(signal.SIGCONT, take_single_keys)
        try:
            take_single_keys()
            yield Keys(screen)
        finally:
            signal.signal(signal.SIGCONT, on_resume)
            with contextlib.suppress(termios.error):  # The terminal may be gone.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)


def _read_key() -> str:
    """A character, or several for a key such as an arrow."""
    if sys.platform == "win32":
        return click.getchar()
    # Not click.getchar(), which throws away what was typed ahead.
    key = _read_byte()
    # The left arrow sends ESC [ D, and that D must not double the bet.
    while key.startswith(_ESCAPE) and select.select([sys.stdin], [], [], 0.05)[0]:
        key += _read_byte()
        if key[1:] not in ("[", "[[", "O") and "@" <= key[-1] <= "~":
            break
    return key


def _read_byte() -> str:
    try:
        byte = os.read(sys.stdin.fileno(), 1)
    except OSError as error:  # The terminal was closed.
        raise EOFError from error
    if byte in (b"", _END_OF_INPUT.encode()):
        raise EOFError
    return byte.decode("ascii", "ignore")
