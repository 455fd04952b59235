import shutil
import subprocess

import pytest

from kletka.arena.store import FILE_NAME
from tests.faults import disks
from tests.faults.gallery import ordinary_user


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(disks, "GAMES", 50)
        cup = tmp_path_factory.mktemp("whole")
        assert disks.play(cup)[0] == 0
        yield cup


def test_a_full_disk_is_named_and_loses_nothing(tmp_path, whole):
    assert disks.over_quota(tmp_path, whole, 1000) == 0
    assert 0 < disks.over_quota(tmp_path, whole, 90_000) < disks.GAMES


def test_damage_is_never_misread(tmp_path, whole):
    counts = disks.damage(tmp_path, whole, trials=50, seed=1)
    assert counts["games saved"] > 0.6 * counts["games asked for"]


def test_repair_keeps_the_damaged_file_and_plays_what_was_lost(kletka, tmp_path, whole):
    path = shutil.copytree(whole, tmp_path / "cup") / FILE_NAME
    path.write_bytes(spoiled := path.read_bytes()[: -3 * disks.PAGE])
    status, messages = disks.play(path.parent)
    assert (status, "is damaged" in messages, "Add --repair" in messages) == (2, True, True)
    assert kletka("games", path.parent).returncode == 2
    disks.assert_resumes(path.parent, whole, "--repair")
    assert (path.parent / "damaged-1.sqlite").read_bytes() == spoiled


def test_a_second_run_is_turned_away(tmp_path, whole):
    disks.two_runs(tmp_path, whole)


def test_a_store_from_a_newer_release_is_left_alone(tmp_path, whole):
    disks.from_a_newer_release(tmp_path, whole)


def test_a_read_only_folder_is_bad_input_and_can_still_be_read(whole):
    with ordinary_user() as (run, home):
        shutil.copytree(whole, cup := home / "cup").chmod(0o555)
        refused = run("kletka", *disks.DUEL, "--out", cup, stderr=subprocess.PIPE)
        assert (refused.returncode, "can't be written to" in refused.stderr) == (2, True)
        assert len(run("kletka", "games", cup).stdout.splitlines()) == disks.GAMES
