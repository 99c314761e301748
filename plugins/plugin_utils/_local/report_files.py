"""Write a report to a file on the controller."""

from __future__ import annotations

import os

from ...module_utils._base.errors import BallastError
from ...module_utils._host import system


def write(dest: str, text: str, variable: str) -> None:
    """Replace the file at once, so that no reader sees a part. No message quotes the path, which may be secret."""
    path = os.path.expanduser(dest)
    if "\0" in path or path.endswith("/") or (os.path.exists(path) and not os.path.isfile(path)):
        raise BallastError(f"{variable} names a folder, or something else that is no file. Give the path of a file.")
    try:
        system.write(path, text)
    except OSError as error:
        raise BallastError(
            f"The file that {variable} names cannot be written on the controller: {error.strerror}. Choose another."
        ) from None
