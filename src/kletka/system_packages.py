"""The command that installs system packages on this machine."""

import shutil
import sys

# By Debian's name, where Fedora's differs.
_IN_FEDORA = {
    "default-jdk-headless": "java-devel",
    "fp-compiler": "fpc",
    "g++": "gcc-c++ libasan libubsan",
    "golang-go": "golang",
    "libseccomp2": "libseccomp",
    "rustc": "rust",
}
# On other systems. For the rest, their package managers can search.
_COMPILERS = {
    "win32": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
    "darwin": "xcode-select --install",
}


def install_command(debian_names: str) -> str:
    if sys.platform in _COMPILERS:
        if debian_names == "g++":
            return _COMPILERS[sys.platform]
        name = _IN_FEDORA.get(debian_names, debian_names).partition("-")[0]
        return f"{'winget' if sys.platform == 'win32' else 'brew'} search {name}"
    if shutil.which("dnf") and not shutil.which("apt-get"):
        names = (_IN_FEDORA.get(name, name) for name in debian_names.split())
        return f"sudo dnf install {' '.join(names)}"
    return f"sudo apt-get install {debian_names}"
