"""From prompt files to a ranking, a comparison and a gate, against `transformers serve` and a small real model."""

import json
import sys
from pathlib import Path

import pytest
from support.building import lacking, module
from support.real_servers import MODEL, free_port, running

import tacbench


@pytest.fixture
def real_server(here, monkeypatch):
    for package in ("openai", "fastapi", "uvicorn", "transformers"):
        module(package)
    if not isinstance(module("huggingface_hub").try_to_load_from_cache(MODEL, "model.safetensors"), str):
        lacking(f"the model {MODEL}; get it with `hf download {MODEL}`")
    port = free_port()
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", "--host", "127.0.0.1", "--port", port]
    with running(command, port, here, HF_HUB_OFFLINE="1") as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        yield


@pytest.mark.usefixtures("real_server")
def test_two_prompts_are_ranked_compared_and_gated(cli):
    Path("brief.j2").write_text("Summarize in one sentence: {{ documents[0].sentences[0] }}")
    Path("poem.j2").write_text("Write a poem for children about: {{ title }}")
    brief, poem = (
        f"chat,model={MODEL},prompt={name}.j2,max_tokens=12,temperature=0,name={name}" for name in ("brief", "poem")
    )

    table = cli("leaderboard", "demo", "-s", "lead", "-s", brief, "-s", poem, "--save-runs", "runs").out
    assert all(shown in table.lower() for shown in ("lead", "brief", "poem", "tokens", "latency"))
    run = tacbench.load_run("runs/brief.jsonl")
    assert run.usage.requests == len(run.summaries) == 20
    assert 20 <= run.usage.output_tokens <= 20 * 12 < run.usage.input_tokens

    compared = json.loads(cli("compare", "demo", "runs/brief.jsonl", "runs/poem.jsonl", "--format", "json").out)
    assert {row["run"] for row in compared["rows"]} == {"poem"}

    gate = ["check", "demo", "--baseline", "accepted.json", "--run"]
    cli(*gate, "runs/brief.jsonl", "--accept")
    cli(*gate, "runs/brief.jsonl")
    cli(*gate, "runs/poem.jsonl", status=1)
