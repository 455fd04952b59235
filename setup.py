"""Compiles every module whose first line is a `# cython:` directive, and the translations."""

import os
import shlex
from pathlib import Path

from babel.messages import mofile, pofile
from Cython.Build import cythonize
from setuptools import Extension, setup


def compile_translations() -> None:
    for catalog in Path("src").rglob("*.po"):
        with catalog.open("rb") as words, catalog.with_suffix(".mo").open("wb") as compiled:
            mofile.write_mo(compiled, pofile.read_po(words))


def extensions() -> list[Extension]:
    return [
        Extension(
            ".".join(path.relative_to("src").with_suffix("").parts),
            [str(path)],
            include_dirs=[str(path.parent)],
            extra_compile_args=["-O3", "-g0", *shlex.split(os.environ.get("CFLAGS", ""))],
        )
        for path in sorted(Path("src").rglob("*.py"))
        if path.read_bytes().startswith(b"# cython:")
    ]


if __name__ == "__main__":  # Cython's worker processes may import this file
    cores = min(len(os.sched_getaffinity(0)), 8)
    compile_translations()
    setup(
        ext_modules=cythonize(
            extensions(), nthreads=cores, build_dir="build", include_path=["src"], language_level=3
        ),
        options={"build_ext": {"parallel": cores}},
    )
