"""Times each kind of job as a whole command, and in warm sessions of Python and R: features.py ROWS

The tables are drawn from a random network of 15 variables of three levels, and from the guide's panel. The packages
must be installed. A warm time is the better of the second and third runs.
"""

import logging
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import floret

ROOT = Path(__file__).resolve().parents[1]
DESIGN = {"weight": "w", "strata": "s", "cluster": "c"}
WAVES = {"waves": "state=m1..m10"}
JOBS = {
    "learn": ("learn", ["table.csv"], {}),
    "learn, a tenth blank": ("learn", ["gaps.csv"], {}),
    "learn for a target": ("learn", ["table.csv"], {"target": "X15"}),
    "learn a survey": ("learn", ["survey.csv"], DESIGN),
    "learn a panel": ("learn", ["panel.csv"], WAVES),
    "prob from a survey": ("prob", ["survey.csv", "X15"], DESIGN),
    "effect": ("effect", ["table.csv", "X15"], {"treatment": "X14"}),
    "effect, a tenth blank": ("effect", ["gaps.csv", "X15"], {"treatment": "X14"}),
    "forecast": ("forecast", ["panel.json"], {"until": "state=dead"}),
    "check": ("check", ["model.json", "table.csv"], {}),
    "drivers": ("drivers", ["model.json"], {}),
    "posterior": ("posterior", ["table.csv"], {"variable": "X15"}),
    "report": ("report", ["model.json"], {"data": "table.csv", "output": "report.html"}),
}


def make_tables(rows: int) -> None:
    draw = np.random.default_rng(1)
    table = floret.sample(floret.random(variables=15, levels=3, max_parents=3), rows)
    table.to_csv("table.csv", index=False)
    table.mask(draw.random(table.shape) < 0.1).to_csv("gaps.csv", index=False)
    clusters = draw.integers(0, 100, rows)
    table.assign(w=draw.lognormal(0, 0.5, rows), s=clusters % 10, c=clusters).to_csv("survey.csv", index=False)
    floret.learn(table, output="model.json")
    panel = floret.learn(ROOT / "examples/relapse.csv", output="panel.json", **WAVES)
    floret.sample(panel, rows).to_csv("panel.csv", index=False)


def seconds(run, times: int) -> list[float]:
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        run()
        taken.append(time.perf_counter() - start)
    return taken


def as_command(verb: str, files: list[str], options: dict[str, str]) -> float:
    words = [ROOT / "floret", verb, *files, *(f"--{name}={value}" for name, value in options.items())]
    return min(seconds(lambda: subprocess.run(words, capture_output=True, check=True), 2))


def in_python(verb: str, files: list[str], options: dict[str, str]) -> float:
    values = [pd.read_csv(file) if file.endswith(".csv") else file for file in files]
    return min(seconds(lambda: getattr(floret, verb)(*values, **options), 3)[1:])


def in_r() -> list[float]:
    lines = ["library(floret)"]
    for verb, files, options in JOBS.values():
        values = ", ".join(f'read.csv("{file}")' if file.endswith(".csv") else f'"{file}"' for file in files)
        named = "".join(f', {name} = "{value}"' for name, value in options.items())
        run = f"system.time(suppressMessages(do.call({verb}, arguments)))[[3]]"
        lines.append(f"arguments <- list({values}{named}); cat(min(replicate(3, {run})[-1]), '')")
    done = subprocess.run(["Rscript", "-"], input="\n".join(lines), capture_output=True, check=True, text=True)
    return [float(word) for word in done.stdout.split()]


logging.getLogger("floret").setLevel("ERROR")
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    make_tables(int(sys.argv[1]))
    times = pd.DataFrame([(as_command(*job), in_python(*job)) for job in JOBS.values()], JOBS, ["command", "Python"])
    print(times.assign(R=in_r()).round(2))
