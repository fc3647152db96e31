"""Runs the command, and kills it with SIGKILL at the Nth call of a function.

python dying.py MODULE FUNCTION N ARGUMENT...
"""

import os
import signal
import sys
from importlib import import_module
from itertools import count

from profilehouse.cli.main import main

module, function, fatal_call = import_module(sys.argv[1]), sys.argv[2], int(sys.argv[3])
real, calls = getattr(module, function), count(1)


def dying(*arguments, **options):
    is_counted = function != "replace" or not str(arguments[1]).endswith((".parquet", ".json"))
    if is_counted and next(calls) == fatal_call:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments, **options)


setattr(module, function, dying)
del sys.argv[1:4]
main()
