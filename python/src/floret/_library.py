"""The classes of the Java library, for what the verbs do not offer."""

from floret._values import JavaObject


def java(name: str) -> JavaObject:
    """A class by its name after ``dev.floret.``, as in ``java("gaps.Gaps").DROP``."""
    return JavaObject(name, f"<class dev.floret.{name}>")


DataFrame = java("io.frame.DataFrame")
Learner = java("learn.Learner")
Search = java("learn.Search")
