import copy
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import floret


def test_a_result_prints_in_words_only_while_it_is_whole(titanic):
    answer = floret.prob(titanic, "Survived")
    assert answer["events"].tolist() == [1490, 711]
    assert repr(answer) == answer.text
    assert type(answer[answer["level"] == "Yes"]) is pd.DataFrame
    assert pickle.loads(pickle.dumps(answer)).text == answer.text
    answer["percent"] = 100 * answer["probability"]
    assert "percent" in repr(answer)


def test_several_answers_share_one_frame(model):
    answers = floret.prob(model, "Sex", "Age")
    assert answers["variable"].tolist() == ["Sex", "Sex", "Age", "Age"]


def test_a_notebook_shows_the_users_text_as_text():
    answer = floret.prob(pd.DataFrame({"tag": ["<script>", "b"] * 5}), "tag")
    assert "&lt;script&gt;" in answer._repr_html_()


def test_a_model_is_a_plain_value(model):
    restored = pickle.loads(pickle.dumps(model))
    assert restored == model == copy.deepcopy(model)
    assert restored.order() == ["Class", "Sex", "Age", "Survived"]
    assert "Survived" in repr(restored)


def test_pictures_show_and_save(model, titanic):
    picture = floret.plot(model, kind="tree", from_={"Class": "Crew"}, title="Crew & co")
    assert "Crew &amp; co" in picture._repr_svg_()
    assert floret.plot(model, format="dot", output="graph.txt").svg.startswith("<svg")
    picture.save(Path("crew.png"))
    assert Path("crew.png").read_bytes().startswith(b"\x89PNG")
    assert floret.score(model, titanic, target="Survived", plot=True).picture.svg.startswith("<svg")


def test_models_are_edited_compared_and_saved(titanic):
    full = floret.learn(titanic, search="none", output="full.json")
    joined = floret.edit(full, join=[("Sex", 1, 2)], rename=("Sex", 1, "upper"))
    assert "upper" in floret.stages(joined)["stage"].tolist()
    assert floret.compare(joined, "full.json", replicates=0)["lrDf"][0] == 1
    floret.save(joined, "joined.bif")
    assert floret.prob(floret.load("joined.bif"), "Class=Crew")["probability"][0] == pytest.approx(885 / 2201)
    assert floret.learn(titanic, start=joined, search="none").logLikelihood() == pytest.approx(joined.logLikelihood())


def test_a_saved_panel_is_still_a_panel(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    panel = floret.learn("examples/relapse.csv", waves={"state": "m1..m10"}, output="~/panel.json")
    assert floret.load("panel.json") == panel
    assert panel.aic() == pytest.approx(2 * panel.df() - 2 * panel.logLikelihood())
    assert floret.stages("panel.json").equals(floret.stages(panel))


def test_a_panels_points_are_those_that_it_prints():
    draw = np.random.default_rng(1)
    people = pd.DataFrame(draw.integers(0, 2, (1500, 6)), columns=list("abcdef"))
    risk = 1 / (1 + np.exp(2.4 - 0.8 * people.sum(axis="columns")))
    waves = {f"ill{wave}": draw.random(1500) < risk for wave in range(3)}
    panel = floret.learn(people.assign(**waves), waves={"ill": list(waves)})
    printed = re.findall(r"^ +([-+]\d+)  ", repr(panel), re.MULTILINE)
    assert printed
    assert sorted(map(int, printed)) == sorted(floret.points(panel)["points"])


def test_no_confounders_means_none(titanic):
    effects = floret.effect(titanic, "Survived=Yes", "Sex", adjust=[], plot=False)
    assert effects.query("analysis == 'adjusted'")["estimate"].tolist()[:2] == pytest.approx([344 / 470, 367 / 1731])


def test_a_mapping_is_one_event_in_every_function(titanic):
    answer = floret.bootstrap(titanic, query={"Class": "Crew", "Sex": "Male"}, replicates=39, search="none")
    assert answer["estimate"].tolist() == pytest.approx([862 / 2201])


def test_the_main_frame_holds_what_was_asked_for(titanic, model):
    assert {"situation", "probability", "lower"} <= set(floret.posterior(titanic, variable="Sex").columns)
    assert floret.ceg(model, matrix=True).set_index("from").loc["w0"].sum() == 4


def test_a_frame_can_be_the_test_set(titanic):
    scores = floret.evaluate(titanic, test=titanic, methods=["full"], lambda_=0)
    assert scores["meanLogLik"][0] == pytest.approx(floret.learn(titanic, search="none").logLikelihood() / 2201)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"serch": "hc"}, "Did you mean 'search'?"),
        ({"max_iter": "many"}, "`max_iter`"),
        ({"first": "Sex"}, "`first`, `last` and `tier` need `search_order`"),
        ({"ordinal": "Class"}, "list them from low to high with `levels`"),
        ({"ignore_case": "yes"}, "`ignore_case` is either true or false"),
        ({"target": ["Sex", "Age"]}, "`target` takes one value"),
        ({"weight": pd.Series([1.5, 2.5])}, "`weight` takes the name of one column"),
        ({"drop": "--json"}, "unknown column: '--json'"),
    ],
)
def test_errors_name_the_arguments(titanic, options, message):
    with pytest.raises(floret.FloretError, match=re.escape(message)):
        floret.learn(titanic, **options)


def test_a_note_gives_its_remedy_as_python(caplog):
    frame = pd.DataFrame({"weight": [50 + number / 7 for number in range(300)], "y": list("abc") * 100})
    floret.learn(frame)
    assert 'cut={"weight": "none"}' in caplog.text


def test_the_library_takes_pythons_values(titanic):
    frame = titanic.assign(size=range(32))
    reader = floret.DataFrame.reader().withBins("size", 2.0).withoutColumns(["Class"])
    learner = (
        floret.Learner.defaults().withGaps(floret.java("gaps.Gaps").DROP).withOrder("size", "Sex", "Age", "Survived")
    )
    assert floret.learn(frame, learner, reader).order() == ["size", "Sex", "Age", "Survived"]
    with pytest.raises(floret.FloretError, match=re.escape("withBins takes (String, int)")):
        reader.withBins("size", 2.5)


def test_every_option_of_a_verb_is_listed():
    assert {"search_order", "lambda_", "weight"} <= set(floret.options("learn")["argument"])
    assert not floret.options(floret.plot)["meaning"].str.contains("standard output").any()
