"""Kubespray's variables that have our prefix. In an inventory that came from there, they are no typos."""

from __future__ import annotations

KUBESPRAYS = frozenset(
    f"kubeadm_{name}"
    for name in (
        "binary_checksum",
        "certificate_key",
        "checksums",
        "config_api_version",
        "config_validate_enabled",
        "download_url",
        "feature_gates",
        "image_pull_serial",
        "image_repo",
        "images",
        "init_phases_skip",
        "init_phases_skip_default",
        "init_timeout",
        "join_phases_skip",
        "join_phases_skip_default",
        "patches_dir",
        "refresh_token",
        "scale_down_coredns_enabled",
        "upgrade_auto_cert_renewal",
        "upgrade_node_phases_skip",
        "upgrade_node_phases_skip_default",
        "use_file_discovery",
    )
)
