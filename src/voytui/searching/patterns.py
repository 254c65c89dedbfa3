"""Users' regular expressions, each matched in a process of its own.

A pattern can take any time and any memory, both to compile and to match, and a thread cannot be stopped.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voytui.arrays import Bools
from voytui.errors import VoytuiError

SECONDS = 3.0
_SECONDS_A_WORD = 1e-5
_MATCHER = Path(__file__).with_name("matcher.py")


def match_each(pattern: str, words: Sequence[str], *, ignore_case: bool = False) -> Bools:
    """For each word: is the pattern found in it?"""
    seconds = SECONDS + _SECONDS_A_WORD * len(words)
    request = {"pattern": pattern, "words": words, "ignore_case": ignore_case, "seconds": seconds}
    # -P keeps this folder's modules from hiding the libraries'.
    ended = subprocess.run(
        [sys.executable, "-P", _MATCHER], input=json.dumps(request).encode(), capture_output=True, check=False
    )
    if ended.returncode:
        raise VoytuiError("That pattern takes too much time or memory. Try a simpler one.")
    answer = json.loads(ended.stdout)
    if isinstance(answer, str):
        raise VoytuiError(f"Not a pattern: {answer}. Put \\ before a sign that stands for itself.")
    found = np.zeros(len(words), bool)
    found[answer] = True
    return found
