import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from floret.sklearn import StagedTreeClassifier


@pytest.fixture(scope="module")
def people():
    """The risk is 0.85 where exactly one of two things holds, and 0.15 elsewhere."""
    draw = np.random.default_rng(1)
    frame = pd.DataFrame(
        {"count": draw.integers(0, 2, 3000), "y": draw.choice(["a", "b"], 3000), "noise": draw.normal(size=3000)}
    )
    risk = np.where((frame["count"] == 1) != (frame["y"] == "a"), 0.85, 0.15)
    return frame, (draw.random(3000) < risk).astype(int), risk


def test_it_finds_the_true_risks(people):
    frame, outcome, risk = people
    classifier = pickle.loads(pickle.dumps(StagedTreeClassifier().fit(frame, outcome)))
    assert classifier.predict_proba(frame)[:, 1] == pytest.approx(risk, abs=0.04)
    assert (classifier.predict(frame[frame.columns[::-1]]) == (risk > 0.5)).all()
    assert (classifier.predict(frame.to_numpy()) == (risk > 0.5)).all()


def test_it_works_in_a_pipeline_under_cross_validation(people):
    frame, outcome, _ = people
    pipeline = make_pipeline(OneHotEncoder(drop="first"), StagedTreeClassifier())
    assert cross_val_score(pipeline, frame[["count", "y"]], outcome, cv=3).mean() == pytest.approx(0.85, abs=0.02)


def test_its_options_can_be_searched_over(people):
    frame, outcome, _ = people
    grid = GridSearchCV(clone(StagedTreeClassifier(search="bn")), {"max_parents": [0, 2]}, cv=2)
    assert grid.fit(frame[["count", "y"]], outcome).best_params_ == {"max_parents": 2}


@pytest.mark.parametrize(
    "classes", [["NA", "x"], ["", " "], ["1", "1.0"], [False, True], [2, 10], ["does not apply", "y"]]
)
def test_any_classes_come_back_as_they_went_in(classes):
    labels = np.array(classes * 20)
    features = np.array([[0], [1]] * 20)
    assert (StagedTreeClassifier().fit(features, labels).predict(features) == labels).all()


def test_weights_count():
    features, labels = np.zeros((400, 1)), np.array([0, 1] * 200)
    classifier = StagedTreeClassifier().fit(features, labels, sample_weight=1 + 2 * labels)
    assert classifier.predict_proba(features[:1])[0] == pytest.approx([0.25, 0.75], abs=0.01)


def test_missing_columns_are_refused(people):
    frame, outcome, _ = people
    with pytest.raises(ValueError, match="lacks the columns"):
        StagedTreeClassifier().fit(frame, outcome).predict(frame.rename(columns={"y": "z"}))


def test_whole_weights_are_repeats_and_others_have_no_unit(people):
    frame, outcome, _ = people
    features, labels, repeats = frame[["count", "y"]][:90], outcome[:90], np.arange(90) % 3

    def risks(rows, weights=None):
        return StagedTreeClassifier().fit(features.iloc[rows], labels[rows], weights).predict_proba(features)

    rows = np.arange(90)
    assert risks(rows, repeats) == pytest.approx(risks(rows.repeat(repeats)))
    assert risks(rows, repeats / 7) == pytest.approx(risks(rows, repeats / 700))
