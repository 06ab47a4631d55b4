"""The program inside a worker process: load one summarizer, then answer tasks until the parent goes away."""

import os
import pickle
import signal
import sys
from contextlib import ExitStack
from multiprocessing.connection import Connection

from tacbench.processes import when_orphaned
from tacbench.runner.attempt import attempt
from tacbench.user_code.functions import user_traceback


def serve(connection: Connection) -> None:
    search_path, code, pickled = pickle.loads(connection.recv_bytes())
    sys.path[:0] = [folder for folder in search_path if folder not in sys.path]
    with ExitStack() as stack:
        try:
            if code:
                stack.enter_context(code.active())
                code.load()
            summarizer = pickle.loads(pickled)
        except BaseException as error:
            connection.send(f"it could not be loaded in a worker:\n{user_traceback(error)}")
            return
        connection.send("")
        while True:
            connection.send(attempt(summarizer, connection.recv()))


def _end_with_children() -> None:
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    channel, lifeline = map(int, sys.argv[1:])
    os.set_inheritable(channel, False)
    when_orphaned(lifeline, _end_with_children)
    try:
        serve(Connection(channel))
    except (EOFError, ConnectionError):
        _end_with_children()
