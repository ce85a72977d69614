import numpy as np
import pandas as pd
import pytest

import floret


def levels(frame, **options):
    model = floret.learn(frame, search="none", **options)
    return {variable.name(): variable.levels() for variable in model.variables()}


def test_each_kind_of_column_is_spelt_as_in_a_file():
    frame = pd.DataFrame(
        {
            "größe": pd.Categorical(["s", "l", None, "s"], ["s", "m", "l"]),
            "text": ["NA", None, "😀", "NA"],
            "number": [10, 2, 2, None],
            "coded": pd.Categorical([1.0, 2.5, None, 1.0]),
            "whole": pd.array([None, 1, 1, 0], "Int64"),
            "truth": [True, False, True, True],
            "key": [2**60, 2**60 + 1] * 2,
            "single": pd.Series([0.1, 2] * 2, dtype="float32"),
            "day": pd.to_datetime(["2020-02-01", "2020-02-02"] * 2),
            7: [[1], [2], [1], [2]],
        }
    )
    assert levels(frame) == {
        "größe": ["s", "m", "l"],
        "text": ["NA", "😀"],
        "number": ["2", "10"],
        "coded": ["1", "2.5"],
        "whole": ["0", "1"],
        "truth": ["FALSE", "TRUE"],
        "key": [str(2**60), str(2**60 + 1)],
        "single": ["0.1", "2"],
        "day": ["2020-02-01", "2020-02-02"],
        "7": ["[1]", "[2]"],
    }


def test_values_in_a_question_are_spelt_as_those_in_the_frame():
    frame = pd.DataFrame(
        {"truth": [True, False] * 4, "dose": [0.1, 0.1, 2.0, 2.0] * 2, "age": pd.cut([10] * 4 + [40] * 4, [0, 18, 65])}
    ).assign(y=list("abbbbbbb"))
    given = {"truth": np.True_, "dose": 0.1, "age": pd.Interval(0, 18)}
    answer = floret.distribution(floret.learn(frame, search="none", lambda_=0), "y", given)
    assert list(answer["probability"]) == [1, 0]


def test_an_ordered_categorical_is_ordinal(titanic):
    ranks = pd.Categorical(titanic["Class"], ["Crew", "3rd", "2nd", "1st"], ordered=True)
    first, second, *_ = floret.learn(titanic.assign(Class=ranks)).variables()
    assert (first.levels(), first.ordinal(), second.ordinal()) == (["Crew", "3rd", "2nd", "1st"], True, False)


def test_a_categorical_can_be_cleaned_like_any_column():
    frame = pd.DataFrame(
        {
            "name": pd.Categorical([f"person {number}" for number in range(60)]),
            "grade": pd.Categorical(["low", "mid", "high", "refused"] * 15, ["low", "mid", "high", "refused"]),
            "age": pd.Categorical([20, 30, 70] * 20),
            "dose, mg": [1, 2] * 30,
        }
    )
    cleaned = levels(
        frame,
        missing={"grade": "refused"},
        recode={"grade": {"lower": ["low", "mid"]}},
        cut={"age": 65},
        drop="dose, mg",
    )
    assert cleaned == {"grade": ["lower", "high"], "age": ["<65", "65+"]}


def test_predictions_keep_their_rows_and_index(model):
    frame = pd.DataFrame({"Class": ["1st", None, "steerage"], "Sex": ["Female", None, "Male"]}, index=[7, 5, 3])
    predicted = floret.predict(model, "Survived", frame)
    assert list(predicted.index) == [7, 5, 3]
    assert list(predicted["predicted"]) == ["Yes", "No", "No"]
    assert list(predicted["unknown"]) == [0, 0, 1]
    assert predicted["P(Yes)"][5] == pytest.approx(711 / 2201, abs=0.005)
    assert floret.predict(model, frame).equals(predicted)


def test_tidy_tables_hold_the_counts_of_the_table(model):
    assert floret.stages(model).query("variable == 'Class'")["count"].tolist() == [325, 285, 706, 885]
    assert floret.situations(model, "Age").shape == (8, 3)
    assert floret.sample(model, 50, seed=2).equals(floret.sample(model, 50, seed=2))


def test_the_caller_may_change_what_it_is_given(model):
    table = floret.stages(model)
    table.loc[0, "probability"] = 0
    assert table["probability"][0] == 0
