"""Whole Python programs: the code that checks and starts them."""

from kletka.languages.language import Language
from kletka.languages.program import Program
from kletka.sandbox import policy

_RUN = """
import os, sys
__file__ = os.path.abspath(sys.argv[0])
if %d: sys.path.insert(0, os.path.dirname(__file__))
sys.breakpointhook = lambda *_, end=sys.exit, **__: end(
    "breakpoint() can't stop under the judge; to debug, run the file itself")
del os, sys
exec(compile(open(__file__, "rb", 0).read(), __file__, "exec"))
"""
# Its arguments are the files, in its working folder.
CHECK_SYNTAX = """
import sys
try:
    for name in sys.argv:
        compile(open(name, "rb").read(), name, "exec")
except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    if "decode" in str(error) or "Non-UTF-8" in str(error):
        print("hint: save the file as UTF-8", file=sys.stderr)
    sys.exit(1)
"""
# Its modules may import each other by their own names too.
RUN_PACKAGE = """
import os, runpy, sys
folder = sys.argv.pop(1)
sys.path[:0] = os.path.dirname(folder), folder
runpy.run_module(os.path.basename(folder), run_name="__main__", alter_sys=True)
"""


def script(language: Language, main: str, *, has_modules: bool) -> Program:
    """For a job that `is_python`. Its files must be in the job's folder."""
    return Program(language, (_RUN % has_modules, main), (), policy.python_files())
