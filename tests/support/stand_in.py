"""A small OpenAI-compatible server on the loopback address, whose answers a test or benchmark scripts."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    number: int
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])


class Answer(NamedTuple):
    body: object
    status: int = 200
    headers: dict = {}  # noqa: RUF012


def completion(content, finish_reason="stop", tokens=(900, 20), **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    usage = tokens and {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}
    return Answer({"object": "chat.completion", "choices": [choice], "usage": usage})


def error(status, message="No.", code=None, **headers):
    named = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return Answer({"error": {"message": message, "code": code}}, status, named)


class StandIn(ThreadingHTTPServer):
    """`answer` takes a Request and gives an Answer. `requests` holds all that came, numbered from 1."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = lambda request: completion("Owls hunt.")
        self.requests = []
        self.lock = threading.Lock()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with self.server.lock:
            request = Request(len(self.server.requests) + 1, self.path, headers, body)
            self.server.requests.append(request)
        answer = self.server.answer(request)
        data = (answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode()
        self.send_response(answer.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
