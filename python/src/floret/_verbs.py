"""A function for each verb of the command line. None knows any option: all are passed on as they come."""

import functools
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, cast

import pandas as pd

from floret import _library, _process, _tables, _wire
from floret._tables import Data, File
from floret._values import JavaObject, Model, Picture, Result, call

AnyModel: TypeAlias = Model | File
Event: TypeAlias = str | Mapping[str, object]
"""Text as on the command line, such as "Y=yes", or a mapping such as {"Y": "yes"}. A list of levels is any of them."""

_KEPT_IN_MEMORY = "-"
_TIDY = _library.java("io.frame.Tidy")


def learn(frame: Data, learner: JavaObject | None = None, reader: JavaObject | None = None, **options: object) -> Model:
    """Learns a model, and logs what was done with the rows and columns.

    In place of options, a data frame can be given the library's own ``learner`` and ``reader``.
    """
    frame = _tables.table(frame)
    if learner is None and reader is None:
        return _model("learn", frame, **options)
    if options or not isinstance(frame, pd.DataFrame):
        raise _process.FloretError("`learner` and `reader` are for a data frame, and take the place of all options")
    learner, reader = learner or _library.Learner.defaults(), reader or _library.DataFrame.reader()
    return cast(Model, call(_wire.Call(frame, "learn", (learner, reader))))


def edit(model: AnyModel, **options: object) -> Model:
    """A copy of the model with some edits, made in the order given, as in ``join=("Survived", 1, 2)``."""
    return _model("edit", model, **options)


def random(**options: object) -> Model:
    """A staged tree or a Bayesian network drawn at random."""
    return _model("random", **options)


def load(path: File) -> Model:
    """Opens a model file, a hand-written tree or a network file."""
    if not isinstance(path, str | os.PathLike):
        raise _process.FloretError(f"a model or its file is needed, not {type(path).__name__}; learn() makes one")
    return Model(_process.ask(open=path).content)


def save(model: AnyModel, path: File, **options: object) -> None:
    """Writes a model in the format that the name ends in: .json, .bif, .xmlbif, .csv, or .R for stagedtrees."""
    _run("convert", model, path, **options)


def stages(model: AnyModel) -> pd.DataFrame:
    """A row for each level of each stage, with its probability, its 95% interval and where it applies."""
    return cast(pd.DataFrame, _TIDY.stages(_opened(model)))


def situations(model: AnyModel, variable: str) -> pd.DataFrame:
    """A row for each situation of a variable, with its stage."""
    return cast(pd.DataFrame, _TIDY.situations(_opened(model), variable))


def points(model: AnyModel) -> pd.DataFrame:
    """A row for each item of the risk scores by which some variables are staged."""
    return cast(pd.DataFrame, _TIDY.points(_opened(model)))


def show(model: AnyModel, variable: str | None = None, **options: object) -> Result:
    """A model's stages in words, with intervals."""
    return _result("show", model, variable, **options)


def prob(subject: Data | Model, *events: Event, **options: object) -> Result:
    """The probability of some events, or the distribution of some variables: with an interval if there are rows."""
    return _result("prob", _subject(subject), *events, **options)


def distribution(model: AnyModel, variable: str, given: Event | None = None, **options: object) -> pd.DataFrame:
    """A row for each level of a variable, with its probability."""
    return pd.DataFrame(prob(model, variable, given=given, **options))


def effect(subject: Data | Model, outcome: Event, treatment: str, **options: object) -> Result:
    """The effect of a treatment on an outcome, adjusted for the columns before it or for those in ``adjust``."""
    return _result("effect", _subject(subject), outcome, treatment=treatment, **options)


def forecast(model: AnyModel, variable: str | None = None, **options: object) -> Result:
    """The shares of a panel's states over time, its transitions, or the time until a state."""
    return _result("forecast", model, variable, **options)


def predict(model: AnyModel, target: Data | None = None, frame: Data | None = None, **options: object) -> pd.DataFrame:
    """The likeliest level of a variable in each row, and the probability of each level.

    ``predict(model, frame)`` predicts the model's own target, or else its last variable.
    """
    if frame is None:
        target, frame = None, target
    table = _tables.table(frame)
    rows = cast(pd.DataFrame, _run("predict", model, table, target=target, **options).get("rows"))
    if rows is None or not isinstance(table, pd.DataFrame):
        return rows
    index = frame.index if isinstance(frame, pd.DataFrame) else table.index
    if len(rows) < len(table) and rows.columns[0] == "wave":
        # A wide panel passes over the people to whom the model does not apply, and nothing says who is left.
        rows = predict(model, target, table.assign(_place=range(len(table))), **{**options, "keep": "_place"})
        index = index[rows.pop("_place").to_numpy()]
    return _tables.aligned(rows, table, index)


def sample(model: AnyModel, rows: int = 1000, **options: object) -> pd.DataFrame:
    """Rows drawn from a model. The same ``seed`` gives the same ones."""
    return cast(pd.DataFrame, _run("sample", model, rows=rows, **options).get("rows"))


def score(model: AnyModel, data: Data, **options: object) -> Result:
    """How well a model fits some rows, and how well it predicts a ``target`` in them."""
    return _result("score", model, _tables.table(data), **options)


def check(model: AnyModel, data: Data, **options: object) -> Result:
    """Where a model disagrees with some rows."""
    return _result("check", model, _tables.table(data), **options)


def drivers(model: AnyModel, variable: str | None = None, **options: object) -> Result:
    """What a variable depends on, and how strongly."""
    return _result("drivers", model, variable, **options)


def evaluate(data: Data, **options: object) -> Result:
    """How well several methods predict held-out rows."""
    return _result("evaluate", _tables.table(data), **options)


def compare(first: AnyModel, second: AnyModel, **options: object) -> Result:
    """Two models' stages, scores and distributions, and a test if one lies within the other."""
    return _result("compare", first, second, **options)


def bootstrap(data: Data, **options: object) -> Result:
    """How stable the stages are, and intervals for a ``query`` that allow for the search."""
    return _result("bootstrap", _tables.table(data), **options)


def posterior(data: Data, **options: object) -> Result:
    """How sure the stages are, and probabilities averaged over stagings."""
    return _result("posterior", _tables.table(data), **options)


def graph(model: AnyModel, variable: str | None = None, **options: object) -> Result:
    """Which variables each depends on, and in what way."""
    return _result("graph", model, variable, **options)


def order(model: AnyModel, **options: object) -> Result:
    """Which other orders of the variables give the same model."""
    return _result("order", model, **options)


def ceg(model: AnyModel, **options: object) -> Result:
    """The positions and edges of the chain event graph."""
    return _result("ceg", model, **options)


def geometry(model: AnyModel | None = None, **options: object) -> Result:
    """A model as an exponential family."""
    return _result("geometry", model, **options)


def plot(model: AnyModel, **options: object) -> Picture:
    """The chain event graph, or another ``kind`` of picture."""
    output = options.pop("output", None)
    draw = functools.partial(_draw, model, options)
    if output is not None:
        draw(output)
    shown = _run("plot", model, **{**options, "format": "svg"}, output=_KEPT_IN_MEMORY)
    return Picture(shown["output"].decode(), draw)


def report(model: AnyModel, output: File, **options: object) -> None:
    """Writes a model's report as one HTML file. With its ``data``, the report also checks the model."""
    _run("report", model, output=output, **options)


def options(verb: str | Callable[..., object]) -> pd.DataFrame:
    """The keywords that a function takes, and what each means."""
    verb = verb if isinstance(verb, str) else verb.__name__
    return cast(pd.DataFrame, _process.ask(help={"save": "convert", "distribution": "prob"}.get(verb, verb)))


def _run(verb: str, /, *arguments: object, **options: object) -> dict[str, Any]:
    tables = {name: _tables.table(options[name]) for name in ("data", "test") if options.get(name) is not None}
    return cast(dict[str, Any], _process.ask(verb=verb, arguments=arguments, options={**options, **tables}))


def _subject(subject: Data | Model) -> object:
    return subject if isinstance(subject, Model) else _tables.table(subject)


def _opened(model: AnyModel) -> Model:
    return model if isinstance(model, Model) else load(model)


def _draw(model: AnyModel, options: dict[str, object], path: object) -> None:
    _run("plot", model, **options, output=path)


def _model(verb: str, /, *arguments: object, output: object = None, force: object = None, **options: object) -> Model:
    model = Model(_run(verb, *arguments, **options, output=_KEPT_IN_MEMORY)["output"])
    if output is not None:
        _run("convert", model, output, force=force)
    return model


def _result(verb: str, /, *arguments: object, **options: object) -> Result:
    if options.get("plot") is False:
        del options["plot"]
    if options.get("plot") is not True:
        return Result.of(_run(verb, *arguments, **options))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "picture.svg")
        reply = _run(verb, *arguments, **{**options, "plot": file})
        return Result.of(reply, Picture(file.read_text(encoding="utf-8")))
