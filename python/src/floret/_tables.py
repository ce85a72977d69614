"""Brings pandas' many kinds of table down to plain frames, and ties predictions back to their rows."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import pandas as pd

from floret import _columns
from floret._process import FloretError

File: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = pd.DataFrame | pd.Series | Mapping[str, Any] | File
"""A data frame, the counts from value_counts(), a mapping of columns, or a file that Floret reads."""

_MOST_TABULATED = 10


def table(data: object) -> pd.DataFrame | File:
    if isinstance(data, str | os.PathLike):
        # The package carries no reader of Parquet.
        return table(pd.read_parquet(data)) if os.fspath(data).lower().endswith(".parquet") else data
    if isinstance(data, Mapping):
        return pd.DataFrame(data if any(map(pd.api.types.is_list_like, data.values())) else [data])
    if isinstance(data, pd.Series) and _holds_counts(data):
        data = _without_margins(data).to_frame("count")
    if not isinstance(data, pd.DataFrame):
        hint = "; to_frame() or reset_index() makes one" if isinstance(data, pd.Series) else ""
        raise FloretError(f"the data must be a pandas data frame or a file, not {type(data).__name__}{hint}")
    if _may_be_crosstab(data):
        raise FloretError("the frame may be a crosstab; if so, stack() it, and if not, use rename_axis(columns=None)")
    return data.reset_index(_keys(data)) if _keys(data) else data


def _holds_counts(values: "pd.Series[Any]") -> bool:
    """As value_counts(), groupby().size() and crosstab().stack() give them."""
    return values.dtype.kind in "iu" and values.name in (None, "count") and None not in values.index.names


def _without_margins(counts: "pd.Series[Any]") -> "pd.Series[Any]":
    """The totals from crosstab(margins=True) are no level. They count everyone by row, by column and in the corner."""
    is_total = (counts.index.get_level_values(0) == "All") | (counts.index.get_level_values(-1) == "All")
    are_margins = counts.index.nlevels > 1 and counts[is_total].sum() == 3 * counts[~is_total].sum() > 0
    return counts[~is_total] if are_margins else counts


def _may_be_crosstab(frame: pd.DataFrame) -> bool:
    """A panel from pivot() has named axes too, but a row for each person."""
    if None in (*frame.index.names, *frame.columns.names) or not 1 < len(frame) <= _MOST_TABULATED:
        return False
    return all(dtype.kind in "iu" for dtype in frame.dtypes) and bool((frame > _MOST_TABULATED).any(axis=None))


def _keys(frame: pd.DataFrame) -> list[Any]:
    """The levels of the index that hold variables. A single one mostly just labels the rows."""
    if frame.index.nlevels == 1 and list(frame.columns) != ["count"]:
        return []
    return [name for name in frame.index.names if name is not None and name not in frame.columns]


def aligned(rows: pd.DataFrame, frame: pd.DataFrame, index: "pd.Index[Any]") -> pd.DataFrame:
    """Predictions with the index of their rows, and with copied columns, such as IDs, in their own types."""
    for name in rows.columns[: [name.startswith("predicted") for name in rows.columns].index(True)]:
        if name != "wave" and list(frame.columns).count(name) == 1:
            rows[name] = _restored(rows[name], frame[name])
    return rows.set_axis(index) if len(rows) == len(index) else rows


def _restored(text: "pd.Series[Any]", source: "pd.Series[Any]") -> Any:
    values = source.dropna().drop_duplicates()
    labels = pd.Index([_columns.label(value).strip() for value in values.array])
    if not labels.is_unique:
        return text
    places = labels.get_indexer(pd.Index(text))
    return text if ((places < 0) & (text != "")).any() else values.array.take(places, allow_fill=True)
