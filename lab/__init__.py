"""Disposable Debian hosts on one Linux machine, with a mirror of their own."""
