"""Find the Pythons that the tests need, and install a chosen ansible-core beside the one in .venv.

python -m tools.environments oldest|newest FOLDER [PACKAGE...]
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST, NEWEST = "2.19", "2.22"
# By ansible-core, a Python that it runs on.
PYTHONS = {OLDEST: "3.11", NEWEST: "3.13"}


def find_python(series: str, folder: Path, *, module: str = "venv") -> Path:
    """Return a Python of this series that has `module`. If there is none, install one from conda-forge in `folder`."""
    name = f"python{series}"
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    installed = folder / "bin" / name
    # The system's own comes first, as other users may be unable to read one in root's home.
    candidates = [Path("/usr/bin", name), *sorted(pyenv.glob(f"versions/*/bin/{name}")), shutil.which(name), installed]
    for program in (Path(each) for each in candidates if each):
        # A pyenv shim is on the PATH even when its version is not selected.
        if program.exists() and not subprocess.run([program, "-c", f"import {module}"], capture_output=True).returncode:
            return program
    if not shutil.which("micromamba"):
        sys.exit(f"The tests need Python {series}. Install {name}, or micromamba to fetch it.")
    channel = ("--override-channels", "--channel", "conda-forge")
    _run("micromamba", "create", "--quiet", "--yes", *channel, "--prefix", folder, f"python={series}")
    return installed


def ansible(core: str, folder: Path, *packages: str) -> Path:
    """Make a virtual environment with nothing but that ansible-core and `packages`. Return its bin folder."""
    _run(find_python(PYTHONS[core], folder / "python"), "-m", "venv", "--clear", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    _run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", f"ansible-core=={core}.*", *packages)
    return python.parent


def _run(*command: str | Path) -> None:
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    ansible({"oldest": OLDEST, "newest": NEWEST}[sys.argv[1]], Path(sys.argv[2]).absolute(), *sys.argv[3:])
