"""Runs one call's code in __main__, and reports a failure as the interpreter would for a script."""

import importlib
import io
import linecache
import os
import sys
import traceback
import types

import __main__
from pyodide.code import eval_code_async

NAME = "<code>"
LIBRARY = [folder for folder in sys.path if folder.startswith("/lib/")]
sys.dont_write_bytecode = True


def report(error):
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != NAME:
        frames = frames.tb_next
    if isinstance(error, ModuleNotFoundError):
        error.__notes__ = ["Nothing can be installed here. Use the standard library, such as csv, json and sqlite3."]
    traceback.print_exception(type(error), error, frames, limit=-20)


def flush():
    for value in [*vars(__main__).values(), sys.__stdout__, sys.__stderr__]:
        if isinstance(value, io.IOBase):
            try:
                value.flush()
            except (OSError, ValueError):
                pass


def preload(name):
    """Imports a package outside any call's time limit. No file of the workspace can stand in for a module."""
    path, sys.path = sys.path, [*LIBRARY]
    try:
        importlib.invalidate_caches()
        importlib.import_module(name)
    finally:
        sys.path = path


async def run(code, folder):
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    os.chdir(folder)
    importlib.invalidate_caches()
    linecache.cache[NAME] = (len(code), None, code.splitlines(True), NAME)
    try:
        value = await eval_code_async(code, vars(__main__), filename=NAME, quiet_trailing_semicolon=True)
        return "" if value is None else repr(value)
    except SystemExit as error:
        if error.code in (None, 0):
            return ""
        print(f"SystemExit: {error.code}", file=sys.stderr)
    except BaseException as error:
        report(error)
    finally:
        flush()


types.SimpleNamespace(run=run, preload=preload)
