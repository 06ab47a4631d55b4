"""Other tools' logs, in the shapes that their own sources give them, and summaries that are JSON."""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from support.building import module
from support.reading import advised, paired, write

import tacbench
from tacbench.cli.reading_options import Reading
from tacbench.corpus.pairs import pair_texts

pytestmark = pytest.mark.usefixtures("here")
ARTICLES = ["Owls hunt mice at night. They rest by day.", "Frogs sing in ponds. They eat flies."]
SUMMARIES = ["Owls hunt mice.\nThey rest by day.", 'Frogs "sing".']
ITEMS = list(enumerate(zip(ARTICLES, SUMMARIES, strict=True)))
THOUGHT = "Let me think about this."


def promptfoo(providers=("openai:gpt",)):
    results = [
        {
            "id": f"{provider}-{number}",
            "promptIdx": place,
            "testIdx": number,
            "provider": {"id": provider, "label": ""},
            "prompt": {"raw": f"Summarize: {article}", "label": "Summarize: {{article}}"},
            "vars": {"article": article},
            "response": {"output": summary, "tokenUsage": {"total": 30}, "cached": False},
            "success": True,
            "score": 1,
            "latencyMs": 700 + place,
        }
        for number, (article, summary) in ITEMS
        for place, provider in enumerate(providers)
    ]
    prompts = [{"raw": "Summarize: {{article}}", "id": "p", "provider": provider} for provider in providers]
    tests = [{"vars": {"article": article}} for article in ARTICLES]
    log = {"evalId": "e", "results": {"version": 3, "prompts": prompts, "results": results}, "config": {"tests": tests}}
    return write("log.json", json.dumps(log, indent=2))


def inspect_log():
    def sample(number, article, summary):
        content = [{"type": "reasoning", "reasoning": THOUGHT, "summary": None}, {"type": "text", "text": summary}]
        message = {"role": "assistant", "content": content}
        output = {"model": "m", "choices": [{"message": message, "stop_reason": "stop"}], "completion": summary}
        return {"id": number, "epoch": 1, "input": article, "target": "", "messages": [message], "output": output}

    reductions = [{"scorer": "f1", "samples": [{"value": 1, "sample_id": 0}]}]
    samples = [sample(number, *texts) for number, texts in ITEMS]
    log = {"version": 2, "status": "success", "eval": {"model": "m"}, "samples": samples, "reductions": reductions}
    return write("log.json", json.dumps(log, indent=2))


def lm_eval():
    rows = [
        {"doc_id": n, "doc": {"document": article}, "target": "Gold.", "resps": [[text]], "filtered_resps": [text]}
        for n, (article, text) in ITEMS
    ]
    return write("samples.jsonl", rows)


def langsmith_frame():
    rows = [{"inputs.article": a, "outputs.output": text, "example_id": n, "id": f"r{n}"} for n, (a, text) in ITEMS]
    return write("log.csv", pd.DataFrame(rows).to_csv())


def langsmith_cells():
    rows = [{"inputs": json.dumps({"article": a}), "outputs": json.dumps({"output": text})} for _, (a, text) in ITEMS]
    return write("log.csv", pd.DataFrame(rows).to_csv(index=False))


def langfuse_rows():
    return [{"id": f"o{n}", "input": json.dumps({"article": a}), "output": json.dumps(text)} for n, (a, text) in ITEMS]


def batch_of_responses():
    def row(number, article, summary):
        thought = {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": THOUGHT}]}
        message = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": summary}]}
        body = {"output": [thought, message], "text": {"format": {"type": "text"}}, "metadata": {"article": article}}
        return {"id": f"req{number}", "custom_id": number, "response": {"status_code": 200, "body": body}}

    return write("log.jsonl", [row(number, *texts) for number, texts in ITEMS])


@pytest.mark.parametrize(
    ("log", "column"),
    [
        (promptfoo, ["summary=response.output", "documents=vars.article"]),
        (promptfoo, ["summary=results.results[].response.output", "documents=results.results[].vars.article"]),
        (promptfoo, ["documents=vars.article"]),
        (inspect_log, ["documents=input"]),
        (inspect_log, ["summary=samples.output.completion", "documents=samples[].input"]),
        (inspect_log, ["summary=output.choices[0].message", "documents=input"]),
        (lm_eval, ["summary=filtered_resps", "documents=doc.document"]),
        (lm_eval, ["summary=resps.0.0", "documents=doc.document"]),
        (langsmith_frame, ["summary=outputs.output", "documents=inputs.article"]),
        (langsmith_cells, ["summary=outputs.output", "documents=inputs.article"]),
        (langsmith_cells, ["documents=inputs"]),
        (lambda: write("log.csv", pd.DataFrame(langfuse_rows()).to_csv(index=False)), ["documents=input.article"]),
        (lambda: write("log.json", {"data": langfuse_rows(), "meta": {}}), ["documents=input.article"]),
        (batch_of_responses, ["documents=response.body.metadata.article"]),
    ],
)
def test_a_log_is_a_corpus_and_its_run(log, column):
    corpus, (run,), _ = Reading(column=column).study(log(), [], [])
    assert [docset.documents[0].text for docset in corpus.docsets()] == ARTICLES
    assert list(run.summaries.values()) == SUMMARIES


def test_a_message_names_the_paths_to_choose_from():
    with pytest.raises(tacbench.InputError, match=r"no such column .* which hold .*'vars.article'"):
        Reading(column=["documents=vars.text"]).study(promptfoo(), [], [])


def test_the_advice_for_a_log_of_several_providers_works():
    path, column = promptfoo(["a", "b"]), ["summary=response.output", "documents=vars.article"]
    for cause in ("'provider' names several systems", "no two runs share a topic"):
        with pytest.raises(tacbench.InputError, match=cause) as refused:
            Reading(column=column).study(path, [], [])
        column.append(advised(refused.value)[0])
    assert column[2:] == ["run=provider", "topic=testIdx"]
    runs = Reading(column=column).study(path, [], []).runs
    assert {run.name: list(run.summaries.values()) for run in runs} == {"a": SUMMARIES, "b": SUMMARIES}


def test_inspects_own_format_is_refused_for_what_it_is():
    with zipfile.ZipFile("log.eval", "w") as archive:
        archive.writestr("header.json", "{}")
    with pytest.raises(tacbench.InputError, match="inspect log convert"):
        tacbench.load_corpus("log.eval")


def test_a_saved_dataset_is_one_table():
    arrow = module("pyarrow")
    write("data/dataset_dict.json", {"splits": ["test"]})
    write("data/test/state.json", {}), write("data/test/dataset_info.json", {})
    for number, (_, summary) in ITEMS:
        table = arrow.table({"prediction": [summary], "reference": ["Gold."]})
        with module("pyarrow.ipc").new_stream(f"data/test/data-0000{number}-of-00002.arrow", table.schema) as writer:
            writer.write_table(table)
    assert paired(Path("data/test")) == [(summary, "Gold.") for summary in SUMMARIES]
    assert len(tacbench.load_corpus("data/test")) == len(tacbench.load_run("data/test").summaries) == 2
    with pytest.raises(tacbench.InputError, match="several splits; give one of data/test"):
        tacbench.load_corpus("data")


def summaries_in(cells, form, **options):
    frame = pd.DataFrame({"output": [json.dumps(cell) for cell in cells] if form != "objects" else cells})
    source = write("s.csv", frame.to_csv(index=False)) if form == "csv" else write("s.jsonl", frame.to_dict("records"))
    return list(tacbench.load_run(source, **options).summaries.values())


@pytest.mark.parametrize("form", ["objects", "strings", "csv"])
@pytest.mark.parametrize(
    "cells",
    [
        [{"overview": "Owls hunt.", "action_items": ["Call Tom."]}, {"overview": "Café.", "action_items": []}],
        [{"summary": "Owls hunt."}] * 2,
        [{"title": "On owls", "content": "Owls hunt."}, {"title": "Frogs", "content": "Frogs sing."}],
        [[{"owner": "Tom", "task": "Ring the supplier."}]] * 2,
        [{"overview": "Owls hunt."}, {"overview": "Bats fly."}, {"output": "A slip of the model."}],
    ],
)
def test_a_models_object_is_a_summary_in_json(cells, form):
    assert list(map(json.loads, summaries_in(cells, form))) == cells


@pytest.mark.parametrize("form", ["objects", "strings", "csv"])
def test_a_tracers_wrapper_is_taken_off(form):
    assert summaries_in([{"output": text} for text in SUMMARIES], form) == SUMMARIES
    (inner,) = summaries_in([{"output": {"overview": "Owls hunt."}}], form)
    assert json.loads(inner) == {"overview": "Owls hunt."}
    with pytest.raises(tacbench.InputError, match="has no value for its summary"):
        summaries_in([{"output": "Owls hunt."}, {"output": "Bats fly."}, {"error": "Timed out."}], form)


def test_a_series_of_objects_is_summaries_in_json():
    assert pair_texts(pd.Series([{"overview": "Owls hunt."}]), ["x"]).summaries == ['{"overview": "Owls hunt."}']


def test_an_object_with_a_text_and_other_prose_is_refused_with_both_readings():
    cell = {"text": "Owls hunt.", "action_items": ["Call Tom."]}
    with pytest.raises(tacbench.InputError, match="several texts") as refused:
        summaries_in([cell], "objects")
    part, whole = ({"summary": option.removeprefix("summary=")} for option in advised(refused.value))
    assert summaries_in([cell], "objects", columns=part) == ["Owls hunt."]
    assert summaries_in([cell], "objects", columns=whole) == [json.dumps(cell)]
