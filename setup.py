"""Compiles every module whose first line is a `# cython:` directive, and the translations."""

import os
import shlex
import sys
import sysconfig
from pathlib import Path

from babel.messages import mofile, pofile
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORES = min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, 8)
IS_FOR_LINUX = sysconfig.get_platform().startswith("linux")  # a cross build names its target
ONLY_FOR_LINUX = (Path("src/kletka/sandbox/hosts"), Path("src/kletka/sandbox/kernel"))
NEEDS_128_BITS = "kletka.games.battleship.odds.sweep"
# Without contraction, floats round alike on every processor.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", *shlex.split(os.environ.get("CFLAGS", ""))]


class BuildExtensions(build_ext):
    """Runs Cython only for a build, and not for an sdist or a question about the package."""

    command_name = "build_ext"  # under which its options are looked up

    def run(self) -> None:
        from Cython.Build import cythonize

        for extension in self.extensions:
            if extension.name == NEEDS_128_BITS and sys.platform == "win32":
                extension.language = "c++"  # see two_words.h
        options = {"build_dir": "build", "include_path": ["src"], "language_level": 3}
        in_c = {each.name: each for each in cythonize(self.extensions, nthreads=CORES, **options)}
        for extension in self.extensions:
            # In place, as setuptools has made notes of its own on each.
            extension.sources = in_c[extension.name].sources
            extension.language = in_c[extension.name].language
            extension.include_dirs = in_c[extension.name].include_dirs
        self.parallel = self.parallel or CORES
        super().run()

    def build_extension(self, extension: Extension) -> None:
        is_cpp = extension.language == "c++"
        if self.compiler.compiler_type == "msvc":
            standard = "/std:c++17" if is_cpp else "/std:c11"
            builtins = Path("src/kletka/msvc.h").resolve()
            extension.extra_compile_args = [standard, "/utf-8", f"/FI{builtins}"]
        else:
            extension.extra_compile_args = [*FLAGS, "-std=gnu++17"] if is_cpp else FLAGS
        super().build_extension(extension)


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
        )
        for path in sorted(Path("src").rglob("*.py"))
        if path.read_bytes().startswith(b"# cython:")
        and (IS_FOR_LINUX or path.parent not in ONLY_FOR_LINUX)
    ]


if __name__ == "__main__":  # Cython's worker processes may import this file
    compile_translations()
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildExtensions})
