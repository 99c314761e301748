"""Who could log in still can, and who could not still cannot.

Nobody's own token is at hand. So the API server is shown a forged one, which it must reject for its signature alone.
"""

from __future__ import annotations

import base64
import csv
import json
import os
import re
import time
from collections.abc import Mapping
from functools import partial
from urllib.parse import quote, unquote

from .._api.client import Unreachable, api_path
from .._base import layout
from .._base.trees import condition
from .._config.documents import load_yaml
from .._config.issuers import Issuer, issuers
from .._host import probes
from .._kubelet import heartbeat
from . import scratch
from .api import API_SERVICES
from .servers import Running, own_server, own_server_as
from .survey import Survey, refusal

_REVIEWS = api_path("apis", "authentication.k8s.io", "v1", "tokenreviews")
_ACCESS_REVIEWS = api_path("apis", "authorization.k8s.io", "v1", "subjectaccessreviews")
_NO_KEYS = re.compile(r"not initialized|fetching keys")


def _key(what: str) -> str:
    return quote(what, safe=" :/")


def _rejection(token: str) -> str:
    status = own_server().create(_REVIEWS, {"spec": {"token": token}})["status"]
    return "" if status.get("authenticated") else str(status.get("error") or "invalid bearer token")


def _forged(issuer: Issuer) -> str:
    claims = {"iss": issuer.url, "aud": list(issuer.audiences), "sub": scratch.PREFIX, "exp": int(time.time()) + 60}
    parts = json.dumps({"alg": issuer.algorithms[0]}).encode(), json.dumps(claims).encode(), os.urandom(64)
    return ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)


class Logins(Survey):
    name = "logins"
    # The API server asks an issuer every ten seconds.
    patience = 25
    judges_new = True
    stores = False

    def look(self) -> Mapping[str, str]:
        server, found = Running(layout.API_SERVER), {}
        for issuer in issuers(server.flags, load_yaml(server.file("authentication-config").decode())):
            found.update(self._through(issuer))
        for row in [row for row in csv.reader(server.file("token-auth-file").decode().splitlines()) if row][:1]:
            found[_key("the token file")] = _rejection(row[0]) and "The token file's first token is refused"
        if server.flag("authentication-token-webhook-config-file"):
            found[_key("the token webhook")] = _webhook_trouble()
        return found

    def _through(self, issuer: Issuer) -> dict[str, str]:
        source, said = f"ID tokens from {issuer.url}", _rejection(_forged(issuer))
        if _NO_KEYS.search(said):
            return {_key(source): f"Nobody can log in with {source}, as the API server gets no keys from there: {said}"}
        kinds = [f"for audience {each}" for each in issuer.audiences]
        kinds += [f"signed with {each}" for each in issuer.algorithms]
        kinds += [f"that name their user by {issuer.user}"]
        kinds += [f"that name their groups by {issuer.groups}"] if issuer.groups else []
        found = dict.fromkeys(map(_key, [source, *(f"{source} {kind}" for kind in kinds)]), "")
        for rule in issuer.rules:
            key = _key(f"rule {source} {rule}")
            is_narrower = self.worked(_key(source)) and not self.worked(key)
            found[key] = f"{source} are now refused unless {rule}" if is_narrower else ""
        return found

    def loss_of(self, key: str) -> str:
        return "" if key.startswith("rule ") else f"The API server no longer takes {unquote(key)}"


def _webhook_trouble() -> str:
    try:
        said = _rejection(scratch.new_name())
    except Unreachable:
        said = 'Post "": no answer'
    return "The token webhook does not answer the API server" if 'Post "' in said else ""


class Aggregation(Survey):
    """Aggregated APIs answer through this API server, whose front proxy is believed by the rules that it publishes."""

    name = "aggregation"
    patience = 45
    stores = False

    def look(self) -> Mapping[str, str]:
        client, found = own_server(), {"front proxy": _front_proxy_trouble()}
        for each in client.items(API_SERVICES):
            spec, key = each["spec"], f"{each['metadata']['uid']} {each['metadata'].get('generation')}"
            if spec.get("service") and self.needs(key) and (condition(each, "Available") or not self.is_recording):
                name = f"{spec['group']}/{spec['version']}"
                try:
                    found[key] = refusal(f"API {name} does not answer", partial(client.get, f"/apis/{name}"))
                except Unreachable:
                    found[key] = f"API {name} does not answer in time"
        return found


def _front_proxy_trouble() -> str:
    server = Running(layout.API_SERVER)
    certificate, key = server.file("proxy-client-cert-file"), server.file("proxy-client-key-file")
    if not certificate:
        return "The API server has no certificate with which to call aggregated APIs"
    headers = {"X-Remote-User": scratch.PREFIX, "X-Remote-Group": "system:monitoring"}
    proxy = own_server_as(certificate=certificate, key=key, **headers)
    what = "By its requestheader flags, aggregated APIs would not believe the API server"
    return refusal(what, partial(proxy.text, "/livez/ping"))


class Strangers(Survey):
    """Someone with no rights still gets nothing from the API server."""

    name = "refusals"
    stores = False

    def look(self) -> Mapping[str, str]:
        asked = {"verb": "list", "resource": "secrets"}
        spec = {"user": scratch.PREFIX, "groups": ["system:authenticated"], "resourceAttributes": asked}
        allowed = own_server().create(_ACCESS_REVIEWS, {"spec": spec})["status"].get("allowed")
        return {"secrets": "Anyone who can log in may now read every Secret" if allowed else ""}


class KubeletStrangers(Survey):
    """The same for the kubelet."""

    name = "refusals"
    stores = False

    def look(self) -> Mapping[str, str]:
        status = heartbeat.node_status()
        port = status.get("daemonEndpoints", {}).get("kubeletEndpoint", {}).get("Port") or layout.KUBELET_PORT
        addresses = [each["address"] for each in status.get("addresses", []) if each["type"] == "InternalIP"]
        is_open = any(probes.http_status(f"https://{layout.host_port(each, port)}/pods") == 200 for each in addresses)
        return {"kubelet": "Anyone who reaches the kubelet may now use it, with no login" if is_open else ""}
