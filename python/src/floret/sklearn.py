"""A staged tree as a scikit-learn classifier."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from floret import _columns, _process
from floret._values import Model

_PLAIN = re.compile(r"[!-~]+( [!-~]+)?")


class StagedTreeClassifier(ClassifierMixin, BaseEstimator):
    """Predicts a class from columns as they come: text, categories, measurements and missing values.

    Its parameters are the options of ``floret.learn``, such as ``search="bhc"``. After ``fit``, ``model_`` is the
    model, and ``notes_`` says what was done with the columns.
    """

    def __init__(self, **options: object) -> None:
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, object]:
        return dict(self._options)

    def set_params(self, **options: object) -> "StagedTreeClassifier":
        self._options = {**self._options, **options}
        return self

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> "StagedTreeClassifier":
        """Learns a model for predicting y. Whole weights count repeats of a row, and others are taken as a survey's."""
        frame, labels = _frame(X), column_or_1d(y, warn=True)
        check_consistent_length(frame, labels, sample_weight)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        self.n_features_in_ = frame.shape[1]
        if _is_named(X):
            self.feature_names_in_ = np.asarray(X.columns, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        self._target = _unused(str(getattr(y, "name", None) or "y"), frame)
        frame[self._target] = pd.Categorical.from_codes(codes, pd.Index(self._levels()))
        # A feature that happens to be named count is no count of rows.
        options: dict[str, object] = {"count": "none", **self._options, "target": self._target, "output": "-"}
        if sample_weight is not None:
            weights = np.asarray(sample_weight, float)
            if not weights.any():
                raise ValueError("every weight is zero")
            column = _unused("weight", frame)
            frame[column] = weights
            options["count" if (weights % 1 == 0).all() else "weight"] = column
        self.notes_: list[str] = []
        self.model_ = Model(
            _process.ask(self.notes_.append, verb="learn", arguments=[frame], options=options)["output"]
        )
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The probability of each of ``classes_``. A value that ``fit`` never saw counts as missing."""
        check_is_fitted(self, "model_")
        frame = _frame(X)
        if frame.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {frame.shape[1]} features, but {type(self).__name__} is expecting"
                f" {self.n_features_in_} features as input"
            )
        names = list(getattr(self, "feature_names_in_", _numbered(self.n_features_in_)))
        if not (_is_named(X) and hasattr(self, "feature_names_in_")):
            frame.columns = pd.Index(names)
        elif set(frame.columns) != set(names):
            raise ValueError(f"X lacks the columns {sorted(set(names) - set(frame.columns))}, which fit was given")
        options = {"target": self._target, "count": "none", "threads": self._options.get("threads")}
        rows = _process.ask(_process.log.debug, verb="predict", arguments=[self.model_, frame], options=options)["rows"]
        return np.asarray(rows[[f"P({level})" for level in self._levels()]], float)

    def predict(self, X: Any) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = tags.input_tags.sparse = True
        return tags

    def _levels(self) -> list[str]:
        """The classes as Floret spells them, or their places if that would join two or take one for a gap."""
        labels = [_columns.label(value) for value in self.classes_]
        plain = len(set(labels)) == len(labels) and all(_PLAIN.fullmatch(label) for label in labels)
        return labels if plain else [str(place) for place in range(len(labels))]


def _frame(X: Any) -> pd.DataFrame:
    if not isinstance(X, pd.DataFrame):
        cells = X.toarray() if hasattr(X, "toarray") else np.asarray(X, object if isinstance(X, list) else None)
        if cells.ndim != 2:
            raise ValueError("Reshape your data, to a row for each observation and a column for each feature")
        if cells.shape[1] == 0:
            raise ValueError(f"X has 0 feature(s) (shape={cells.shape}) while a minimum of 1 is required.")
        X = pd.DataFrame(cells).infer_objects()
    frame: pd.DataFrame = X.reset_index(drop=True)
    return frame if _is_named(X) else frame.set_axis(_numbered(frame.shape[1]), axis="columns")


def _is_named(X: object) -> bool:
    return isinstance(X, pd.DataFrame) and all(isinstance(name, str) for name in X.columns)


def _numbered(count: int) -> list[str]:
    return [f"x{place}" for place in range(count)]


def _unused(name: str, frame: pd.DataFrame) -> str:
    taken = {column.strip().casefold() for column in frame.columns}
    while name.strip().casefold() in taken:
        name += "_"
    return name.strip()
