"""The program inside a worker process: load one function, then answer tasks until the parent goes away."""

import gc
import os
import pickle
import queue
import sys
import threading
from contextlib import ExitStack, suppress
from typing import IO

from tacbench.processes import OBJECTS_BETWEEN_COLLECTIONS, kill_family
from tacbench.retrying import Failure
from tacbench.user_code.functions import user_traceback
from tacbench.workers.local import GREETING, forward, send


def _serve(requests: queue.SimpleQueue[bytes], replies: IO[bytes]) -> None:
    search_path, code, pickled = pickle.loads(pickle.loads(requests.get()))
    sys.path[:0] = [folder for folder in search_path if folder not in sys.path]
    with ExitStack() as stack:
        try:
            if code:
                stack.enter_context(code.active())
                code.load()
            work = pickle.loads(pickled)
        except BaseException as error:
            send(replies, Failure(f"it could not be loaded in a worker:\n{user_traceback(error)}"))
            return
        send(replies, None)
        while True:
            try:
                outcome = work(pickle.loads(requests.get()))
            except Exception as error:
                outcome = Failure(user_traceback(error))
            send(replies, outcome)


def _listen(stream: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    """The stream ends when the parent does, even if that is killed outright."""
    forward(stream, requests)
    kill_family(os.getpid())
    os._exit(1)


def _main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the function, or a child of it, reads or prints must not touch those two.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    listener = threading.Thread(target=_listen, args=[incoming, requests], daemon=True)
    listener.start()
    with suppress(OSError):
        replies.write(GREETING)
        _serve(requests, replies)
    listener.join()


if __name__ == "__main__":
    _main()
