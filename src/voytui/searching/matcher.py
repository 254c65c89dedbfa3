"""The program that `patterns` runs. It prints the numbers of the words that match, or what is wrong."""

import faulthandler
import json
import sys
from contextlib import suppress

import regex

_MOST_BYTES = 2**30


def main() -> None:
    """Answer one JSON request from standard input, within its time and a limit on memory."""
    request = json.load(sys.stdin)
    # This watchdog ends the process even inside a match, and even if the parent has gone.
    faulthandler.dump_traceback_later(request["seconds"], exit=True)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    try:
        search = regex.compile(request["pattern"], regex.IGNORECASE if request["ignore_case"] else 0).search
    except MemoryError:
        raise
    except Exception as error:  # The library's errors for a bad pattern have no common base.
        print(json.dumps(str(error)))
        return
    print(json.dumps([number for number, word in enumerate(request["words"]) if search(word)]))


if __name__ == "__main__":
    main()
