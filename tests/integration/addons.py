"""Manifests and charts on a real API server, with the real helm. No controller runs, so tests do their part."""

import base64
import json
import os
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import helm, manifests, report
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.comparison import Comparison
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.delivery import Delivery, Terms
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.ledger import Ledger
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.way_back import WayBack
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import Unreachable
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.charts import read_charts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables

from lab import binaries
from tests import charts
from tests.e2e.harness import resource
from tests.integration.control_plane import CONFIG_MAPS

HEAD = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "text", "namespace": "kube-system"}}
DEFAULT = "/api/v1/namespaces/default"
DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments"
CLAIMS = f"{DEFAULT}/persistentvolumeclaims"
DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
HOOKS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"


def config_map(name, namespace="default", **data):
    return {**HEAD, "metadata": {"name": name, "namespace": namespace, "labels": {"app": name}}, "data": data}


def secret(name, **fields):
    return {**HEAD, "kind": "Secret", "metadata": {"name": name, "namespace": "default"}, **fields}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def failing(client, ending):
    """The same client, but it gets no answer for the paths that end so."""

    def request(method, path, *arguments, **options):
        if path.endswith(ending):
            raise Unreachable("The API server is unreachable.")
        return client.request(method, path, *arguments, **options)

    broken = copy(client)
    broken.request = request
    return broken


def definition(plural, *fields, versions=("v1",)):
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in fields}}
    served = [
        {"name": name, "served": True, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}}
        for name in versions
    ]
    names = {"plural": plural, "kind": plural.title()}
    spec = {"group": "example.org", "scope": "Namespaced", "names": names, "versions": served}
    return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.example.org", spec=spec)


def workload(kind, name, image="a", **spec):
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [{"name": "a", "image": image}]}}
    if kind == "Job":
        template["spec"]["restartPolicy"] = "Never"
        return resource("batch/v1", kind, name, spec={"template": template, "suspend": True, **spec})
    return resource(
        "apps/v1", kind, name, spec={"template": template, "selector": {"matchLabels": {"app": name}}, **spec}
    )


def claim(name):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    return resource("v1", "PersistentVolumeClaim", name, spec=spec)


def hook(item, event):
    return {**item, "metadata": {**item["metadata"], "annotations": {"helm.sh/hook": event}}}


def webhook(name, server, resources, policy="Fail", **more):
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["*"], "resources": resources}
    entry = {"name": f"{name}.example.org", "clientConfig": server, "rules": [rule], "failurePolicy": policy}
    entry |= {"sideEffects": "None", "admissionReviewVersions": ["v1"], **more}
    return resource("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", name, webhooks=[entry])


ARCHIVES = {"one.tgz": charts.archive(), "edited.tgz": charts.archive(README="more")}
ARCHIVES["crds.tgz"] = charts.archive(
    **{
        "crds/pots.yaml": json.dumps(definition("pots")),
        "charts/inner/Chart.yaml": json.dumps({"apiVersion": "v2", "name": "inner", "version": "1.0.0"}),
        "charts/inner/crds/pans.yaml": json.dumps(definition("pans")),
    }
)
ARCHIVES["new-kind.tgz"] = charts.archive(**{"crds/jars.yaml": json.dumps(definition("jars"))})
ARCHIVES["anchors.tgz"] = charts.archive(
    **{"templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\ndata: {a: &x one, b: &x anchored}\nmetadata: {name: *x}"}
)
ARCHIVES["newer-crds.tgz"] = charts.archive("2.0.0", **{"crds/jars.yaml": json.dumps(definition("jars", "lid"))})


def release(name, *objects, **values):
    return {"name": name, "chart": "one.tgz", "values": {"objects": list(objects), **values}}


def loaded(sources):
    return manifests.load([each if isinstance(each, str) else json.dumps(each) for each in sources])


def _chart(entry):
    """`preset` has the fields that only the collection's own presets set."""
    variables = Variables({"kubeadm_charts": [{key: each for key, each in entry.items() if key != "preset"}]})
    (chart,) = read_charts(variables, lambda name, _where: ARCHIVES[name])
    assert variables.problems == []
    return replace(chart, **entry.get("preset", {}))


def _split(entries):
    is_chart = [isinstance(each, dict) and "chart" in each for each in entries]
    objects = loaded([each for each, chart in zip(entries, is_chart, strict=True) if not chart])
    return objects, [_chart(each) for each, chart in zip(entries, is_chart, strict=True) if chart]


class Killed(BaseException):
    """Ends a run with no clean-up."""


class Addons:
    """Plans and runs an inventory, given as its objects, texts and charts in one list."""

    def __init__(self, cluster, site):
        self.cluster, self.client, self.site = cluster, cluster.client, site
        self.client.delete(f"{CONFIG_MAPS}/ballast-addons")
        WayBack(self.client).close()

    def _helm(self, folder, client, timeout):
        return helm.Helm(lambda: self.site.program, lambda: folder, client, self.cluster.kubeconfig, timeout)

    def compare(self, *entries, client=None):
        objects, listed = _split(entries)
        with tempfile.TemporaryDirectory() as folder:
            program = self._helm(folder, self.client, 5)
            return Comparison(client or self.client, objects, Ledger.read(self.client), listed, program)

    def plan(self, *entries):
        return report.of(self.compare(*entries))

    def changes(self, *entries):
        return [change for each in self.plan(*entries) for change in each.changes]

    def dropped(self, *entries):
        return {item.object: item for each in self.plan(*entries) for item in each.dropped}

    def run(self, *entries, prune=(), timeout=0, client=None, proofs=lambda _across: [], progress=print, waived=()):
        """With `prune=True`, all goes that the planner would let go."""
        if prune is True:
            prune = [each.key for each in self.dropped(*entries).values() if not each.kept or not each.created]
        with tempfile.TemporaryDirectory() as folder:
            client, terms = client or self.client, Terms(timeout, prune, waived=waived)
            return Delivery(client, *_split(entries), self._helm(folder, client, 5), terms, progress).run(proofs)

    def is_settled(self, *entries):
        objects, listed = self.plan(*entries)
        return not (objects.changes or listed.changes or objects.interrupted or objects.conflicts or objects.unready)

    def uid(self, path):
        """None if it is gone or going."""
        metadata = (self.client.find(path) or {}).get("metadata", {})
        return None if "deletionTimestamp" in metadata else metadata.get("uid")

    def values_of(self, name, namespace="default"):
        found = self.client.find(f"/api/v1/namespaces/{namespace}/configmaps/{name}")
        return found and json.loads(found["data"]["values"])

    def write(self, path, body, manager="kube-controller-manager"):
        kind = "application/merge-patch+json"
        self.client.request("PATCH", path, body, query={"fieldManager": manager}, content_type=kind)

    def roll_out(self, path, count=1):
        live = self.client.get(path)
        names = ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas")
        if live["kind"] == "DaemonSet":
            names = ("desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable")
        status = {**dict.fromkeys(names, count), "observedGeneration": live["metadata"]["generation"]}
        self.write(f"{path}/status", {"status": status})

    def kubectl_apply(self, *objects, server_side=False):
        program = binaries.kubernetes(self.cluster.version) / "kubectl"
        command = [program, f"--kubeconfig={self.cluster.kubeconfig}", f"--cache-dir={self.site.folder}/cache", "apply"]
        command += ["--validate=false", "-f-", *(["--server-side", "--force-conflicts"] * server_side)]
        subprocess.run(command, input="\n".join(map(json.dumps, objects)), text=True, check=True)

    def by_hand(self, verb, name, until=None, major=4, **values):
        """Runs helm as a colleague would. With `until`, it is killed once that path exists."""
        with tempfile.NamedTemporaryFile("w") as file:
            json.dump(values, file)
            file.flush()
            chart = [self.site.folder / "example-1.0.0.tgz", f"--values={file.name}"] * (verb != "uninstall")
            program = self.site.program if major == 4 else binaries.old_helm()
            command = [program, verb, name, *chart, *(["--wait"] if until else [])]
            with subprocess.Popen(command, env={**os.environ, "KUBECONFIG": self.cluster.kubeconfig}) as process:
                if until:
                    assert wait_until(lambda: self.client.find(until), 60, every=0.05)
                    process.kill()
        assert until or process.returncode == 0


@contextmanager
def serving(folder):
    """Serves helm itself and a repository of charts, on loopback."""
    (folder / "helm").symlink_to(binaries.helm())
    for version in ("1.0.0", "2.0.0"):
        (folder / f"example-{version}.tgz").write_bytes(charts.archive(version))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}"
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("no_proxy", "*")
                program = helm.fetch(f"{url}/helm", str(folder / "program"))
            subprocess.run([program, "repo", "index", folder], check=True)
            yield SimpleNamespace(url=url, program=program, folder=folder)
        finally:
            server.shutdown()
