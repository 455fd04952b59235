"""A run of training: the teacher, then the pupil. It is kept in a folder, so it can go on."""

import pickle
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.network import dimensions
from kletka.games.gomoku.training.distilling import distil
from kletka.games.gomoku.training.plan import Plan, Report
from kletka.games.gomoku.training.pupil import Pupil
from kletka.games.gomoku.training.teaching import Teaching

FORMAT = 2
SAVE_EVERY = 10  # rounds


def train(folder: Path, plan: Plan) -> Iterator[Report]:
    """Writes teacher.pt, pupil.pt and weights.bin. It uses a GPU if there is one."""
    if (folder / "weights.bin").exists() and not (folder / "teacher.pt").exists():
        raise InputError(f"{folder} has weights from another trainer; give a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(plan.seed)
    teaching, pupil = Teaching(plan, device), Pupil(*dimensions()[1:]).to(device)
    taught = _resume(folder / "teacher.pt", plan, teaching.teacher)
    # A teacher that goes on learning needs a new pupil.
    learned = _resume(folder / "pupil.pt", plan, pupil) if taught >= plan.rounds else 0
    with ThreadPoolExecutor(plan.jobs) as threads:
        if taught < plan.rounds:
            (folder / "pupil.pt").unlink(missing_ok=True)
            for report in teaching.run(taught, threads):
                if _is_due(report, plan):
                    _save(folder / "teacher.pt", plan, report.round, teaching.teacher)
                yield report
        if learned < plan.rounds:
            for report in distil(teaching.teacher, pupil, plan, learned, threads):
                if _is_due(report, plan):
                    weights.write(folder / "weights.bin", pupil.packed())
                    _save(folder / "pupil.pt", plan, report.round, pupil)
                yield report


def _is_due(report: Report, plan: Plan) -> bool:
    return report.round % SAVE_EVERY == 0 or report.round == plan.rounds


def _save(path: Path, plan: Plan, rounds: int, network: torch.nn.Module) -> None:
    draft = path.with_suffix(".draft")
    stored = {"format": FORMAT, "plan": asdict(plan), "rounds": rounds}
    torch.save({**stored, "weights": network.state_dict()}, draft)
    draft.replace(path)


def _resume(path: Path, plan: Plan, network: torch.nn.Module) -> int:
    """Returns the rounds that the network has had."""
    if not path.exists():
        return 0
    try:
        stored: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
        if stored["format"] != FORMAT:
            raise InputError(f"{path} is not in this trainer's format")
        if stored["plan"]["seed"] != plan.seed:
            raise InputError(f"{path} was begun with another seed")
        network.load_state_dict(stored["weights"])
    except (RuntimeError, EOFError, KeyError, pickle.UnpicklingError) as error:
        raise InputError(f"{path} is damaged, or is for a network of another size") from error
    return int(stored["rounds"])
