"""The kinds of code, by the system calls that each may make. `kernel/syscalls.py` lists them."""

from enum import Enum, auto


class Calls(Enum):
    MODULE = auto()  # computes, on one thread
    PROGRAM = auto()  # what interpreters and virtual machines need too
    VIRTUAL_MACHINE = auto()  # a program that may open a TCP socket, though not use it
    COMPILER = auto()  # g++, which starts its passes and writes files too
    BUILD = auto()  # any other compiler
    SOLUTION = auto()  # a program whose every use of a path waits for the judge's word
    TOOL = auto()  # a problem's validator, which may be a shell script


BOT_CALLS = (Calls.MODULE, Calls.PROGRAM, Calls.VIRTUAL_MACHINE)
