"""Runs `ansible-test sanity` on a copy of the collection: it refuses symbolic links.

Its `import` test loads the nodes' code on the oldest Python that a node may have, and the rest on the controller's.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ansible_test._internal.host_configs import NativePythonConfig
from ansible_test._internal.python_requirements import get_venv_packages

from tools.environments import find_python

CHECKOUT = Path(__file__).resolve().parent.parent
WORK = CHECKOUT / ".build/sanity"
CONTROLLER_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
NODE_PYTHON = "3.9"
# The lab and the pytest suites are programs of their own, which Ansible never loads. Ruff and mypy check them.
CHECKED = ("docs", "meta", "playbooks", "plugins", "roles", "tests/sanity")
FOR_NODES = ("modules", "module_utils")


def copy_collection() -> Path:
    copy = WORK / "ansible_collections/ballast/kubeadm"
    shutil.rmtree(copy, ignore_errors=True)
    for name in CHECKED:
        if (CHECKOUT / name).exists():
            shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in (CHECKOUT / "galaxy.yml", *CHECKOUT.glob("*.md")):
        shutil.copy(file, copy)
    # Otherwise the checkout's .gitignore hides every file, and every test is skipped.
    subprocess.run(["git", "init", "--quiet"], cwd=copy, check=True)
    return copy


def private_home() -> Path:
    """Keeps our pip bootstrap from the user's other projects, but shares pip's settings and cache."""
    home = WORK / "home"
    cache = home / ".ansible/test/cache"
    cache.mkdir(parents=True, exist_ok=True)
    for name in (".cache", ".config", ".pip"):
        (home / name).unlink(missing_ok=True)
        if (Path.home() / name).exists():
            (home / name).symlink_to(Path.home() / name)
    version = get_venv_packages(NativePythonConfig(version=CONTROLLER_PYTHON))["pip"]
    shutil.copy(CHECKOUT / "tools/get_pip.py", cache / f"get_pip_{version.replace('.', '_')}.py")
    return home


def main() -> int:
    oldest = find_python(NODE_PYTHON, WORK / "python", module="ensurepip")
    controller, copy = f"{CONTROLLER_PYTHON}@{sys.executable}", copy_collection()
    path = [Path(sys.executable).parent, oldest.parent]  # ansible-test also looks each Python up by name
    environment = {**os.environ, "HOME": str(private_home()), "PATH": ":".join([*map(str, path), os.environ["PATH"]])}

    def sanity(python: str, *options: str) -> int:
        command = ["ansible-test", "sanity", f"--controller=origin:python={controller}", f"--target-python={python}"]
        return subprocess.run([*command, *options], cwd=copy, env=environment).returncode

    # In two runs, since importing the nodes' code on a second Python takes over a minute.
    rest = [f"plugins/{each.name}/" for each in (copy / "plugins").iterdir() if each.name not in FOR_NODES]
    return sanity(f"{NODE_PYTHON}@{oldest}") or sanity(controller, "--test=compile", "--test=import", *rest)


if __name__ == "__main__":
    sys.exit(main())
