"""The command that installs system packages on this machine."""

import shutil

# By Debian's name, where Fedora's differs.
_IN_FEDORA = {
    "default-jdk-headless": "java-devel",
    "fp-compiler": "fpc",
    "g++": "gcc-c++ libasan libubsan",
    "golang-go": "golang",
    "libseccomp2": "libseccomp",
    "rustc": "rust",
}


def install_command(debian_names: str) -> str:
    if shutil.which("dnf") and not shutil.which("apt-get"):
        names = (_IN_FEDORA.get(name, name) for name in debian_names.split())
        return f"sudo dnf install {' '.join(names)}"
    return f"sudo apt-get install {debian_names}"
