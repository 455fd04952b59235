"""Checks the shipped proof that black wins, and then that the checker rejects changed copies of it.

A changed copy is of the part after one reply to h8, since the whole takes minutes to check. A copy
that is accepted may be a true proof: `*` can answer a listed defence too, or another move can win.
"""

import argparse
import random
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from kletka.games.gomoku.proof import BY_FOURS, TURNED, Step
from kletka.games.gomoku.proof_file import read_proof
from kletka.games.gomoku.solver.perfect import PATH
from kletka.gomoku import Cell, Position, Proof, ProofError, verify


def part_after(proof: Proof, reply: Cell) -> Proof:
    """The steps that follow a reply that isn't a mirror image, numbered from 1."""
    _, answers, otherwise = proof.steps[1]
    order = [answers.get(reply, otherwise)]
    numbers = {BY_FOURS: BY_FOURS, order[0]: 1}

    def renumbered(target: int) -> int:
        symmetry, number = divmod(target, TURNED)
        if number not in numbers:
            numbers[number] = len(numbers)
            order.append(number)
        return symmetry * TURNED + numbers[number]

    steps = {}
    for number in order:
        move, answers, otherwise = proof.steps[number]
        listed = {cell: renumbered(to) for cell, to in answers.items()}
        steps[numbers[number]] = Step(move, listed, renumbered(otherwise))
    return replace(proof, position=Position(["h8", reply]), steps=steps)


def holds(proof: Proof, number: int, step: Step) -> bool:
    try:
        verify(replace(proof, steps={**proof.steps, number: step}))
    except ProofError:
        return False
    return True


def mutate(proof: Proof, count: int, rng: random.Random) -> None:
    defences = [(number, cell) for number, step in proof.steps.items() for cell in step.answers]
    accepted = Counter()
    for number, gone in rng.sample(defences, count):
        step = proof.steps[number]
        answers = {cell: to for cell, to in step.answers.items() if cell != gone}
        accepted["defence"] += holds(proof, number, step._replace(answers=answers))
    for number in rng.sample(list(proof.steps), count):
        step = proof.steps[number]
        move = rng.choice([cell for cell in Position().legal_moves() if cell != step.move])
        accepted["move"] += holds(proof, number, step._replace(move=move))
    print(
        f"{proof.position.pos()}, {len(proof.steps):,} steps: of {count} copies each, it rejects"
        f" {count - accepted['defence']} with a defence removed"
        f" and {count - accepted['move']} with a move changed",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--proof", type=Path, default=PATH)
    parser.add_argument("--reply", type=Cell.parse, nargs="*", default=[Cell.parse("e4")])
    parser.add_argument("--mutations", type=int, default=50, help="of each kind, for each reply")
    parser.add_argument("--skip-whole", action="store_true")
    args = parser.parse_args()
    start = time.process_time()
    proof = read_proof(str(args.proof))
    print(f"{proof!r}, {args.proof.stat().st_size:,} bytes")
    print(f"Read in {time.process_time() - start:.2f} s")
    if not args.skip_whole:
        positions = [0]
        verify(proof, progress=positions.append)
        seconds = time.process_time() - start
        print(f"It holds: {positions[-1]:,} positions in {seconds:.0f} s of CPU", flush=True)
    for reply in args.reply:
        mutate(part_after(proof, reply), args.mutations, random.Random(1))


if __name__ == "__main__":
    main()
