"""Confines, starts and watches a process. It knows no language."""
