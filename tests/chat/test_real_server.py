"""A system and a judge against `transformers serve` and a small real model."""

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
def test_a_prompt_file_gives_a_run_and_a_judge_that_cannot_answer_gives_no_score(corpus):
    Path("brief.j2").write_text("Summarize in one sentence: {{ documents }}")
    run = tacbench.run(f"chat,model={MODEL},prompt=brief.j2,max_tokens=4,temperature=0", corpus)
    assert run.usage.requests == len(run.summaries) == 6
    assert 6 <= run.usage.output_tokens <= 6 * 4 < run.usage.input_tokens

    judge = f"judge,model={MODEL},rubric=linguistic-quality,max_tokens=2,retries=0"
    with pytest.raises(tacbench.SystemFailedError, match="the reply is not one JSON object"):
        tacbench.score(["Owls hunt."], documents=["Owls hunt."], metrics=[judge])
