"""A data frame here gives the JSON that its file gives on the command line."""

import re

import pandas as pd
import pytest

import floret


def example(name):
    return pd.read_csv(f"examples/{name}.csv")


def test_a_model_and_its_answers(command_line, titanic, model):
    command_line("learn examples/titanic.csv -o m.json")
    assert floret.load("m.json") == model
    assert floret.show(model).fields == command_line("show m.json")
    assert floret.geometry(model).fields == command_line("geometry m.json")
    assert floret.check(model, titanic).fields == command_line("check m.json examples/titanic.csv")
    assert floret.prob(
        model, {"Survived": "Yes"}, given={"Class": ["1st", "2nd"], "Sex": "Male"}
    ).fields == command_line("prob m.json Survived=Yes --given 'Class=1st|2nd' --given Sex=Male")


def test_an_effect_from_a_raw_table(command_line):
    effect = floret.effect(example("clinic"), {"readmitted": "yes"}, "drug", cut={"age": [45, 65]}, seed=3)
    assert effect.fields == command_line(
        "effect examples/clinic.csv readmitted=yes --treatment drug --cut age=45,65 --seed 3"
    )


def test_a_survey_with_a_filter_question(command_line):
    answer = floret.prob(example("survey"), "tried_to_quit=yes", weight="weight", strata="region", cluster="area")
    assert answer.fields == command_line(
        "prob examples/survey.csv tried_to_quit=yes --weight weight --strata region --cluster area"
    )


def test_a_panel_both_wide_and_long(command_line):
    command_line("learn examples/relapse.csv --waves state=m1..m10 -o m.json")
    expected = command_line("forecast m.json --until state=dead")
    wide = example("relapse")
    model = floret.learn(wide, waves={"state": "m1..m10"})
    assert floret.forecast(model, until={"state": "dead"}).fields == expected
    assert floret.stages(model)["lower"].notna().any()

    long = wide.reset_index().melt(["index", "treated"], var_name="month", value_name="state").dropna()
    survival = floret.forecast(floret.learn(long, id="index", time="month"), until={"state": "dead"})
    assert list(survival["survival"]) == pytest.approx(list(floret.forecast(model, until="state=dead")["survival"]))


def test_the_examples_in_the_manual(root, capsys):
    pages = (root / "docs/reference/python.md").read_text() + (root / "README.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", pages, re.DOTALL)), {})
    assert "P(Survived = Yes | Class = (1st or 2nd))" in capsys.readouterr().out
