"""Loaded by every Python on a lab host. It holds a step of the unchanged collection just before a chosen event.

An event is `says` and a line of progress, `writes` or `removes` and a path, `runs` and a command, `asks` and a request,
or `ends`. The first step to match the pattern in /etc/failpoint writes /run/failpoint.hit, and waits until it is gone.
"""

import json
import os
import re
import sys
import time
from pathlib import Path

ARMED, HIT = Path("/etc/failpoint"), Path("/run/failpoint.hit")


def describe(name, arguments):
    if name == "os.rename" and re.fullmatch(r"/run/ballast/job-.*\.json", str(arguments[1])):
        state = json.loads(Path(arguments[0]).read_text())
        return "ends" if len(state) > 1 else f"says {state['progress'][-1]}"
    if name == "os.rename":
        return f"writes {arguments[1]}"
    if name == "os.remove":
        return f"removes {arguments[0]}"
    if name == "subprocess.Popen":
        return f"runs {' '.join(map(str, arguments[1]))}"
    request = isinstance(arguments[1], bytes) and re.match(rb"([A-Z]+ /\S*) HTTP", arguments[1])
    return f"asks {request[1].decode()}" if request else ""


def on_event(name, arguments):
    # Only a step has left its SSH session.
    if name not in ("os.rename", "os.remove", "subprocess.Popen", "http.client.send") or os.getsid(0) != os.getpid():
        return
    event = describe(name, arguments)
    if event and ARMED.exists() and re.match(ARMED.read_text(), event):
        ARMED.unlink()
        HIT.write_text(f"{os.getpid()} {event}\n")
        while HIT.exists():
            time.sleep(0.05)


if ARMED.exists() and "BECOME-SUCCESS" in os.environ.get("SUDO_COMMAND", ""):
    sys.addaudithook(on_event)
