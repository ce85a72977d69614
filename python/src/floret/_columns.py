"""Turns a pandas column into numbers or coded labels, and back."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Past this, doubles would join some whole numbers.
_EXACT = 2**53
_DAY = datetime.timedelta(days=1)


class Column(NamedTuple):
    """Doubles if the kind is n. For t (text), f (a factor) and o (an ordered one), codes from 1, with 0 for a gap."""

    kind: str
    cells: NDArray[Any]
    levels: Sequence[str] = ()


def label(value: object) -> str:
    """A value as Floret spells it in every format."""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value, trim="-")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time() and value.tzinfo is None:
        return str(value.date())
    if isinstance(value, datetime.timedelta):
        return label(value / _DAY)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)


def name(column: object) -> str:
    """The parts of a name with several levels are joined, so that pivot()'s ("job", 1) is job_1."""
    return "_".join(filter(None, map(label, column))) if isinstance(column, tuple) else label(column)


def encode(values: "pd.Series[Any]") -> Column:
    if isinstance(values.dtype, pd.ArrowDtype) and values.dtype.kind not in "iuU":
        # A dictionary becomes a categorical. Whole numbers with gaps would be rounded, and text would be slow.
        values = cast(Any, values.array).__arrow_array__().to_pandas()
    if values.dtype.kind == "m":
        values = values.dt.total_seconds() / _DAY.total_seconds()
    if isinstance(values.dtype, pd.CategoricalDtype):
        return _coded("o" if values.cat.ordered else "f", values.cat.codes.to_numpy(), values.cat.categories.array)
    if _fits_doubles(values):
        return Column("n", values.to_numpy(float, na_value=np.nan))
    try:
        codes, levels = values.factorize()
    except TypeError:
        # Lists and the like, which may well stand in a column that is never read.
        codes, levels = values.map(str, na_action="ignore").factorize()
    # Before pandas 2, the index of levels widens single precision.
    return _coded("t", codes, pd.Series(levels).astype(values.dtype).array)


def decode(column: Column) -> Any:
    if column.kind == "n":
        return column.cells
    values = pd.Categorical.from_codes(column.cells - 1, pd.Index(column.levels), ordered=column.kind == "o")
    return np.asarray(values, object) if column.kind == "t" else values


def _fits_doubles(values: "pd.Series[Any]") -> bool:
    """Single precision does not: 0.1 would become 0.10000000149."""
    if values.dtype.kind in "iu":
        return bool(values.count() == 0 or values.min() >= -_EXACT and values.max() <= _EXACT)
    return values.dtype.kind == "f" and getattr(values.dtype, "itemsize", 8) >= 8


def _coded(kind: str, codes: NDArray[Any], levels: Iterable[object]) -> Column:
    labels = [label(level).replace("\0", " ") for level in levels]
    return Column(kind, np.add(codes, 1, dtype=np.int32), labels)
