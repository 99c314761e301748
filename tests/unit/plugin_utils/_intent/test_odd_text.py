"""Text in a mirror's URL or a kubelet flag stays text, or is refused. A login is never shown."""

from urllib.parse import quote

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.urls import Url, without_password
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from hypothesis import given, settings
from hypothesis import strategies as st

ODD = st.text("@/:#?$,[]\\\"'é1a", max_size=5)


def read(**values):
    variables = Variables({f"kubeadm_{name}": value for name, value in values.items()})
    return read_host_intent(variables, None, None), variables.problems


@settings(derandomize=True)
@given(st.sampled_from(["someone", "someone@example.org"]), ODD, ODD)
def test_a_login_is_read_whole_or_refused_and_is_never_shown(user, before, after):
    password = f"{before}hunter2{after}"
    for written in (password, quote(password, safe="")):
        url = f"https://{user}:{written}@mirror.example.org/a"
        intent, problems = read(mirrors={"packages": url})
        assert without_password(f"at {url} now") == "at https://[redacted]@mirror.example.org/a now"
        if "/" in written:
            assert "%2F" in str(problems) and "hunter2" not in str(problems) and "someone" not in str(problems)
        else:
            assert Url.parse(intent.packages_url) == Url("https://mirror.example.org", "/a", user, password)


@pytest.mark.parametrize("url", ["https://cdn.example.org/app@1.2/a.yml", "oci://example.org:5000/a@sha256:00"])
def test_an_at_sign_in_a_path_is_no_login(url):
    assert without_password(url) == url


@pytest.mark.parametrize("odd", "\"'$\\` \t\n\x1b")
def test_a_kubelet_flags_name_holds_nothing_that_systemd_would_read(odd):
    assert "flag name" in str(read(kubelet_extra_args={f"max{odd}pods": "1"})[1])


def test_a_kernel_is_a_release_or_any():
    assert [read(kernel=name)[0].kernel for name in ("any", "6.12.4+deb13-amd64")] == ["any", "6.12.4+deb13-amd64"]
    assert "uname -r" in str(read(kernel="newest")[1])
