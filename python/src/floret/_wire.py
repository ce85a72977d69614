"""Writes and reads the values that cross the bridge, as the Java class Wire lays them out."""

import io
import numbers
import os
import struct
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from floret import _columns


@dataclass(frozen=True)
class SavedModel:
    content: bytes


@dataclass(frozen=True)
class Call:
    """A member of a class, a model, a frame or another call's result. A constant has no arguments."""

    on: "str | SavedModel | Call | pd.DataFrame"
    member: str
    arguments: tuple[object, ...] | None


@dataclass(frozen=True)
class Opaque:
    """An object that stays in Java."""

    text: str


class Handle:
    """Stands for something of Java's, and crosses the bridge as that."""

    def __init__(self, source: "str | SavedModel | Call") -> None:
        self._source = source


def encode(value: object) -> Iterator[bytes | memoryview]:
    if isinstance(value, Handle):
        yield from encode(value._source)
    elif value is None:
        yield b"N"
    elif isinstance(value, bool | np.bool_):
        yield b"T" if value else b"F"
    elif isinstance(value, float) or isinstance(value, numbers.Integral) and abs(int(value)) <= 2**53:
        yield (b"D" if isinstance(value, float) else b"I") + struct.pack("<d", value)
    elif isinstance(value, SavedModel):
        yield b"M" + _count(len(value.content)) + value.content
    elif isinstance(value, Call):
        yield b"C"
        for part in (value.on, value.member, value.arguments):
            yield from encode(part)
    elif isinstance(value, pd.DataFrame):
        yield from _frame(value)
    elif isinstance(value, Mapping) or isinstance(value, pd.Series) and value.index.inferred_type == "string":
        yield b"O" + _count(len(value))
        for name, item in value.items():
            yield _text(_columns.label(name))
            yield from encode(item)
    elif isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = list(value)
        yield b"L" + _count(len(items))
        for item in items:
            yield from encode(item)
    else:
        text = os.fspath(value) if isinstance(value, os.PathLike) else _columns.label(value)
        yield b"S" + _text(os.path.expanduser(text) if text.startswith("~/") else text)


def _frame(frame: pd.DataFrame) -> Iterator[bytes | memoryview]:
    yield b"X" + _count(frame.shape[1])
    # Coding text takes half as long as predicting from it, so later columns are coded while the first are sent.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        columns = pool.map(_columns.encode, (values for _, values in frame.items()))
        for name, (kind, cells, levels) in zip(frame.columns, columns, strict=True):
            yield _text(_columns.name(name)) + kind.encode() + _count(len(cells))
            yield np.ascontiguousarray(cells, "<f8" if kind == "n" else "<i4").data
            if kind != "n":
                yield _count(len(levels)) + _text("".join(level + "\0" for level in levels))


def _text(text: str) -> bytes:
    content = text.encode(errors="replace")
    return _count(len(content)) + content


def _count(count: int) -> bytes:
    return struct.pack("<i", count)


class Reader:
    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream

    def value(self) -> Any:
        match self._take(1):
            case b"N":
                return None
            case b"T" | b"F" as letter:
                return letter == b"T"
            case b"D" | b"I" as letter:
                (number,) = struct.unpack("<d", self._take(8))
                return int(number) if letter == b"I" and np.isfinite(number) else number
            case b"B":
                return self._take(self._count())
            case b"S":
                return self._text()
            case b"M":
                return SavedModel(self._take(self._count()))
            case b"J":
                return Opaque(self._text())
            case b"L":
                return [self.value() for _ in range(self._count())]
            case b"O":
                return {self._text(): self.value() for _ in range(self._count())}
            case b"X":
                columns = [(self._text(), self._column()) for _ in range(self._count())]
                # By place, since two columns may share a name.
                frame = pd.DataFrame(dict(enumerate(values for _, values in columns)), copy=False)
                frame.columns = pd.Index([name for name, _ in columns])
                return frame
            case letter:
                raise EOFError(f"no value starts with {letter!r}")

    def _column(self) -> Any:
        kind, rows = self._take(1).decode(), self._count()
        if kind == "n":
            return _columns.decode(_columns.Column(kind, self._cells(rows, "<f8")))
        codes, levels = self._cells(rows, "<i4"), self._count()
        return _columns.decode(_columns.Column(kind, codes, self._text().split("\0")[:levels]))

    def _cells(self, rows: int, kind: str) -> NDArray[Any]:
        cells = np.empty(rows, kind)
        if self._stream.readinto(cells.data) < cells.nbytes:
            raise EOFError
        return cells

    def _text(self) -> str:
        return self._take(self._count()).decode()

    def _count(self) -> int:
        return int.from_bytes(self._take(4), "little")

    def _take(self, count: int) -> bytes:
        content = self._stream.read(count)
        if len(content) < count:
            raise EOFError
        return content
