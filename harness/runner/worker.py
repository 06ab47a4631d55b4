"""The program inside a worker process: load one summarizer, then answer tasks until the parent goes away."""

import os
import pickle
import signal
import sys
import threading
from multiprocessing.connection import Connection

from tacbench.runner.attempt import attempt
from tacbench.user_code.functions import user_traceback


def serve(connection: Connection) -> None:
    search_path, source, pickled = pickle.loads(connection.recv_bytes())
    sys.path[:0] = [folder for folder in search_path if folder not in sys.path]
    try:
        if source:
            source.load()
        summarizer = pickle.loads(pickled)
    except (Exception, SystemExit) as error:
        connection.send(f"it could not be loaded in a worker:\n{user_traceback(error)}")
        return
    connection.send("")
    while True:
        connection.send(attempt(summarizer, connection.recv()))


def _die_with_parent(lifeline: int) -> None:
    """The parent holds the other end of the lifeline, which closes even if it is killed outright."""
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    channel, lifeline = map(int, sys.argv[1:])
    os.set_inheritable(channel, False)
    threading.Thread(target=_die_with_parent, args=[lifeline], daemon=True).start()
    try:
        serve(Connection(channel))
    except (EOFError, ConnectionError):
        os.killpg(0, signal.SIGKILL)
