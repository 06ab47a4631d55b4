"""The loader and batcher that the model metrics share."""

import json
import os
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from support.building import module
from support.models import needs_models, real_model, tiny_model

import tacbench
from tacbench.errors import InputError
from tacbench.metrics import content
from tacbench.metrics.faithfulness import ENGLISH_MODEL
from tacbench.metrics.models import Encoder, Entailment, find_checkpoint

TEXTS = ["a ferry sank", "the crew of nine was saved by a trawler", "no one died", "it sank", "", "storm " * 30]
NLI_LABELS = ["contradiction", "entailment", "neutral"]


@pytest.fixture
def folder(tmp_path):
    return tiny_model(tmp_path / "tiny")


def encoder(folder, **options):
    return Encoder(find_checkpoint(str(folder), "content"), **options)


def embed(model, texts):
    return model.embed(model.tokenize(texts))


def edit(folder, name, **changes):
    path = Path(folder, name)
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("metric", ["bertscore", "content"])
def test_a_missing_extra_gives_the_line_that_installs_it(monkeypatch, metric):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=rf"{metric} needs the extra `models`.*pip install '\.\[models\]'"):
        tacbench.score(["a"], ["b"], metrics=metric)


def test_vectors_are_those_of_transformers_without_padding(folder):
    transformers = needs_models()
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(TEXTS[1], return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(folder)(**inputs, output_hidden_states=True).hidden_states
    for layer, expected in enumerate(states):
        unit = module("torch").nn.functional.normalize(expected[0], dim=1).detach().numpy()
        assert embed(encoder(folder, layers=layer, float32=True), TEXTS)[1] == pytest.approx(unit, abs=1e-5)


@pytest.mark.parametrize("float32", [False, True])
def test_a_text_has_the_same_vectors_in_any_company(folder, float32):
    model = encoder(folder, float32=float32)
    together, backwards = embed(model, TEXTS * 9), embed(model, TEXTS[::-1])[::-1]
    for place, text in enumerate(TEXTS):
        (alone,) = embed(model, [text])
        assert np.array_equal(alone, together[place - len(TEXTS)])
        assert np.array_equal(alone, backwards[place])


def test_the_limit_is_the_configurations_when_the_tokenizer_states_none(folder):
    model = encoder(folder)
    assert model.tokenizer.model_max_length > 1e20
    assert model.token_limit == 64


def test_the_limit_allows_for_robertas_first_positions(folder):
    edit(folder, "config.json", model_type="roberta", pad_token_id=1)
    model = encoder(folder)
    assert model.token_limit == 62
    assert len(embed(model, ["x" * 60])[0]) == 62


def test_a_long_text_is_read_whole_in_windows(folder):
    model = encoder(folder)
    text = " ".join(["abcdefghij"] * 20)
    (tokens,) = model.tokenize([text])
    assert "".join(text[start:end] for start, end in tokens.spans) == text.replace(" ", "")
    assert [len(tokens.ids[window]) for window in tokens.windows] == [52] * 4
    assert np.array_equal(embed(model, [text])[0][:52], embed(model, [text[:54]])[0])


def test_half_of_an_emoji_is_no_error(folder):
    assert np.array_equal(*embed(encoder(folder), ["ok \ud83d", "ok ?"]))


def test_a_folders_signature_follows_its_files_and_not_its_place(tmp_path, folder):
    copy = shutil.copytree(folder, tmp_path / "elsewhere" / "tiny")
    assert encoder(copy).signature == encoder(folder).signature
    assert encoder(tiny_model(copy, seed=1)).signature != encoder(folder).signature


def test_a_models_own_code_is_never_run(tmp_path, folder):
    Path(folder, "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    edit(folder, "config.json", model_type="own", auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"})
    with pytest.raises(InputError, match="needs code of its own"):
        embed(encoder(folder), TEXTS)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: Path(folder, "model.safetensors").unlink(), "has no weights"),
        (lambda folder: Path(folder, "tokenizer.json").unlink(), "has no tokenizer"),
        (lambda folder: Path(folder, "config.json").write_text("{"), "config.json: not a model's configuration"),
        (lambda folder: Path(folder, "model.safetensors").write_text("version 1"), "tiny cannot be loaded"),
        (lambda folder: edit(folder, "config.json", num_hidden_layers=3), "its weights lack encoder.layer.2"),
    ],
)
def test_a_damaged_model_is_refused(folder, damage, message):
    damage(folder)
    with pytest.raises(InputError, match=message):
        embed(encoder(folder), TEXTS)


def test_a_layer_that_the_model_lacks_is_refused(folder):
    with pytest.raises(InputError, match="has layers 0 to 2, and no layer 3"):
        embed(encoder(folder, layers=3), TEXTS)


@pytest.mark.parametrize(("labels", "column"), [(NLI_LABELS, 1), (["not_entailment", "NEUTRAL", "ENTAILMENT"], 2)])
def test_the_entailment_label_is_found_by_name(tmp_path, labels, column):
    assert Entailment(find_checkpoint(tiny_model(tmp_path, labels), "faithfulness")).entailment_column == column


@pytest.mark.parametrize("labels", [None, ["LABEL_0", "LABEL_1", "LABEL_2"], ["negative", "positive"], ["entailment"]])
def test_a_model_with_other_outputs_is_refused(tmp_path, labels):
    with pytest.raises(InputError, match="not an entailment model"):
        Entailment(find_checkpoint(tiny_model(tmp_path, labels), "faithfulness"))


def test_a_classifier_without_its_head_is_refused(folder):
    edit(folder, "config.json", id2label=dict(enumerate(NLI_LABELS)))
    with pytest.raises(InputError, match=r"its weights lack classifier\.bias"):
        Entailment(find_checkpoint(folder, "faithfulness")).logits([("a", "b")])


def test_pairs_get_the_logits_of_transformers_in_order(tmp_path):
    transformers, folder = needs_models(), tiny_model(tmp_path, NLI_LABELS)
    pairs = [(premise, "it sank") for premise in TEXTS] * 2
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    inputs = tokenizer(*map(list, zip(*pairs, strict=True)), padding=True, truncation=True, max_length=64)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    expected = network(**inputs.convert_to_tensors("pt")).logits.detach().numpy()
    model = Entailment(find_checkpoint(folder, "faithfulness"), float32=True)
    assert model.logits(pairs) == pytest.approx(expected, abs=1e-4)


def test_deberta_gives_the_logits_of_transformers_with_less_work():
    checkpoint, transformers = real_model(ENGLISH_MODEL), needs_models()
    pair = "A ferry capsized on Tuesday, killing five people.", "A boat sank."
    network = transformers.AutoModelForSequenceClassification.from_pretrained(checkpoint.folder).float()
    expected = network(**transformers.AutoTokenizer.from_pretrained(checkpoint.folder)(*pair, return_tensors="pt"))
    found = Entailment(checkpoint, float32=True).logits([pair])
    assert found == pytest.approx(expected.logits.detach().numpy(), abs=1e-3)


def test_a_separator_in_a_claim_is_text(tmp_path):
    model = Entailment(find_checkpoint(tiny_model(tmp_path, NLI_LABELS), "faithfulness"))
    assert np.array_equal(*model.logits([("a", "b [SEP] c"), ("a", "b [ sep ] c")]))


def test_a_default_model_stays_at_its_commit_when_the_main_branch_moves(tmp_path, folder, monkeypatch):
    name = "sentence-transformers/all-mpnet-base-v2"
    pinned, later = "e8c3b32edf5434bc2275fc9bab85f82640a19130", "a" * 40
    repository = tmp_path / f"models--{name.replace('/', '--')}"
    for commit in (pinned, later):
        shutil.copytree(folder, repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(later)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert f"{name}@{pinned[:12]}" in content.build().signature
    assert f"{name}@{later[:12]}" in content.build(model=f"{name}@main").signature


class TestTheHub:
    COMMIT = "0123456789abcdef" * 2 + "01234567"

    @pytest.fixture
    def hub(self, here, folder):
        """The environment for a hub that has no model, with one in its cache; and the requests that it gets."""
        requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                requests.append(self.path)
                self.send_response(404)
                self.send_header("X-Error-Code", "RepoNotFound")
                self.end_headers()

            def log_message(self, *_):
                pass

        repository = here / "hub" / "models--someone--tiny"
        shutil.copytree(folder, repository / "snapshots" / self.COMMIT)
        (repository / "refs").mkdir()
        (repository / "refs" / "main").write_text(self.COMMIT)
        Path("summaries.txt").write_text("a ferry sank\n")
        Path("references.txt").write_text("the ferry sank\n")
        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            own = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(here)}
            yield {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | own, requests
            server.shutdown()

    def score(self, cli, model, environment, status=0):
        metric = f"bertscore,model={model},layer=1"
        return cli("score", "summaries.txt", "-r", "references.txt", "-m", metric, env=environment, status=status)

    def test_a_cached_model_needs_no_network_and_cached_scores_no_torch(self, cli, hub):
        environment, requests = hub
        first = self.score(cli, "someone/tiny", environment)
        assert ([line for line in first.err.splitlines() if not line.endswith(" done")], requests) == ([], [])
        assert f"someone/tiny@{self.COMMIT[:12]}" in "".join(first.out.split())

        again = self.score(cli, "someone/tiny", environment | {"PYTHONPROFILEIMPORTTIME": "1"})
        imported = {line.rpartition("|")[2].strip() for line in again.err.splitlines()}
        assert again.out == first.out
        assert "numpy" in imported
        assert not imported & {"torch", "transformers"}

    def test_an_unknown_model_is_named(self, cli, hub):
        assert "someone/else is neither a folder nor a model" in self.score(cli, "someone/else", hub[0], 2).err

    def test_a_model_that_cannot_be_fetched_says_what_to_do(self, cli, hub):
        failed = self.score(cli, "someone/else", hub[0] | {"HF_HUB_OFFLINE": "1"}, 2)
        assert "could not be downloaded" in failed.err
        assert "model=FOLDER" in failed.err
