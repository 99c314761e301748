"""A node could join: each thing that `kubeadm join` asks of the cluster, for a node that never comes."""

from __future__ import annotations

import base64
import os
from collections.abc import Callable, Mapping
from functools import partial

from .._api.client import Client, api_path, config_map_path
from .._base.trees import Tree, dig
from .._cluster import tokens
from .._host import installed, system
from . import scratch
from .proof import Inapplicable
from .servers import own_server, own_server_as
from .survey import Survey, refusal

_REQUESTS = api_path("apis", "certificates.k8s.io", "v1", "certificatesigningrequests")
_TOKEN_SECONDS = 600
# A kubelet whose certificate is shorter than this is lost after a short outage. Its key is never stored.
_ASKED_SECONDS, _LEAST_SECONDS = 7200, 3000


class Joins(Survey):
    name = "joins"
    patience = 20

    def __init__(self, with_controllers: Callable[[], bool]) -> None:
        """Without the controllers, it is only about what the API server allows."""
        super().__init__()
        self._with_controllers = with_controllers
        self._token = self._name = self._key = self._request = ""
        self._is_filed = False

    def record(self) -> None:
        if not system.which("openssl"):
            raise Inapplicable("The host has no openssl.")
        self.settles = 15 if self._with_controllers() else 2
        super().record()

    def look(self) -> Mapping[str, str]:
        admin = own_server()
        if not self._token and (why := refusal("No join token can be made", partial(self._begin, admin))):
            return {"token": why}
        joiner = own_server_as(token=self._token)
        found = {
            "token": "",
            "settings": refusal(
                "A join token cannot read kubeadm-config", partial(joiner.get, config_map_path("kubeadm-config"))
            ),
            "request": refusal("A join token cannot ask for a certificate", partial(self._file, joiner, "All")),
        }
        if self._with_controllers() if self.is_recording else self.worked("signature") or self.worked("certificate"):
            found["signature"] = self._why_unsigned(admin)
            if not found["request"] and not installed.has_external_ca():
                found.update(self._certificate(admin, joiner))
        return found

    def _begin(self, admin: Client) -> None:
        self._name, token = scratch.new_name(), f"{os.urandom(3).hex()}.{os.urandom(8).hex()}"
        new = ("req", "-new", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", "-")
        made = system.run("openssl", *new, "-subj", f"/O=system:nodes/CN=system:node:{self._name}")
        self._key, self._request = (f"-----BEGIN{block}" for block in made.split("-----BEGIN")[1:])
        tokens.create(admin, token, lifetime=_TOKEN_SECONDS, with_certificates=False)
        self._token = token

    def _file(self, joiner: Client, dry_run: str | None = None) -> None:
        spec = {
            "request": base64.b64encode(self._request.encode()).decode(),
            "signerName": "kubernetes.io/kube-apiserver-client-kubelet",
            "usages": ["digital signature", "key encipherment", "client auth"],
            "expirationSeconds": _ASKED_SECONDS,
        }
        metadata = {**scratch.metadata(scratch.new_name() if dry_run else self._name), "namespace": None}
        joiner.request("POST", _REQUESTS, {"metadata": metadata, "spec": spec}, query={"dryRun": dry_run})

    def _why_unsigned(self, admin: Client) -> str:
        return "" if tokens.is_signed(admin, self._token) else "No controller signs a join token, so no node could join"

    def _certificate(self, admin: Client, joiner: Client) -> dict[str, str]:
        if not self._is_filed:
            self._file(joiner)
            self._is_filed = True
        request: Tree = admin.get(_REQUESTS + api_path(self._name))
        certificate = base64.b64decode(dig(request, "status", "certificate") or "")
        if not certificate:
            lacking = "signed" if dig(request, "status", "conditions") else "approved"
            return {"certificate": f"A kubelet's request for a certificate is not {lacking}, so no node could join"}
        node = own_server_as(certificate=certificate, key=self._key.encode())
        lasts = system.attempt(
            "openssl", "x509", "-noout", "-checkend", str(_LEAST_SECONDS), stdin=certificate.decode()
        )
        return {
            "certificate": refusal("A new kubelet's certificate is refused", partial(node.get, "/api")),
            "lifetime": "A new kubelet's certificate lasts less than an hour" if lasts.returncode else "",
        }

    def tidy(self) -> None:
        token, self._token, self._is_filed = self._token, "", False
        admin = own_server()
        if token:
            tokens.delete(admin, token)
        scratch.sweep(admin, _REQUESTS)
