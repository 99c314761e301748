"""Joining a node, through blackouts of the endpoint and from wherever an earlier attempt stopped."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

from ansible.module_utils.urls import open_url

from .._api import kubeconfig
from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import attempts, wait_until
from .._config.kubeadm_config import local_endpoint
from .._etcd.gateway import Etcd
from .._host import installed, probes, system
from .._host.jobs import Progress
from .._kubelet.bootstrap import Bootstrap, BootstrapFailed
from .._kubelet.static_pods import Watch, running
from .enrolment import Enrolment, report_phase
from .kubeadm import private_dir

_CLUSTER_INFO = "/api/v1/namespaces/kube-public/configmaps/cluster-info"


class _Hopeless(BallastError):
    """Running kubeadm again would not help."""


class Join:
    def __init__(self, enrolment: Enrolment, endpoint: str, timeout: float, progress: Progress) -> None:
        self._enrolment = enrolment
        self._endpoint = endpoint
        self._server = f"https://{endpoint}"
        self._timeout = timeout
        self._deadline = time.monotonic() + timeout
        self._progress = progress
        self._bootstrap = Bootstrap()
        self._etcd = Watch(layout.ETCD) if layout.ETCD in enrolment.components else None
        self._name = enrolment.renderer.node.name
        self._saw_blackout = False
        self._votes = False

    def _remaining(self) -> float:
        return max(self._deadline - time.monotonic(), 0)

    def run(
        self, token: str, ca_hashes: list[str], certificate_key: str | None, ca: str = "", *, by_ca: bool = False
    ) -> None:
        """Join the cluster. One that shows anonymous callers nothing needs the `ca` itself."""
        enrolment = self._enrolment
        enrolment.begin("join")
        fields: dict[str, Any] = {}
        by_token = {"bootstrapToken": {"apiServerEndpoint": self._endpoint, "token": token, "caCertHashes": ca_hashes}}
        if enrolment.control_plane:
            fields["controlPlane"] = {
                "localAPIEndpoint": local_endpoint(enrolment.renderer.node),
                "certificateKey": certificate_key,
            }
        second_chance = True
        while True:
            by_signature = self._await_endpoint(token, by_ca=by_ca)
            if not by_signature and not ca:
                raise BallastError(
                    f"{self._endpoint} shows cluster-info to no anonymous caller, so a token cannot verify it. Join "
                    "with the playbook, which brings the CA."
                )
            self._saw_blackout = False
            try:
                with nullcontext(by_token) if by_signature else self._discovery_by_file(token, ca) as discovery:
                    phases = self._finished_phases()
                    document = enrolment.document("JoinConfiguration", skipPhases=phases, discovery=discovery, **fields)
                    enrolment.renderer.kubeadm.run_watched("join", documents=[document], watch=self._watch)
                break
            except (BootstrapFailed, _Hopeless):
                raise
            except BallastError:
                # A blackout can be too short for us to see, so one unexplained failure is retried too.
                if not self._saw_blackout and probes.api_answers(self._server):
                    if not second_chance:
                        raise
                    second_chance = False
                if not self._remaining():
                    raise
        self._confirm()

    @contextmanager
    def _discovery_by_file(self, token: str, ca: str) -> Iterator[dict[str, Any]]:
        with private_dir() as folder:
            system.write(f"{folder}/discovery.conf", kubeconfig.with_token(self._server, ca.encode(), token), 0o600)
            yield {"file": {"kubeConfigPath": f"{folder}/discovery.conf"}, "tlsBootstrapToken": token}

    def _finished_phases(self) -> list[str]:
        """List the phases to skip. These two refuse to run twice; the others pick up where they stopped."""
        began = os.path.exists(f"{installed.pki_dir()}/ca.crt")
        certified = installed.certified_node_name() and installed.credentials(layout.KUBELET_CONF)
        if certified:
            system.ensure_running("kubelet")
        return [*(["preflight"] if began else []), *(["kubelet-start"] if certified else [])]

    def _await_endpoint(self, token: str, *, by_ca: bool) -> bool:
        """Wait for the endpoint, and say whether the token is to verify the cluster by the public cluster-info."""
        signature = f"jws-kubeconfig-{token.partition('.')[0]}"
        unsigned = forbidden = 0
        for _elapsed in attempts(self._remaining(), first=0.25, longest=5):
            try:
                # Public data, asked for without a credential. kubeadm verifies the CA itself.
                response = open_url(self._server + _CLUSTER_INFO, timeout=3, validate_certs=False, use_proxy=False)
                if by_ca:
                    return False
                if signature in json.load(response).get("data", {}):
                    return True
                unsigned += 1
            except (OSError, HTTPException, ValueError) as error:
                # A server that has just started refuses everyone with 403, until it has read the RBAC rules.
                status = error.code if isinstance(error, HTTPError) else 0
                forbidden += status == 403
                if status == 401 or forbidden > 3:
                    return False
                self._progress(f"waiting for the API endpoint {self._endpoint}")
            if unsigned > 3:
                raise BallastError(
                    "The join token has expired or was revoked: the cluster no longer signs with it. Run again."
                )
        raise BallastError(
            f"The API endpoint {self._endpoint} did not answer this node within {self._timeout:.0f} s. "
            "Check the load balancer and the firewall, then run again."
        )

    def _watch(self, output: str) -> None:
        report_phase("join", output, self._progress)
        self._report_vote()
        if not probes.api_answers(self._server):
            self._saw_blackout = True
        started = "Starting the kubelet" in output or installed.certified_node_name()
        done = started and self._bootstrap.is_done()
        try:
            if self._etcd:
                self._etcd.check_not_crashing()
        except BallastError as error:
            raise _Hopeless(str(error)) from None
        if self._remaining():
            return
        if self._etcd and os.path.exists(layout.manifest_path(layout.ETCD)):
            self._await_pods(0)
        if started and not done:
            self._bootstrap.fail()
        raise _Hopeless(
            f"kubeadm join did not finish within {self._timeout:.0f} s. Its last words:\n{system.tail(output, 4)}"
        )

    def _report_vote(self) -> None:
        if self._etcd and not self._votes and layout.ETCD in running():
            self._votes = Etcd.of_this_node().is_sound_voter(self._name)
            if self._votes:
                self._progress(layout.NOW_VOTING)

    def _await_pods(self, timeout: float) -> None:
        try:
            for pod in self._enrolment.components[:-1]:
                Watch(pod).await_ready(timeout, self._progress)
        except BallastError as error:
            raise _Hopeless(str(error)) from None

    def _confirm(self) -> None:
        patience = max(self._remaining(), 60)
        self._report_vote()
        self._progress("waiting for the API to accept the kubelet")
        self._bootstrap.wait(patience)
        system.remove(layout.BOOTSTRAP_CONF)
        self._await_pods(patience)
        if self._etcd and not wait_until(lambda: Etcd.of_this_node().is_sound_voter(self._name), patience, every=0.5):
            raise BallastError(
                f"etcd runs, but member {self._name} is not a healthy voter. Check the peer port, then run again."
            )
