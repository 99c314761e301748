"""A plugin's documentation, read without importing it."""

import ast

import yaml


def documentation(path, name):
    """The YAML that the file assigns to `name`, such as EXAMPLES."""
    nodes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Assign))
    texts = [node.value.value for node in nodes if getattr(node.targets[0], "id", "") == name]
    return (yaml.safe_load(texts[0]) if texts else None) or {}
