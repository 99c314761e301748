"""Helm's own record of a release: one Secret for each revision."""

from __future__ import annotations

import base64
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from .._api.client import Client, api_path, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._config.documents import dump_json, load_yaml_documents
from . import anchors
from .manifests import Object

_SEPARATOR = re.compile(r"^---(?=\s)", re.MULTILINE)
# Anyone with a namespace can write a Secret that unpacks to a gigabyte.
_LARGEST_RECORD = 128 << 20
# On a revision whose record no longer has all of its objects.
LET_GO_LABEL = "ballast-let-go"


def objects_in(text: str, namespace: str) -> list[Object]:
    """List the objects in what Helm has rendered. One that names no namespace is given the release's."""

    def named(documents: Sequence[Any]) -> Iterator[Object]:
        for each in documents:
            if str(dig(each, "kind")).endswith("List") and "items" in each:
                yield from named(each["items"] or [])
            elif dig(each, "apiVersion") and dig(each, "kind") and dig(each, "metadata", "name"):
                metadata = each["metadata"]
                yield {**each, "metadata": {**metadata, "namespace": str(metadata.get("namespace") or namespace)}}

    try:
        documents = load_yaml_documents(text, short_booleans=True)
    except BallastError:
        documents = load_yaml_documents(anchors.made_unique(text), short_booleans=True)  # slow, and seldom needed
    return list(named(documents))


class Revision:
    def __init__(self, secret: Tree) -> None:
        self._secret = secret
        self.labels: dict[str, str] = secret["metadata"]["labels"]
        self.namespace: str = secret["metadata"]["namespace"]
        self.key = f"{self.namespace}/{self.labels['name']}"
        self.number, self.status = int(self.labels["version"]), self.labels["status"]
        self.has_let_go = self.labels.get(LET_GO_LABEL) == "true"

    @cached_property
    def release(self) -> Tree:
        try:
            packed = base64.b64decode(base64.b64decode(self._secret["data"]["release"]))
            with gzip.open(io.BytesIO(packed)) as unpacked:
                return dict(json.loads(unpacked.read(_LARGEST_RECORD)))
        except (EOFError, KeyError, OSError, RecursionError, TypeError, ValueError, zlib.error):
            name = "{namespace}/{name}".format(**self._secret["metadata"])
            raise BallastError(f"Secret {name} holds no release that Helm could read. Delete it.") from None

    @property
    def first_deployed(self) -> str:
        return str(dig(self.release, "info", "first_deployed") or "")

    def _parse(self, text: str) -> list[Object]:
        try:
            return objects_in(text, self.namespace)
        except BallastError as error:
            raise BallastError(f"The objects of release {self.key} cannot be read. {error}") from None

    @cached_property
    def objects(self) -> list[Object]:
        """List the objects that Helm upgrades and deletes."""
        return self._parse(self.release.get("manifest") or "")

    @cached_property
    def hooks(self) -> list[Object]:
        return [item for hook in self.release.get("hooks") or [] for item in self._parse(hook["manifest"])]

    def install_hooks(self, test: Callable[[Tree], bool] = bool) -> list[Object]:
        """List the hooks that an install runs, and whose record passes the test."""
        hooks = self.release.get("hooks") or []
        chosen = [hook for hook in hooks if any(event.endswith("-install") for event in hook["events"]) and test(hook)]
        return [item for hook in chosen for item in self._parse(hook["manifest"])]

    @cached_property
    def definitions(self) -> list[Object]:
        """List its `crds/`. Helm does not record those of subcharts."""
        files = dig(self.release, "chart", "files") or []
        crds = [each["data"] or "" for each in files if re.fullmatch(r"crds/.*\.(ya?ml|json)", each["name"])]
        texts = (base64.b64decode(data).decode("utf-8-sig", errors="replace") for data in crds)
        return [item for text in texts for item in self._parse(text)]

    @cached_property
    def held(self) -> list[Object]:
        return [*self.objects, *self.hooks, *self.definitions]

    def _write(self, client: Client, labels: Tree, release: Tree | None = None) -> None:
        metadata = self._secret["metadata"]
        patch: Tree = {"metadata": {"resourceVersion": metadata["resourceVersion"], "labels": labels}}
        if release:
            packed = gzip.compress(json.dumps(release).encode())
            patch["data"] = {"release": base64.b64encode(base64.b64encode(packed)).decode()}
        client.merge_patch(namespaced_path(self.namespace, "secrets", metadata["name"]), patch)

    def delete(self, client: Client) -> None:
        client.delete(namespaced_path(self.namespace, "secrets", self._secret["metadata"]["name"]))

    def settle(self, client: Client, label: str) -> None:
        """Remove a label. Also record it as deployed, which the chart's own webhook may have kept Helm from doing."""
        deployed = {**self.release, "info": {**self.release["info"], "status": "deployed"}}
        self._write(client, {label: None, "status": "deployed"}, None if self.status == "deployed" else deployed)

    def take_back(self, client: Client, manifest: str) -> None:
        """Undo `let_go`."""
        self._write(client, {LET_GO_LABEL: None}, {**self.release, "manifest": manifest})

    def set_status(self, client: Client, status: str) -> None:
        """Change only the record. No object is touched."""
        self._write(client, {"status": status}, {**self.release, "info": {**self.release["info"], "status": status}})

    def let_go(self, client: Client, stays: Callable[[Object], bool]) -> bool:
        """Take objects out of the record, since Helm deletes whatever is in it. Returns whether there were any."""
        documents = _SEPARATOR.split(self.release.get("manifest") or "")
        edited: list[str] = []
        for text in documents:
            objects = self._parse(text)
            rest = [item for item in objects if not stays(item)]
            edited += [text] if len(rest) == len(objects) else [f"\n{dump_json(item)}\n" for item in rest]
        if edited != documents:
            self._write(client, {LET_GO_LABEL: "true"}, {**self.release, "manifest": "---".join(edited)})
        return edited != documents


def is_unfinished(hook: Tree) -> bool:
    return bool(dig(hook, "last_run", "phase") != "Succeeded")


def is_made_anew(hook: Tree) -> bool:
    """Say whether Helm deletes the hook's object before it runs it. It never deletes a CustomResourceDefinition."""
    policies = hook.get("delete_policies") or ["before-hook-creation"]
    return "before-hook-creation" in policies and hook.get("kind") != "CustomResourceDefinition"


def _listed(client: Client, path: str, selector: str) -> list[Revision]:
    found = client.items(path, labelSelector=f"owner=helm,version>0,status,{selector}")
    return sorted(map(Revision, found), key=lambda revision: revision.number)


def history(client: Client, key: str) -> list[Revision]:
    """List a release's revisions, oldest first."""
    namespace, _slash, name = key.partition("/")
    return _listed(client, namespaced_path(namespace, "secrets"), f"name={name}")


def since_install(revisions: Sequence[Revision]) -> list[Revision]:
    """Drop the revisions from before the last install, which Helm calls superseded even if they failed."""
    return [each for each in revisions if each.first_deployed == revisions[-1].first_deployed]


def in_force(revisions: Sequence[Revision]) -> list[Revision]:
    """Pick the revisions whose objects may exist: each release's last, and the deployed one."""
    last = {each.key: each for each in revisions}
    return [each for each in revisions if each is last[each.key] or each.status == "deployed"]


def of_all_releases(client: Client) -> list[Revision]:
    """List the revisions in force, whoever installed them."""
    return in_force(_listed(client, api_path("api", "v1", "secrets"), "name,status notin (superseded,uninstalled)"))
