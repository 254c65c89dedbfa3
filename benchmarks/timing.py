"""Clocks for a call, for a whole process, and for a program in a real terminal."""

import os
import select
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Self

import psutil

VOYTUI = (sys.executable, "-m", "voytui")
_QUIET = 0.2
_PATIENCE = 600


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def peak_megabytes(*command: object) -> float:
    """The largest resident size, sampled every few milliseconds."""
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        try:
            peak = max(peak, process.memory_info().rss)
        except psutil.Error:
            break
        time.sleep(0.002)
    return peak / 2**20


class Terminal:
    """A program on a pseudo-terminal of 140x45, which only POSIX systems have."""

    def __init__(self, *command: object) -> None:
        import termios

        self._keyboard, inner = os.openpty()
        termios.tcsetwinsize(inner, (45, 140))
        self._seen = b""
        self._since = time.perf_counter()
        environment = os.environ | {"TERM": "xterm-256color"}
        self._process = subprocess.Popen(
            list(map(str, command)),
            stdin=inner,
            stdout=inner,
            stderr=inner,
            env=environment,
            start_new_session=True,
        )
        os.close(inner)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._keyboard)

    def _read(self, timeout: float) -> bool:
        ready = bool(select.select([self._keyboard], [], [], timeout)[0])
        if ready:
            self._seen += os.read(self._keyboard, 1 << 20)
        return ready

    def until(self, text: str) -> float:
        """Seconds from the start, or the last key, until this text is drawn."""
        while text.encode() not in self._seen:
            self._read(1)
            if time.perf_counter() - self._since > _PATIENCE:
                raise TimeoutError(text)
        return time.perf_counter() - self._since

    def press(self, keys: str) -> Self:
        self._seen = b""
        self._since = time.perf_counter()
        os.write(self._keyboard, keys.encode())
        return self

    def type(self, *bursts: str) -> None:
        for keys in bursts:
            self.press(keys).settled()

    def wait(self, quiet: float) -> None:
        while self._read(quiet):
            pass

    def settled(self) -> float:
        """Seconds from the last key until the last of the drawing that follows it."""
        self._read(1)
        last = time.perf_counter()
        while self._read(_QUIET):
            last = time.perf_counter()
        return last - self._since

    def exited(self) -> float:
        try:
            while self._process.poll() is None:
                self._read(0.005)
        except OSError:
            self._process.wait()
        return time.perf_counter() - self._since
