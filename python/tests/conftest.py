import json
import shlex
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import floret

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a new folder, with the examples at hand."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def titanic():
    return pd.read_csv(ROOT / "examples/titanic.csv")


@pytest.fixture(scope="session")
def model(titanic):
    return floret.learn(titanic)


@pytest.fixture(scope="session")
def command_line():
    def run(command):
        done = subprocess.run([ROOT / "floret", *shlex.split(command), "--json"], capture_output=True, check=True)
        return json.loads(done.stdout)

    return run
