"""Writing files whole or not at all."""

import contextlib
import os
import secrets
import stat
from collections.abc import Iterator
from pathlib import Path

import libblackjack as bj


def check_writable(path: Path) -> None:
    """Refuse now what `write_whole` would refuse later, and leave nothing behind."""
    with _explained(path):
        if not _is_stream(path):
            with _draft_beside(path, 0o600):
                pass


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    with _explained(path):
        if _is_stream(path):
            path.write_bytes(data)
            return
        with _draft_beside(path, 0o600 if private else 0o666) as (draft, target):
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if not private and target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)


def _is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, such as /dev/stdout, which must not be replaced."""
    return path.is_fifo() or path.is_char_device()


@contextlib.contextmanager
def _draft_beside(path: Path, mode: int) -> Iterator[tuple[Path, Path]]:
    """A new empty file, and the file that it would replace: the one that a link points to."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise bj.Error(f"cannot write {path}: it is a folder")
    if target.exists() and not os.access(target, os.W_OK):
        raise bj.Error(f"cannot write {path}: it is read-only")
    draft = target.with_name(f".blackjack-{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(mode, exist_ok=False)
        yield draft, target
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except FileNotFoundError as error:
        raise bj.Error(f"cannot write {path}: its folder does not exist") from error
    except OSError as error:
        raise bj.Error(f"cannot write {path}: {error.strerror}") from error
