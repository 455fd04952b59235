import doctest
from pathlib import Path

import pytest

from kletka.gomoku import Proof, verify

DOCS = Path(__file__).parents[2] / "docs/reference"


@pytest.mark.parametrize("page", ["gomoku.md", "gomoku-analysis.md"])
def test_the_python_example_runs_as_shown(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False)
    assert (failed, tried > 0) == (0, True)


def test_the_example_proofs_hold():
    blocks = (DOCS / "gomoku-proofs.md").read_text().split("```")
    proofs = [Proof.parse(block) for block in blocks if block.startswith("\nkletka gomoku proof")]
    assert [proof.version for proof in proofs] == [1, 2]
    for proof in proofs:
        verify(proof)
