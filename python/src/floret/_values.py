"""What Floret gives back: models, results and pictures."""

import html
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from floret import _process, _wire


class JavaObject(_wire.Handle):
    """An object of the Java library, on which its methods can be called. It is the recipe that makes that object."""

    def __init__(self, source: str | _wire.SavedModel | _wire.Call, text: str = "") -> None:
        super().__init__(source)
        self._text = text

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.isupper():
            return call(_wire.Call(self._source, name, None))
        return lambda *arguments: call(_wire.Call(self._source, name, arguments))

    def __repr__(self) -> str:
        return self._text


class Model(JavaObject):
    """A staged tree, or the dynamic model of a panel. It holds the text of its model file, so it can be pickled.

    The methods of the library's StagedTree can be called on it, such as ``bic()``, ``logLikelihood()`` and ``order()``.
    """

    def __init__(self, content: bytes) -> None:
        super().__init__(_wire.SavedModel(content))

    def summary(self) -> "Result":
        """The size and fit of the model, with a row for each variable."""
        return Result.of(_process.ask(overview=self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._source == other._source

    def __hash__(self) -> int:
        return hash(self._source)

    def __repr__(self) -> str:
        return repr(self.summary())


def call(recipe: _wire.Call) -> Any:
    return _from_java(_process.ask(call=recipe), recipe)


def _from_java(value: object, recipe: _wire.Call) -> Any:
    if isinstance(value, _wire.SavedModel):
        return Model(value.content)
    if isinstance(value, list):
        return [_from_java(item, _wire.Call(recipe, "get", (place,))) for place, item in enumerate(value)]
    return JavaObject(recipe, value.text) if isinstance(value, _wire.Opaque) else value


class Picture:
    """A picture, which a notebook shows as it stands."""

    def __init__(self, svg: str, draw: Callable[[str | os.PathLike[str]], object] | None = None) -> None:
        self.svg = svg
        self._draw = draw

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture in the format that the name ends in: .svg, .png, .pdf, .dot or .tex."""
        if self._draw is not None:
            self._draw(path)
        elif Path(path).suffix.lower() == ".svg":
            Path(path).write_text(self.svg, encoding="utf-8")
        else:
            raise _process.FloretError("this picture is SVG; for another format, give the file's name as `plot`")

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<floret.Picture: a notebook shows it, and save() writes it>"


class Result(pd.DataFrame):
    """A result's main table, which prints as the whole answer in words. Whatever is made from it is a plain frame."""

    _metadata = ["text", "tables", "picture", "_fields", "_whole"]

    text: str
    """The answer in sentences and rounded tables."""
    tables: dict[str, pd.DataFrame]
    """All its tables by name, unrounded. The one called summary holds its single values."""
    picture: Picture | None
    """What ``plot=True`` drew."""
    _fields: bytes
    _whole: pd.DataFrame

    @staticmethod
    def of(reply: dict[str, Any], picture: Picture | None = None) -> "Result":
        result = Result(reply["frame"].copy())
        result.text, result.tables, result._fields = reply["text"].strip("\n"), reply["frames"], reply["fields"]
        result.picture, result._whole = picture, reply["frame"]
        return result

    @property
    def fields(self) -> dict[str, Any]:
        """The answer as the command line's JSON holds it."""
        fields: dict[str, Any] = _wire.Reader(io.BytesIO(self._fields)).value()
        return fields

    def __repr__(self) -> str:
        return self.text if self.equals(self._whole) else repr(pd.DataFrame(self))

    def _repr_html_(self) -> str | None:
        if not self.equals(self._whole):
            return pd.DataFrame(self).to_html(notebook=True, max_rows=pd.get_option("display.max_rows"))
        return f"<pre>{html.escape(self.text)}</pre>" + (self.picture.svg if self.picture else "")
