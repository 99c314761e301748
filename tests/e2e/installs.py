"""The collection and Ansible as a user installs them: outside the checkout, and readable by any user."""

import os
import shutil
import subprocess

from tests.e2e.harness import CHECKOUT
from tools.environments import ansible as ansible


def run(*argv, **options):
    done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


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
