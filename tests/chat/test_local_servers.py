"""Against Ollama and llama.cpp themselves. These skip unless `ollama`, and for some `llama-server`, is on the PATH."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.building import module
from support.real_servers import MODEL, free_port, running

import tacbench

CONTEXT = 500  # tokens
SHORT = "temperature=0,max_tokens=3"
STORY = "The owl hunted mice near barn 7. "  # 7 words, and 9 tokens


def installed(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("servers")


@pytest.fixture(scope="module")
def ollama(home):
    """Options for Ollama, into which the model has been imported."""
    program, port = installed("ollama"), free_port()
    module("openai")
    weights = module("huggingface_hub").try_to_load_from_cache(MODEL, "model.safetensors")
    if not isinstance(weights, str):
        pytest.skip(f"needs the model {MODEL}; get it with `hf download {MODEL}`")
    shutil.copytree(Path(weights).parent, home / "model")
    (home / "Modelfile").write_text("FROM ./model\nPARAMETER num_thread 1\n")
    own = {"HOME": str(home), "OLLAMA_MODELS": str(home / "store"), "OLLAMA_HOST": f"127.0.0.1:{port}"}
    with running([program, "serve"], port, home, OLLAMA_NO_CLOUD="1", OLLAMA_CONTEXT_LENGTH=str(CONTEXT), **own) as url:
        subprocess.run([program, "create", "smol"], cwd=home, env=os.environ | own, check=True, capture_output=True)
        yield f"model=smol,url={url}"


@pytest.fixture(scope="module")
def llama_cpp(home, request):
    """Options for llama.cpp, which serves the file that Ollama converted the model to."""
    program, port = installed("llama-server"), free_port()
    request.getfixturevalue("ollama")
    converted = max((home / "store" / "blobs").iterdir(), key=lambda blob: (is_gguf(blob), blob.stat().st_size))
    command = [program, "-m", converted, "--alias", "smol", "--host", "127.0.0.1", "--port", port, "-t", 1]
    with running([*command, "-c", CONTEXT], port, home) as url:
        yield f"model=any,url={url}"


def is_gguf(path):
    with path.open("rb") as file:
        return file.read(4) == b"GGUF"


def run(options, *documents, **settings):
    corpus = tacbench.load_corpus([{"topic": f"t{n}", "documents": [text]} for n, text in enumerate(documents)])
    return tacbench.run(f"chat,{options}", corpus, **settings)


@pytest.mark.parametrize("document", [STORY * 60, "猫头鹰在夜里捕食。" * 40], ids=["English", "Chinese"])
def test_a_prompt_that_ollama_cuts_fails(ollama, document):
    with pytest.raises(tacbench.SystemFailedError, match=r"read only 500 tokens.*OLLAMA_CONTEXT_LENGTH"):
        run(f"{ollama},{SHORT}", document)


def test_a_prompt_that_fits_in_ollama_passes(ollama):
    assert 400 < run(f"{ollama},{SHORT}", STORY * 44).usage.input_tokens < CONTEXT


def test_a_budget_that_ollama_ignores_is_noted(ollama):
    notes = run(f'{ollama},temperature=0,max_completion_tokens=2,stop=["."]', STORY).notes
    assert any("over the token budget" in note for note in notes)


def test_a_judge_gives_no_score_for_texts_that_ollama_cuts(ollama):
    with pytest.raises(tacbench.SystemFailedError, match="read only"):
        tacbench.score(["Owls hunt."], documents=[STORY * 60], metrics=[f"judge,{ollama},{SHORT}"])


@pytest.mark.parametrize("server", ["ollama", "llama_cpp"])
def test_a_small_judge_keeps_to_the_schema(request, server):
    judge = f"judge,{request.getfixturevalue(server)},temperature=0,rubric=linguistic-quality,retries=0"
    assert tacbench.score(["Owls hunt."], documents=[STORY], metrics=[judge])["score"].item() in range(1, 6)


def test_requests_that_fit_llama_cpp_only_one_at_a_time_all_finish_and_name_its_model(llama_cpp):
    done = run(f"{llama_cpp},{SHORT}", *(f"Story {n}. {STORY * 22}" for n in range(4)), jobs=4)
    assert len(done.summaries) == 4
    assert "4 of 4 docsets got their reply from smol, which the server gave for any" in done.notes


def test_a_prompt_that_is_too_long_for_llama_cpp_fails(llama_cpp):
    with pytest.raises(tacbench.SystemFailedError, match=r"exceeds the available context size.*max-input-words"):
        run(f"{llama_cpp},{SHORT}", STORY * 60)
