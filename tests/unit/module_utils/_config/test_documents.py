import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.documents import dump_yaml, load_yaml


@pytest.mark.parametrize("text", ["y", "N", "on", "1e3", "0o17", "089", "0640", "1_000", ".5", "-1E+3", "", "1.30"])
def test_what_go_would_not_read_as_text_is_quoted(text):
    assert dump_yaml({"a": text})[3] in "'\""


@pytest.mark.parametrize("text", ["2024-01-01T00:00:00Z", "2001:0:0:0:0:0:0:1", "="])
def test_what_go_reads_as_text_stays_text(text):
    assert load_yaml(f"a: {text}") == {"a": text}


def test_subclasses_and_shared_objects_are_written_plainly():
    shared = [type("Tagged", (str,), {})("x")]
    assert dump_yaml({"a": shared, "b": shared}) == "a:\n- x\nb:\n- x\n"


def test_a_syntax_error_names_the_line_without_quoting_it():
    with pytest.raises(BallastError, match="line 2") as caught:
        load_yaml("a: 1\npassword: hunter2: x")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"), [("a:\n\tb: 1", "a tab"), ("a:\xa01\nb: 2", "a no-break space"), ("```yaml\na: 1", "fence")]
)
def test_a_cause_that_is_hard_to_see_is_named(text, cause):
    with pytest.raises(BallastError, match=cause):
        load_yaml(text)
