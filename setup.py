"""Compiles every module whose first line is a `# cython:` directive, and the translations."""

import os
from pathlib import Path

from babel.messages import mofile, pofile
from Cython.Build import cythonize
from setuptools import Extension, setup

for catalog in Path("src").rglob("*.po"):
    with catalog.open("rb") as words, catalog.with_suffix(".mo").open("wb") as compiled:
        mofile.write_mo(compiled, pofile.read_po(words))

extensions = [
    Extension(
        ".".join(path.relative_to("src").with_suffix("").parts),
        [str(path)],
        include_dirs=[str(path.parent)],
        extra_compile_args=["-O3", "-g0"],
    )
    for path in sorted(Path("src").rglob("*.py"))
    if path.read_bytes().startswith(b"# cython:")
]

setup(
    ext_modules=cythonize(extensions, build_dir="build", include_path=["src"], language_level=3),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
