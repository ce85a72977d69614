"""Times the Python package on a table of factors, of text and of numbers: frames.py TABLE.csv"""

import logging
import sys
import time

import pandas as pd

import floret

logging.getLogger("floret").setLevel("ERROR")
factors = pd.read_csv(sys.argv[1], dtype="category")
kinds = {"factors": factors, "text": factors.astype(str), "numbers": factors.apply(lambda column: column.cat.codes)}
for kind, frame in kinds.items():
    for _ in range(4):
        start = time.perf_counter()
        model = floret.learn(frame)
        learnt = time.perf_counter()
        floret.predict(model, frame)
        print(f"python {kind} learn {learnt - start:.2f} predict {time.perf_counter() - learnt:.2f}")
