"""Compiles every module whose first line is a `# cython:` directive, and the translations."""

import os
import shlex
from pathlib import Path

from babel.messages import mofile, pofile
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORES = min(len(os.sched_getaffinity(0)), 8)


class BuildExtensions(build_ext):
    """Runs Cython only for a build, and not for an sdist or a question about the package."""

    command_name = "build_ext"  # under which its options are looked up

    def run(self) -> None:
        from Cython.Build import cythonize

        options = {"build_dir": "build", "include_path": ["src"], "language_level": 3}
        in_c = {each.name: each for each in cythonize(self.extensions, nthreads=CORES, **options)}
        for extension in self.extensions:
            # In place, as setuptools has made notes of its own on each.
            extension.sources = in_c[extension.name].sources
            extension.language = in_c[extension.name].language
            extension.include_dirs = in_c[extension.name].include_dirs
        self.parallel = CORES
        super().run()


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
    compile_translations()
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildExtensions})
