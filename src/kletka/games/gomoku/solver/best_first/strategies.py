# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The prover's strategies, as format 2 of a proof has them (see nodes.pxd for a step's word).

A strategy belongs to no position: one list of answers serves wherever replay.py finds that it wins.
Equal lists are stored once, and a list is stored after those that it refers to.
"""

import cython
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kletka.games.gomoku.solver.best_first.nodes import (
        ANSWERS_HEAD,
        BY_FOURS,
        Answers,
        answers_of,
        defence_of,
        mixed,
        move_of,
        symmetry_of,
        with_answers,
        without_defence,
    )
    from kletka.games.gomoku.solver.best_first.pool import Pool


def unpack(word: int) -> tuple[int, tuple[int, int], int]:
    """The defence, the move with its answers, and the symmetry. A win by fours has no answers."""
    return defence_of(word), (move_of(word), answers_of(word)), symmetry_of(word)


class Strategies:
    def __init__(self, size: int) -> None:
        self.pool = Pool(size)
        self.only_fours = self.keep_single(BY_FOURS)

    def at(self, answers: int) -> Answers:
        found: Answers = cython.cast(cython.pointer(Answers), self.pool.words + answers)
        return found

    def after(self, answers: int, defence: int) -> int:
        """The step that follows this defence, or 0."""
        if not answers:
            return 0
        found = self.at(answers)
        for i in range(found.count):
            if defence_of(found.listed[i]) == defence:
                return without_defence(found.listed[i])
        return found.otherwise

    def size(self, step: int) -> float:
        return 1 + (self.at(answers_of(step)).size if answers_of(step) else 0)

    def _digest(self, digest: int, step: int) -> int:
        digest = mixed(digest, with_answers(step, 0))
        return mixed(digest, self.at(answers_of(step)).digest) if answers_of(step) else digest

    def keep(self, draft: Answers) -> int:
        """Stores a list of answers. Returns 0 if there is no room."""
        digest = self._digest(1, draft.otherwise)
        for i in range(draft.count):
            digest = self._digest(digest, draft.listed[i])
        answers = self.pool.find(digest)
        if not answers:
            answers = self.pool.allocate(ANSWERS_HEAD + draft.count)
            if answers:
                memcpy(self.at(answers), draft, 8 * (ANSWERS_HEAD + draft.count))
                self.at(answers).digest = digest
                self.pool.enter(answers)
        return answers

    def keep_single(self, otherwise: int) -> int:
        """Stores one step as the answer to everything."""
        draft: Answers = cython.declare(Answers)
        draft.count, draft.otherwise, draft.size = 0, otherwise, self.size(otherwise)
        return self.keep(cython.address(draft))

    def adopt(self, source: "Strategies", step: int) -> int:
        """Copies a step and all that follows it. The copy is whole unless the pool is full."""
        if not answers_of(step) or self.pool.is_full:
            return step
        original = source.at(answers_of(step))
        draft: Answers = cython.declare(Answers)
        answers = self.pool.find(original.digest)
        if not answers:
            draft.count, draft.size = original.count, original.size
            draft.otherwise = self.adopt(source, original.otherwise)
            for i in range(original.count):
                draft.listed[i] = self.adopt(source, original.listed[i])
            if self.pool.is_full:
                return 0
            self.pool.grow()
            answers = self.keep(cython.address(draft))
        return with_answers(step, answers)

    def open(self, answers: int) -> tuple[int, list[int]]:
        """The step for all other defences, and the listed steps."""
        found = self.at(answers)
        return found.otherwise, [found.listed[i] for i in range(found.count)]
