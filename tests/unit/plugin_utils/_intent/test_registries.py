"""kubeadm_registries and kubeadm_containerd_version, as people write them."""

import subprocess

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables


@pytest.fixture(scope="module")
def key_and_ca():
    request = "openssl req -x509 -subj /CN=a -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout -"
    return subprocess.run(request.split(), capture_output=True, text=True, check=True).stdout


def read(file=b"", **given):
    variables = Variables({f"kubeadm_{name}": value for name, value in given.items()})
    return read_host_intent(variables, lambda *_name: file, lambda name, _where: name), "\n".join(variables.problems)


def test_a_ca_is_text_or_a_file_however_it_was_saved_and_never_a_key(key_and_ca):
    ca = key_and_ca[key_and_ca.index("-----BEGIN CERTIFICATE") :]
    saved = ("\ufeff" + ca.replace("\n", "\r\n")).encode()
    host, problems = read(saved, registries={"a.example": {"ca": "files/ca.crt"}, "b.example": {"ca": ca.strip()}})
    assert (problems, {each.ca for each in host.registries.values()}) == ("", {ca})
    assert "and no key" in read(registries={"a.example": {"ca": key_and_ca}})[1]


def test_layers_add_up_and_a_test_image_is_spelt_out():
    host, problems = read(
        registries__a={"docker.io": {"username": "me", "test_image": "busybox:1"}, "gone.example": {"username": "a"}},
        registries={"docker.io": {"password": " pass word\n"}, "gone.example": None, "a:5": {"test_image": "team/b"}},
    )
    assert (problems, host.registries["docker.io"].password) == ("", " pass word")
    assert [each.test_image for each in host.registries.values()] == ["docker.io/library/busybox:1", "a:5/team/b"]
    assert "pass word" not in repr(host)


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"registries": {"https://me:8675309@a.example": {}}}, "does not name a registry"),
        ({"registries": {"a.example": {"password": "8675309"}}}, "needs both a username and a password"),
        ({"registries": {"a.example": {"username": "me", "password": 8675309}}}, "Quote it"),
        ({"registries": {"a.example": {"username": "me:8675309"}}}, "holds a colon"),
        ({"registries": {"a.example": {"pasword": "8675309"}}}, "password"),
        ({"registries": {"a.example": {"test_image": "b.example/c"}}}, "prove nothing"),
        ({"registries": {"a.example": {"test_image": "a b"}}}, "no image's name"),
        ({"containerd_version": 2.1}, "all three parts"),
        ({"containerd_version": "1.5.9"}, "from 1.6.0 on"),
    ],
)
def test_a_mistake_is_named_without_the_password(given, problem):
    said = read(**given)[1]
    assert problem in said and "8675309" not in said


def test_the_version_and_its_mirrors():
    host, problems = read(containerd_version="v2.1.9\r\n", mirrors={"containerd": "http://a/c/", "runc": "http://a/r"})
    assert (problems, str(host.containerd_version)) == ("", "2.1.9")
    assert (host.containerd_url, host.runc_url) == ("http://a/c", "http://a/r")
