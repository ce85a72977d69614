"""Keeps one Java process, and puts requests to it."""

import atexit
import contextlib
import io
import logging
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, cast

from floret import _wire

_JAR = Path(__file__).with_name("floret.jar")
_SECONDS_TO_END = 5
_PIPE_BYTES = 1 << 20

log = logging.getLogger("floret")


class FloretError(ValueError):
    """Floret refused the data or the arguments."""


class _Java:
    def __init__(self, command: list[str]) -> None:
        self.command = command
        # In a session of its own, it does not hear a Ctrl-C that was meant for other code.
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(io.BufferedIOBase, self._process.stdout)
        _widen(self._requests.fileno())
        _widen(self._replies.fileno())

    def is_running(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: Iterable[bytes | memoryview], note: Callable[[str], object]) -> dict[str, Any]:
        # If Java has failed, its reply says why.
        with contextlib.suppress(BrokenPipeError):
            self._requests.writelines(request)
            self._requests.flush()
        reader, shown = _wire.Reader(self._replies), ""
        try:
            while True:
                message: dict[str, Any] = reader.value()
                if "note" in message:
                    note(message["note"])
                elif "progress" in message:
                    shown = _redraw(shown, message["progress"])
                else:
                    return message
        finally:
            _redraw(shown, "")

    def end(self) -> None:
        self._process.terminate()
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
        self._replies.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_END)


def _widen(pipe: int) -> None:
    """A large frame crosses a wide pipe in fewer turns."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


_lock = threading.Lock()
_java: _Java | None = None


def ask(note: Callable[[str], object] = log.warning, **request: object) -> Any:
    """Gives the value of a request. An interrupt ends Java, which holds nothing that the next one lacks."""
    global _java
    encoded = _wire.encode({"folder": os.getcwd(), **request})
    with _lock:
        command = _command()
        if _java is None or _java.command != command or not _java.is_running():
            _end()
            _java = _Java(command)
        try:
            reply = _java.ask(encoded, note)
        except EOFError:
            _end()
            raise RuntimeError(f"Java stopped. Floret needs version 17 or later, and ran {command[0]}") from None
        except BaseException:
            _end()
            raise
    if "error" in reply:
        raise FloretError(reply["error"])
    return reply["value"]


def _command() -> list[str]:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=Path(home, "bin") if home else None)
    if java is None:
        raise RuntimeError("cannot find Java; install version 17 or later, or point JAVA_HOME at it")
    options = shlex.split(os.environ.get("FLORET_JAVA_OPTS", ""))
    # Java refuses to start with two collectors, so the user's choice replaces ours.
    chosen = " ".join(
        os.environ.get(name, "") for name in ("FLORET_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")
    )
    collector = [] if re.search(r"-XX:\+Use\w*GC", chosen) else ["-XX:+UseParallelGC"]
    quiet = ["-Xlog:disable", "-XX:+DisplayVMOutputToStderr"]
    return [java, *quiet, *collector, *options, "-cp", str(_JAR), "dev.floret.cli.bridge.Bridge", "python"]


def _redraw(old: str, new: str) -> str:
    if old != new and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        print("\r" + new.ljust(len(old)), end="" if new else "\r", file=sys.stderr, flush=True)
    return new


@atexit.register
def _end() -> None:
    global _java
    if _java is not None:
        _java.end()
    _java = None


def _leave_to_parent() -> None:
    global _java, _lock
    _java, _lock = None, threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_to_parent)
