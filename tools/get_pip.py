"""Installs pip for ansible-test from Python's own copy, so that a package mirror is all the network it needs."""

import subprocess
import sys

subprocess.run([sys.executable, "-m", "ensurepip", "--default-pip"], check=True)
