"""kubeadm, kubelet and kubectl: staged to one side, then installed from packages or as plain binaries."""

from __future__ import annotations

import os
from dataclasses import dataclass

from .._base import layout
from .._base.errors import BallastError
from .._base.versions import Version
from .._host import installed, system
from .._kubeadm.kubeadm import staged_dir
from .._schema.host import Release
from . import downloads, packages
from .dnf import Dnf
from .repository import Repository, Untrusted

PACKAGES, PLAIN_BINARIES = "packages", "binaries"

_CNI_PLUGINS = "containernetworking-plugins"
_KUBELET_UNIT = """# {mark}
[Unit]
Description=Kubernetes node agent
Wants=network-online.target
After=network-online.target containerd.service
StartLimitIntervalSec=0

[Service]
{start}
Restart=always
RestartSec=10

[Install]
WantedBy=multi-user.target
"""


def versions() -> dict[str, Version | None]:
    return {name: installed.binary_version(system.which(name), name) for name in layout.BINARIES}


def method_in_use() -> str | None:
    path = system.which("kubelet")
    if not path:
        return None
    has_manager = system.which("apt-get") or system.which("dnf")
    return PACKAGES if has_manager and packages.manager().owns(path) else PLAIN_BINARIES


def program_paths() -> list[str]:
    return [system.which(name) or f"/usr/local/bin/{name}" for name in layout.BINARIES]


@dataclass(frozen=True)
class Source:
    method: str
    binaries_url: str
    packages_url: str
    key_url: str = ""
    old_signatures: bool = False

    def _repository(self, version: Version) -> Repository:
        return Repository(self.packages_url, version, packages.manager().kind, self.key_url, self.old_signatures)

    def trust(self, version: Version) -> Release:
        """Say why the package manager would refuse the repository, or what to warn of. Empty if it cannot be asked."""
        if self.method != PACKAGES:
            return Release()
        try:
            repository = self._repository(version)
            if not downloads.exists(repository.own_key_url):
                return Release()
            packages.manager().verify(repository)
            notice = repository.expiry_notice()
        except Untrusted as error:
            return Release(refusal=str(error))
        except BallastError:
            return Release()
        return Release(warning=notice or "")

    def offers(self, version: Version) -> bool | None:
        """Say whether the mirror has this version, or None if it cannot say."""
        if os.path.exists(f"{staged_dir(version)}/kubeadm"):
            return True
        try:
            if self.method == PACKAGES:
                return packages.manager().offers(self._repository(version))
        except downloads.Missing:
            return False
        except BallastError:
            return None
        return downloads.exists(downloads.binary_url(self.binaries_url, version, "kubelet"))

    def stage(self, version: Version) -> bool:
        """Fetch the programs to one side. kubeadm arrives last, so its presence means that the folder is complete."""
        folder = staged_dir(version)
        if os.path.exists(f"{folder}/kubeadm"):
            return False
        system.remove_tree(folder)
        os.makedirs(layout.STATE_DIR, mode=0o700, exist_ok=True)
        os.makedirs(folder)
        if self.method == PACKAGES:
            packages.stage(self._repository(version), folder)
        else:
            for name in reversed(layout.BINARIES):
                downloads.fetch_program(downloads.binary_url(self.binaries_url, version, name), f"{folder}/{name}")
        return True

    def install_cni_plugins(self, version: Version) -> None:
        """Install the distribution's package. Enterprise Linux 10 has none, and gets that of Kubernetes."""
        manager = packages.manager()
        if isinstance(manager, Dnf) and manager.lacks(_CNI_PLUGINS):
            try:
                manager.install_from(self._repository(version), "kubernetes-cni")
            except BallastError as error:
                raise BallastError(
                    f"No repository of this host has {_CNI_PLUGINS}, and kubernetes-cni could not take its place. "
                    f"Unpack the CNI project's plugins into /opt/cni/bin, and run again. {error}"
                ) from None
        else:
            packages.install([_CNI_PLUGINS])

    def install(self, version: Version) -> None:
        """Install the programs, without restarting the kubelet."""
        if self.method == PACKAGES:
            packages.manager().install_kubernetes(self._repository(version), staged_dir(version))
        else:
            self.stage(version)
            for name, path in zip(layout.BINARIES, program_paths()):
                system.write(path, system.read_bytes(f"{staged_dir(version)}/{name}") or b"", 0o755)
            if system.unit_state("kubelet").get("LoadState") != "loaded":
                system.write(layout.KUBELET_UNIT, _KUBELET_UNIT.format(mark=layout.MANAGED_MARK, start=kubelet_start()))
        system.run("systemctl", "daemon-reload")
        wrong = [f"{name} is {found or 'missing'}" for name, found in versions().items() if found != version]
        if wrong:
            raise BallastError(
                f"After installing {version}, {' and '.join(wrong)}. Remove other copies from the PATH and run again."
            )


def discard_staged(keep: list[Version]) -> None:
    root = f"{layout.STATE_DIR}/staged"
    system.remove_tree(*(f"{root}/{name}" for name in system.list_dir(root) if name not in map(str, keep)))


def kubelet_start() -> str:
    """Return the lines of a unit that start the kubelet as kubeadm expects it."""
    files = f"--bootstrap-kubeconfig={layout.BOOTSTRAP_CONF} --kubeconfig={layout.KUBELET_CONF}"
    return (
        f"EnvironmentFile=-{layout.KUBELET_FLAGS}\nEnvironmentFile=-/etc/default/kubelet\n"
        f"ExecStart={system.which('kubelet')} {files} --config={layout.KUBELET_CONFIG} \\\n"
        "  $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS"
    )
