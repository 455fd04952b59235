"""A problem's page in a real browser."""

from playwright.sync_api import expect

from tests.contests import serving, with_database, write_contest
from tests.judge.packages import package
from tests.judge.test_statements import PDF

FILES = {
    "statement/problem.en.md": None,
    "statement/problem.en.tex": r"\illustration{0.5}{figures/a}{} $\frac{a}{b}$ \nextsample Then",
    "statement/figures/a.pdf": PDF,
    "data/sample/2.interaction": "<question\n>reply\n>more\n---\n<again\n",
    "attachments/tool.html": "<script>alert(1)</script>",
}


def test_formulas_pictures_samples_and_attachments(tmp_path, new_page):
    with_database(write_contest(tmp_path))
    package(tmp_path / "sum", FILES)
    (tmp_path / "sum/statement/problem.en.md").unlink()
    with serving(tmp_path) as server:
        page = new_page()
        page.goto(f"{server.url}/problems/1/")
        article = page.get_by_role("article")
        above, below = (part.bounding_box() for part in article.locator("mfrac > mi").all())
        assert above["y"] + above["height"] <= below["y"]
        assert article.locator("img").evaluate("picture => picture.naturalWidth")
        assert article.locator("img").bounding_box()["width"] < article.bounding_box()["width"] / 2
        expect(article.locator("pre, h2, p:text-is('Then')")).to_have_text(
            ["1 2", "3", "Then", "Samples", "question", "reply more", "again", "Attachments"]
        )
        with page.expect_download() as saved:
            article.get_by_role("link", name="tool.html").click()
        assert saved.value.path().read_text() == FILES["attachments/tool.html"]
        for name in ("problem.en.tex", "attachments/..%2Fdata%2Fsecret%2F1.in"):
            assert page.request.get(f"{server.url}/problems/1/{name}").status == 404
