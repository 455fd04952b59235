"""Signals that Windows lacks. There they keep their numbers on Linux, and never arrive."""

import signal

SIGHUP: int = getattr(signal, "SIGHUP", 1)
SIGKILL: int = getattr(signal, "SIGKILL", 9)
SIGXCPU: int = getattr(signal, "SIGXCPU", 24)
SIGXFSZ: int = getattr(signal, "SIGXFSZ", 25)
SIGSYS: int = getattr(signal, "SIGSYS", 31)
