"""Reading and writing the host's files, with errors that name the file."""

from pathlib import Path

from bot.authoring import limits
from bot.authoring.problems import InputError, Problem, did_you_mean


def read_file(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise InputError([Problem(f"there is no such file; {_guess(path)}", str(path))]) from None
    except OSError as error:
        raise InputError([Problem(f"cannot read this: {error.strerror}", str(path))]) from None
    if len(data) > most:
        message = f"this file is over {most // limits.MB} MB; make it smaller"
        raise InputError([Problem(message, str(path))])
    return data


def write_file(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        message = f"cannot write here ({error.strerror}); choose another place"
        raise InputError([Problem(message, str(path))]) from None


def _guess(path: Path) -> str:
    try:
        guess = did_you_mean(path.name, (near.name for near in path.parent.iterdir()))
    except OSError:
        guess = ""
    return guess if guess.endswith("?") else "check its name and folder"
