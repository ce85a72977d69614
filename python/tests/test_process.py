import _thread
import concurrent.futures
import multiprocessing
import sys

import pytest

import floret


def crew(model):
    return floret.prob(model, "Class=Crew")["probability"][0]


def test_a_long_run_shows_progress_and_can_be_interrupted(titanic, model, monkeypatch):
    shown = []

    class Terminal:
        def isatty(self):
            return True

        def write(self, text):
            shown.append(text)
            if len(shown) == 1:
                _thread.interrupt_main()

        def flush(self):
            pass

    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(KeyboardInterrupt):
        floret.bootstrap(titanic, replicates=100_000, threads=1)
    assert "of 100,000" in shown[0]
    assert crew(model) == pytest.approx(885 / 2201, abs=0.001)


def test_threads_and_forked_processes_get_their_own_answers(model):
    classes = ["1st", "2nd", "3rd", "Crew"] * 3
    with concurrent.futures.ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda name: floret.prob(model, {"Class": name})["probability"][0], classes)
    assert [round(2201 * answer) for answer in answers] == pytest.approx([325, 285, 706, 885] * 3, abs=1)
    with multiprocessing.get_context("fork").Pool(1) as processes:
        assert processes.apply(crew, [model]) == crew(model)


def test_a_missing_java_is_named(model, monkeypatch, folder):
    monkeypatch.setenv("JAVA_HOME", str(folder))
    with pytest.raises(RuntimeError, match="cannot find Java"):
        crew(model)
