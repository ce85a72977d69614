"""Times the Python package on a table of factors, of text and of numbers: frames.py TABLE.csv"""

import functools
import logging
import sys
import timeit

import pandas as pd

import floret

RUNS = 3


def least_seconds(function, *arguments):
    return min(timeit.repeat(functools.partial(function, *arguments), number=1, repeat=RUNS))


logging.getLogger("floret").setLevel("ERROR")
factors = pd.read_csv(sys.argv[1], dtype="category")
kinds = {"factors": factors, "text": factors.astype(str), "numbers": factors.apply(lambda column: column.cat.codes)}
for kind, frame in kinds.items():
    model = floret.learn(frame)
    learning = least_seconds(floret.learn, frame)
    print(f"python {kind} learn {learning:.2f} predict {least_seconds(floret.predict, model, frame):.2f}")
