"""Makes this checkout importable as `ansible_collections.ballast.kubeadm`, and Hypothesis repeatable."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings

collections = Path(tempfile.mkdtemp(prefix="ballast-tests-"))
atexit.register(shutil.rmtree, collections)
link = collections / "ansible_collections/ballast/kubeadm"
link.parent.mkdir(parents=True)
link.symlink_to(Path(__file__).resolve().parent.parent)
sys.path.insert(0, str(collections))
os.environ["ANSIBLE_COLLECTIONS_PATH"] = str(collections)

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")
