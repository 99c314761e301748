"""Recordings: what real hosts reported in a `--check` run, with the variables and the plan of that run.

A run leaves raw captures in a folder. `assemble` makes a recording of them, so that can be repeated without a lab.
"""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).resolve().parents[2]
FOLDER = CHECKOUT / "tests/recordings"
# Where the smoke scenario captures a run.
MOMENTS = ("blank", "built", "flag", "join", "upgrade", "removal")
ROUTES_AGENT = CHECKOUT / "roles/converge/files/ballast_routes.py"
_SECRETS = {
    # In base64, the words are spelt in one of three ways, by where they begin.
    "a private key": r"PRIVATE KEY|UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW|AGE-SECRET-KEY",
    "a bootstrap token": r"\b[a-z0-9]{6}\.(?=[a-z]*\d)[a-z0-9]{16}\b",
    "a service account token": r"\beyJ[\w-]{10,}\.eyJ",
}
_SHARED_FROM = 80


class RecordingError(Exception):
    pass


def capturing(folder):
    """Empty the folder, and return the environment variables with which ansible-playbook leaves captures there."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    run = {"time": datetime.now(UTC).isoformat(timespec="seconds"), "routes_agent": ROUTES_AGENT.read_text()}
    (folder / "0.run.json").write_text(json.dumps(run))
    return {"ANSIBLE_CALLBACK_PLUGINS": str(Path(__file__).with_name("callback_plugins")), "CAPTURE_TO": str(folder)}


def describe_step(host, title, reason):
    return f"{host}: {title} ({reason})" if reason else f"{host}: {title}"


def assemble(folder):
    def captured(kind):
        return [json.loads(path.read_text()) for path in sorted(folder.glob(f"*.{kind}.json"))]

    if faults := captured("fault"):
        raise RecordingError(f"Capturing failed in {folder}:\n{faults[0]}")
    runs, plans, nodes, views = map(captured, ("run", "plan", "node_info", "cluster_info"))
    if not (runs and plans and nodes and views):
        raise RecordingError(f"{folder} does not hold a whole run.")
    (plan,) = plans
    if plan.get("refusals"):
        raise RecordingError(f"The run in {folder} was refused: {plan['refusals']}")
    hosts = {}
    for call in sorted(nodes, key=lambda call: call["host"]):
        report, earlier = call["result"].get("node"), hosts.get(call["host"])
        if report and earlier and report["runtime"]["verdict"]:  # a second call asks containerd, and only that counts
            earlier["node_info"]["node"]["runtime"] = report["runtime"]
        elif earlier or not report:
            raise RecordingError(f"In {folder}, {call['host']} did not give exactly one report.")
        else:
            hosts[call["host"]] = {
                "groups": call["groups"],
                "variables": call["variables"],
                "node_info": {"node": report},
            }
    waves = {}
    for step in plan["steps"]:
        waves.setdefault(step["wave"], []).append(describe_step(step["host"], step["title"], step["reason"]))
    return {
        "cluster": plan["cluster"],
        "plan": list(waves.values()),
        **runs[0],
        # The engine asks one host after the other, until it has a whole view.
        "cluster_info": {"cluster": views[-1]["result"]["cluster"]},
        "hosts": hosts,
    }


def secrets_in(text):
    return [kind for kind, pattern in _SECRETS.items() if re.search(pattern, text)]


class _Dumper(yaml.SafeDumper):
    """Writes each long text once, and as the lines that it has. Hosts repeat their manifests and certificates."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self._texts = {}

    def represent_text(self, text):
        node = self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)
        return self._texts.setdefault(text, node) if len(text) >= _SHARED_FROM else node


_Dumper.add_representer(str, _Dumper.represent_text)


def as_text(recording):
    if found := secrets_in(json.dumps(recording)):
        raise RecordingError(f"The recording holds {' and '.join(found)}.")
    return yaml.dump(recording, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=1000)


def from_text(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
