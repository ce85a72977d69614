import copy
import pickle
import re
from pathlib import Path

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
