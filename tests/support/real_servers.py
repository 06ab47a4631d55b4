"""Starting a real model server on the loopback address, with a small model."""

import os
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

from support.processes import wait_until

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(command, port, folder, **environment):
    """Gives the server's address once it lists its models. Its log is in the folder."""
    url, log = f"http://127.0.0.1:{port}/v1", folder / f"server-{port}.log"
    with log.open("w") as file:
        server = subprocess.Popen(list(map(str, command)), stdout=file, stderr=file, env=os.environ | environment)

    def is_ready():
        assert server.poll() is None, log.read_text()
        with suppress(OSError), build_opener(ProxyHandler({})).open(f"{url}/models"):
            return True

    try:
        wait_until(is_ready)
        yield url
    finally:
        server.terminate()
        server.wait()
