"""Debian's Prometheus, promtool and node exporter, on loopback."""

import json
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.request import ProxyHandler, build_opener

import yaml

from lab import debian
from lab.shell import wait
from tests.integration.control_plane import free_port
from tests.manual import CHECKOUT, snippets

ALERTS = CHECKOUT / "examples/monitoring/alerts.yml"
_PACKAGES = ("prometheus", "promtool", "prometheus-node-exporter")


def _program(name):
    return [*debian.launcher(_PACKAGES), debian.unpacked(_PACKAGES) / "usr/bin" / name]


def promtool(*words, stdin=""):
    done = subprocess.run([*_program("promtool"), *words], input=stdin, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def watching(folder):
    """Serves the folder's *.prom files as the manual says. Yields a function that lists the alerts that fire."""
    exporter, server = (f"127.0.0.1:{free_port()}" for _each in range(2))
    (config,) = map(yaml.safe_load, snippets("monitoring.md", "yaml"))
    config["scrape_configs"][0]["static_configs"] = [{"targets": [exporter]}]
    config["global"] = {"scrape_interval": "500ms", "evaluation_interval": "500ms"}
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    shutil.copy(ALERTS, folder)
    textfile = ("--collector.disable-defaults", "--collector.textfile", f"--collector.textfile.directory={folder}")
    own = (f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/data")

    def query(expression):
        try:
            with build_opener(ProxyHandler({})).open(f"http://{server}/api/v1/query?query={expression}") as answer:
                return [each["metric"] for each in json.load(answer)["data"]["result"]]
        except OSError:
            return None

    def firing():
        return {(each["alertname"], each.get("cluster")) for each in query("ALERTS") if each["alertstate"] == "firing"}

    with ExitStack() as stack:
        for name, address, options in (("prometheus-node-exporter", exporter, textfile), ("prometheus", server, own)):
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            argv = [*_program(name), f"--web.listen-address={address}", *options]
            stack.callback(stack.enter_context(subprocess.Popen(argv, stdout=log, stderr=log)).kill)
        wait(lambda: query("kubeadm_api_up"), f"Prometheus to scrape {folder}", 60)
        yield firing
