"""Small problem packages, written on the spot."""

from kletka.judge.judging import judge
from kletka.judge.package.reader import read_problem
from kletka.languages.table import language_named

LIMITS = "limits: {time_limit: 5, memory: 64, output: 1}\n"
FILES = {"kletka.yaml": "input_file: input.txt\noutput_file: output.txt\n"}


def package(folder, files=(), *, given="2 3\n", answer="5\n"):
    """A problem with one hidden test; a file given as None is left out."""
    standard = {"problem.yaml": LIMITS, "data/secret/1.in": given, "data/secret/1.ans": answer}
    for name, content in (standard | dict(files)).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def judged(folder, source, language="python", **options):
    source = source.encode() if isinstance(source, str) else source
    return judge(
        read_problem(folder), source, language_named(language), file_name="entry.src", **options
    )


def summary(judgement):
    """The verdict, then the detail or the compiler's message."""
    words = judgement.failure.detail if judgement.failure else judgement.compiler_message
    return f"{judgement.verdict} {words}".strip()
