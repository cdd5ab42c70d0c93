"""Reading users' text files, and writing files whole or not at all."""

import codecs
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from oddsmith.errors import OddsmithError
from oddsmith.text import quoted

PathLike = str | os.PathLike[str]

MAX_TEXT_BYTES = 20_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def encoding_of(data: bytes) -> str | None:
    """`utf_8`, `utf_16` or `cp1252`; None if the bytes are none of these. A BOM decides."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf_8"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    # With no sample to judge by, the first encoding that fits wins. Judging by how the text looks
    # would take some valid UTF-8 for Windows-1252.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return match.encoding if match else None


def undecodable(error: UnicodeError, name: PathLike, first_line: int = 1) -> str:
    """Says which line has the bytes that are no character."""
    if not isinstance(error, UnicodeDecodeError):
        return f"{name} cannot be decoded: {error}"
    encoding = error.encoding.replace("charmap", "ascii")
    before = error.object[: error.start].decode(encoding, errors="replace").split("\n")
    return (
        f"line {first_line + len(before) - 1:,} of {name} has a byte that does not fit the file's "
        f"encoding, after {quoted(before[-1].lstrip(chr(0xFEFF))[-30:])}"
    )


def read_text(path: PathLike) -> str:
    """The text of a knowledge base or a saved consultation."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise OddsmithError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_TEXT_BYTES:
        raise OddsmithError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 10**6} MB")
    if not (encoding := encoding_of(data)):
        raise OddsmithError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252", "save it as UTF-8"
        )
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise OddsmithError(undecodable(error, path), "correct that character") from None


def refuse_overwriting(output: PathLike | None, inputs: Iterable[PathLike | None]) -> None:
    """Stop a command from replacing a file that it reads, under any of that file's names."""
    if output is None or output == "-":
        return
    target = Path(output)
    for source in (Path("/dev/stdin" if name == "-" else name) for name in inputs if name):
        # A folder is a map, whose layers are the user's data whether or not they are read.
        layers = source.glob("*.[Tt][Ii][Ff]*") if source.is_dir() and target.is_file() else ()
        if any(layer.exists() and target.samefile(layer) for layer in layers):
            raise OddsmithError(
                f"writing {output} would replace a layer of {source}",
                "choose another name for the output",
            )
        both_exist = target.exists() and source.exists()
        if target.samefile(source) if both_exist else target.resolve() == source.resolve():
            raise OddsmithError(
                f"writing {output} would replace {source}, which this command also uses",
                "choose another name for the output",
            )


def is_stream(path: PathLike) -> bool:
    """Whether it is a device, a pipe, or a name such as /dev/stdout for something already open."""
    return Path(path).is_char_device() or Path(path).is_fifo() or _descriptor(path) is not None


def _descriptor(path: PathLike) -> int | None:
    """The open file that the path stands for. Opening that again would undo a shell's `>>`."""
    with suppress(OSError):
        if Path(path).name.isdecimal() and Path(path).parent.samefile("/dev/fd"):
            return int(Path(path).name)
    return {"/dev/stdout": 1, "/dev/stderr": 2}.get(os.path.normpath(path))


@contextmanager
def _beside(target: Path) -> Iterator[Path]:
    """Not in a temporary folder, whose owner-only permissions a file on Windows would keep."""
    scratch = target.with_name(f".oddsmith-{secrets.token_hex(6)}{target.suffix[:10]}")
    try:
        scratch.touch(target.stat().st_mode | 0o600 if target.is_file() else 0o666, exist_ok=False)
        yield scratch
        if target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def _appended(descriptor: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "output")
        yield scratch
        sys.stdout.flush()
        with scratch.open("rb") as written, open(descriptor, "wb", closefd=False) as stream:
            shutil.copyfileobj(written, stream)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A scratch path that becomes `path` once the block ends without an error."""
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            # Renaming over /dev/null or a pipe would destroy it.
            yield Path(path)
            return
        descriptor = _descriptor(path)
        with _beside(Path(path).resolve()) if descriptor is None else _appended(descriptor) as new:
            yield new
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OddsmithError(f"cannot write {path}: {error.strerror or error}") from None


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")
