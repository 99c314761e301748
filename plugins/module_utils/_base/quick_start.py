"""Imported first by the modules that every run calls, since loading them takes longer than most of their work."""

from __future__ import annotations

import gc
import zipimport
from functools import cache

if isinstance(globals().get("__loader__"), zipimport.zipimporter):
    gc.set_threshold(100_000)
    # zipimport compiles each file twice: once only to learn its name.
    if compile_source := getattr(zipimport, "_compile_source", None):
        vars(zipimport)["_compile_source"] = cache(compile_source)
