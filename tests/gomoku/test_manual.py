import doctest
from pathlib import Path

import pytest

from kletka.gomoku import Proof, verify

DOCS = Path(__file__).parents[2] / "docs/reference"


@pytest.mark.parametrize("page", ["gomoku.md", "gomoku-analysis.md"])
def test_the_python_example_runs_as_shown(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False)
    assert (failed, tried > 0) == (0, True)


def test_the_example_proof_holds():
    proof = Proof.parse((DOCS / "gomoku-proofs.md").read_text().split("```")[1])
    verify(proof)
    assert proof.plies == 3
