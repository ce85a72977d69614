"""Refuses to build a package that lacks the jar."""

from pathlib import Path

from setuptools import setup

if not (Path(__file__).parent / "src/floret/floret.jar").is_file():
    raise SystemExit("Floret is not built yet: run ./floret --version in the checkout, and try again.")

setup()
