"""Looking at a lab while a test drives it."""

import threading
from contextlib import contextmanager


@contextmanager
def every_second(look):
    done = threading.Event()

    def repeat():
        while not done.wait(1):
            look()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
