"""The organiser's own pages."""

import re

import pytest

from tests.contests import RIGHT, query, serving, with_database, write_contest


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    password = with_database(folder := tmp_path_factory.mktemp("organiser"))
    with serving(write_contest(folder)) as server:
        server.folder, server.password = folder, password
        yield server


@pytest.fixture
def admin(site, visitor):
    (organiser := visitor(site)).sign_in("organiser", site.password)
    return organiser


def test_the_overview_counts_warns_and_closes(site, admin, visitor):
    (vera := visitor(site)).sign_up("vera")
    visitor(site).sign_up("idle")
    vera.upload(1, RIGHT)
    admin.sees("/organiser/", ">AC</a>")
    assert re.findall(r"<strong>(\d+)", admin.get("/organiser/").text()) == ["2", "1", "1", "0"]
    assert "/sign-in/" in vera.get("/organiser/").url

    def close(by, **fields):
        return by.post("/organiser/close/", page="/organiser/", **fields).text()

    settings = (file := site.folder / "contest.toml").read_text()
    file.write_text(settings.replace("2100", "2101"))
    assert "contest.toml has changed" in close(admin, sure="on")
    file.write_text(settings)
    close(admin)
    close(vera, sure="on")
    assert query(site.folder, "SELECT closed_at FROM contest_state") == [(None,)]
    assert "Entries have stopped" in close(admin, sure="on")
    assert "entries were taken until" in vera.upload(1, RIGHT).text()
