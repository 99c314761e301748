"""When etcd handed its leadership over, by its members' logs, and which failed writes that explains."""

import glob
import re
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime

from tests.e2e.background import every_second

# What an API server on a busy lab may take to pass a write on to etcd.
ON_THE_WAY_SECONDS = 1
DROPPED = re.compile("operation timed out|proposal dropped")
_LOGS = "*/disk/upper/var/log/pods/kube-system_etcd-*/etcd/*.log"
_EVENT = re.compile(r"^(\S+) std.*?(?:\[term (\d+)\] starts to transfer|became leader at term (\d+))", re.MULTILINE)
# Raft gives a handover up after its election timeout, and the heir's election may take as long again.
_LONGEST_SECONDS = 2


@contextmanager
def etcd_logs(hosts_folder):
    """Yields a list, which afterwards holds the logs. Each is kept open, as the kubelet deletes those of an old pod."""
    texts, files = [], {}

    def open_new_ones():
        for name in glob.glob(_LOGS, root_dir=hosts_folder):
            path = hosts_folder / name
            with suppress(FileNotFoundError):
                if (inode := path.stat().st_ino) not in files:
                    files[inode] = stack.enter_context(path.open(errors="replace"))

    with ExitStack() as stack:
        open_new_ones()
        try:
            with every_second(open_new_ones):
                yield texts
        finally:
            open_new_ones()
            texts += [file.read() for file in files.values()]


def find(logs):
    """The start and end of each, in order. An election that no leader asked for is not among them."""
    asked, won = {}, {}
    for stamp, old_term, new_term in _EVENT.findall("\n".join(logs)):
        (asked if old_term else won)[int(old_term or new_term)] = datetime.fromisoformat(stamp).timestamp()
    # Each host's containerd stamps a line as it reads it, so two that are a millisecond apart can change places.
    spans = [sorted((start, won[term + 1])) for term, start in asked.items() if term + 1 in won]
    return sorted((start, end) for start, end in spans if end - start <= _LONGEST_SECONDS)


def explain(failures, handovers):
    """The failures, each with the `handover` that dropped it, in seconds from when it was sent, or None.

    A handover answers for one write only.
    """
    unused, explained = list(handovers), []
    for failure in sorted(failures, key=lambda each: each["sent"]):
        sent = failure["sent"]
        cause = next((span for span in unused if span[0] - ON_THE_WAY_SECONDS <= sent <= span[1]), None)
        if cause and DROPPED.search(failure["problem"]):
            unused.remove(cause)
            explained.append({**failure, "handover": [round(edge - sent, 3) for edge in cause]})
        else:
            explained.append({**failure, "handover": None})
    return explained
