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


@pytest.fixture(scope="module")
def passengers(titanic):
    return titanic.loc[titanic.index.repeat(titanic["Freq"]), ["Sex", "Survived"]].reset_index(drop=True)


@pytest.mark.parametrize(
    "count",
    [
        lambda rows: rows.value_counts(),
        lambda rows: rows.groupby(["Sex", "Survived"]).size().to_frame("count"),
        lambda rows: pd.crosstab(rows["Sex"], rows["Survived"]).stack(),
        lambda rows: pd.crosstab(rows["Sex"], rows["Survived"], margins=True).stack(),
        lambda rows: rows.set_index(["Sex", "Survived"]),
        lambda rows: rows.value_counts().reset_index(name="Freq").assign(**{"Unnamed: 0": range(4)}),
        lambda rows: rows.to_dict("list"),
    ],
)
def test_each_form_of_a_table_gives_its_counts(passengers, count):
    answer = floret.prob(count(passengers), {"Survived": "Yes"}, given={"Sex": "Female"})
    assert (answer["events"][0], answer["people"][0]) == (344, 470)


def test_a_crosstab_is_not_taken_for_rows(passengers):
    with pytest.raises(floret.FloretError, match="stack"):
        floret.learn(pd.crosstab(passengers["Sex"], passengers["Survived"]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda rows: rows.groupby(["Sex", "Survived"]).size().reset_index(), "count=0"),
        (lambda rows: rows.groupby(["Sex", "Survived"], as_index=False).size(), 'count="size"'),
        (lambda rows: rows["Sex"], "not Series; to_frame"),
        (lambda rows: rows.to_numpy(), "not ndarray"),
        (floret.learn, "not Model"),
    ],
)
def test_what_is_no_plain_table_is_refused(passengers, data, message):
    with pytest.raises(floret.FloretError, match=message):
        floret.learn(data(passengers))


def test_a_long_scale_in_a_table_of_counts_keeps_its_order():
    scale = [f"{letter}x" for letter in "zyxwvutsrqponmlkjihgfedcba"]
    (grade,) = floret.learn(pd.DataFrame({"grade": pd.Categorical(scale, scale, True), "Freq": 9})).variables()
    assert (grade.levels(), grade.ordinal()) == (scale, True)


def test_durations_are_days_and_names_of_several_levels_are_joined():
    frame = pd.DataFrame({("stay", 1): pd.to_timedelta([240, 36] * 2, unit="h"), ("ward", ""): list("aabb")})
    assert levels(frame) == {"stay_1": ["1.5", "10"], "ward": ["a", "b"]}


def test_arrows_columns_are_read_as_pandas_own_are():
    arrow = pytest.importorskip("pyarrow")
    columns = {
        "grade": arrow.DictionaryArray.from_arrays([0, 1, 1, 0], ["low", "high"], ordered=True),
        "single": arrow.array([0.1, 2, 2, float("nan")], arrow.float32()),
        "key": arrow.array([2**60, 2**60 + 1, None, 2**60]),
        "tags": arrow.array([[1], [2], [1], [2]]),
    }
    frame = pd.DataFrame({name: pd.arrays.ArrowExtensionArray(cells) for name, cells in columns.items()})
    assert levels(frame, drop="tags") == {
        "grade": ["low", "high"],
        "single": ["0.1", "2"],
        "key": [str(2**60), str(2**60 + 1)],
    }


def test_a_value_with_a_comma_is_one_value():
    frame = pd.DataFrame({"a": ["No, never", "No", "Yes, often", "Yes"] * 10})
    assert levels(frame, where={"a": "No, never"}) == {"a": ["No, never"]}
    assert levels(frame, missing={"a": "No, never"}) == {"a": ["No", "Yes", "Yes, often"]}
    assert levels(frame, recode={"a": {"Yes": "Yes, often"}}) == {"a": ["No", "No, never", "Yes"]}


def test_a_level_with_a_bar_is_no_list_of_levels():
    frame = pd.DataFrame({"ticked": ["a", "b", "a|b"], "Freq": [10, 20, 70]})
    for subject in (frame, floret.learn(frame, search="none")):
        assert floret.prob(subject, {"ticked": ["a", "b"]})["probability"][0] == pytest.approx(0.3)
        assert floret.prob(subject, {"ticked": "a|b"})["probability"][0] == pytest.approx(0.7)
    with pytest.raises(floret.FloretError, match="split at its bar"):
        floret.learn(frame, where={"ticked": "a|b"})


def test_one_person_can_be_a_mapping_or_a_row(model, titanic):
    person = titanic.loc[0, ["Class", "Sex"]]
    risk = floret.prob(model, "Survived=Yes", given=person)["probability"][0]
    assert floret.predict(model, dict(person))["P(Yes)"][0] == pytest.approx(risk)


def test_predictions_can_be_joined_to_their_people(model, titanic):
    frame = titanic.assign(id=range(100, 132))
    assert floret.predict(model, frame, keep="id")["id"].equals(frame["id"])
    assert len(floret.predict(model, "examples/titanic.csv")) == 32

    wide = pd.read_csv("examples/relapse.csv").rename(index=lambda row: f"p{row}")
    treated = wide["treated"].iloc[-1]
    panel = floret.learn(wide, waves={"state": "m1..m10"}, where={"treated": treated})
    assert floret.predict(panel, wide).equals(floret.predict(panel, wide[wide["treated"] == treated]))
