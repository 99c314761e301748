"""The collection and Ansible as a user installs them: outside the checkout, and readable by any user."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.e2e.harness import CHECKOUT

PYTHONS = {"2.19": "3.11", "2.22": "3.13"}


def run(*argv, **options):
    done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


def find_python(series, folder):
    """The system's own comes first, as other users may be unable to read one in root's home."""
    name = f"python{series}"
    candidates = [f"/usr/bin/{name}", *Path.home().glob(f".pyenv/versions/*/bin/{name}"), shutil.which(name)]
    for program in filter(None, candidates):
        if Path(program).exists() and not subprocess.run([program, "-V"], capture_output=True).returncode:
            return program
    assert shutil.which("micromamba"), f"install {name} or micromamba"
    run("micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge", "-p", folder, f"python={series}")
    return folder / "bin" / name


def ansible(core, folder, *more):
    """A virtual environment with nothing but that ansible-core, and `more`. Returns its bin folder."""
    run(find_python(PYTHONS[core], folder / "python"), "-m", "venv", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", f"ansible-core=={core}.*", *more)
    return python.parent


def repository(folder):
    """A git URL for the checkout as it is now, committed or not."""
    shutil.copytree(CHECKOUT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init", "--quiet", "--initial-branch=main"), ("add", "."), (*identity, "commit", "-qm", "Test")):
        run("git", *command, cwd=folder)
    return f"file://{folder}"


def galaxy(programs, *arguments, collections):
    environment = {**os.environ, "ANSIBLE_COLLECTIONS_PATH": str(collections)}
    run(programs / "ansible-galaxy", "collection", *arguments, env=environment, cwd="/")


def example(name, folder, programs, url):
    """A copy of an example project, with the collection installed from its own requirements file."""
    shutil.copytree(CHECKOUT / "examples" / name, folder)
    requirements = folder / "collections/requirements.yml"
    requirements.write_text(requirements.read_text().replace("https://example.org/ballast/kubeadm.git", url))
    galaxy(programs, "install", "--requirements-file", requirements, collections=folder / "collections")
    return folder
