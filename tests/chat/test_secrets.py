"""No key reaches a message or a file, however the server was given it."""

import json

import pytest
from support.processes import everything_written
from support.stand_in import Answer

import tacbench

KEY = "ABSKQmVk/cm9ja0FQ+SUtleQ"


def test_a_key_that_a_server_echoes_with_escapes_is_hidden(server, corpus, monkeypatch):
    monkeypatch.setenv("BEDROCK", KEY)
    body = json.dumps({"message": f"bad key {KEY}"}).replace("/", r"\/")
    server.answer = lambda request: Answer(body, status=403)
    with pytest.raises(tacbench.SystemFailedError, match=r"bad key \*\*\*"):
        tacbench.run("chat,model=m,key-env=BEDROCK", corpus)


def test_a_key_in_an_address_is_in_no_file(server, corpus):
    run = tacbench.run(f"chat,model=m,url={server.url}?code={KEY}", corpus, output="run.jsonl")
    assert run.name.endswith("?code=***")
    assert "cm9ja0FQ" not in repr(everything_written())
