import os

from tests.faults.overload import overload


def test_no_result_changes_on_a_swamped_core(tmp_path):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])  # the other tests keep the rest
    try:
        assert overload(tmp_path, games=1, seed=1) == {"sunk": 3, "time": 1}
    finally:
        os.sched_setaffinity(0, cores)
