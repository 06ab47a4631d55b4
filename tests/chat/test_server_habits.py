"""Stand-ins for what particular servers do. Ollama's and llama.cpp's habits were seen; the rest are from their docs."""

import json
import threading

import pytest
from support.stand_in import Answer, completion, error

import tacbench
from tacbench.model import Key

CHAT, JUDGE = "chat,model=m", "judge,model=m"
VERDICT = '{"reason": "Because.", "verdict": 4}'
OLLAMA = {"system_fingerprint": "fp_ollama"}


def with_members(answer, **members):
    return answer._replace(body=answer.body | members)


def cutting_to(context, text="Owls.", **members):
    """A server for which a token is three bytes."""

    def answer(request):
        return with_members(completion(text, tokens=(min(context, len(request.prompt.encode()) // 3), 20)), **members)

    return answer


def chat_on(*documents):
    corpus = tacbench.load_corpus([{"topic": f"t{n}", "documents": [text]} for n, text in enumerate(documents)])
    return tacbench.run(CHAT, corpus)


def judged(*summaries, document="Owls hunt."):
    return tacbench.score(summaries, documents=[document] * len(summaries), metrics=[JUDGE])


@pytest.mark.parametrize("document", ["Owls hunt at night. " * 1000, "猫头鹰在夜里捕食。" * 1000], ids=["en", "zh"])
@pytest.mark.parametrize(("context", "members"), [(4096, {}), (4096, OLLAMA), (5000, OLLAMA)])
def test_a_prompt_that_is_cut_without_a_word_fails(server, document, context, members):
    server.answer = cutting_to(context, VERDICT, **members)
    for work in (lambda: chat_on(document), lambda: judged("Owls.", document=document)):
        with pytest.raises(tacbench.SystemFailedError, match=f"read only {context:,} tokens.*OLLAMA_CONTEXT_LENGTH"):
            work()


def test_ollama_is_checked_only_on_a_prompt_longer_than_any_that_has_fitted(server):
    server.answer = cutting_to(4096, **OLLAMA)
    assert not chat_on(*("Owls hunt at night. " * count for count in (200, 100, 150, 300))).notes
    assert [request.body.get("max_tokens") for request in server.requests] == [None, 1, None, None, None, 1]


def test_a_whole_prompt_with_a_round_count_passes(server):
    server.answer = lambda request: completion("Owls.", tokens=(1024 + request.prompt.count(" x"), 20))
    assert chat_on("Nightingales sing. " * 300).usage.input_tokens == 1024


def test_a_judges_retry_that_the_server_reads_less_of_gives_no_score(server):
    server.answer = lambda it: (
        completion("Four.", tokens=(700, 2)) if it.number == 1 else completion(VERDICT, tokens=(268, 9))
    )
    with pytest.raises(tacbench.SystemFailedError, match="read only 268 tokens"):
        judged("Owls.")
    first, retry = (request.body["messages"] for request in server.requests)
    assert retry[1:] == first[1:]


@pytest.mark.parametrize(("written", "is_noted"), [(66, True), (3, False)])
def test_an_ignored_budget_is_noted(server, corpus, written, is_noted):
    server.answer = lambda request: completion("Owls.", tokens=(900, written))
    assert ("over the token budget" in str(tacbench.run(f"{CHAT},max_completion_tokens=3", corpus).notes)) == is_noted


def test_the_served_model_is_recorded_and_another_is_not_served_from_the_cache(server, corpus):
    def outcome(model, verdict):
        server.answer = lambda request: with_members(completion(VERDICT.replace("4", verdict)), model=model)
        before = len(server.requests)
        run, scores = tacbench.run(f"{CHAT},cache=true", corpus), judged("Owls.")
        assert run.notes == (f"6 of 6 docsets got their reply from {model}, which the server gave for m",)
        assert f"model:m|served:{model}|" in scores.attrs["signature"]
        paid = sum("max_tokens" not in request.body for request in server.requests[before:])
        return json.loads(run.summaries[Key("t0")])["verdict"], scores["score"].item(), paid

    assert outcome("small.gguf", "1") == (1, 1, 7)
    assert outcome("large.gguf", "2") == (2, 2, 7)
    assert outcome("small.gguf", "3") == (1, 1, 0)


def test_requests_that_overflow_a_shared_context_are_tried_with_fewer_at_once(server, corpus):
    all_at_once, slot = threading.Barrier(6, timeout=60), threading.Lock()
    crowded = error(500, "Context size has been exceeded.")

    def answer(request):
        if request.number <= 6:
            all_at_once.wait()
        elif slot.acquire(blocking=False):
            threading.Event().wait(0.02)
            slot.release()
            return completion("Owls.")
        return crowded

    server.answer = answer
    assert len(tacbench.run(CHAT, corpus, jobs=6).summaries) == 6
    server.answer = lambda request: crowded
    with pytest.raises(tacbench.SystemFailedError, match="max-input-words"):
        tacbench.run(CHAT, corpus, jobs=6)


@pytest.mark.parametrize("rejection", [error(400, "Unknown field."), error(500, "response_format is not supported")])
def test_a_schema_that_is_rejected_is_dropped(server, rejection):
    server.answer = lambda request: rejection if "response_format" in request.body else completion(VERDICT)
    frame = tacbench.score(["a", "b"], documents=["Owls."] * 2, metrics=[f"{JUDGE},jobs=1"])
    assert frame["score"].tolist() == [4, 4]
    assert ["response_format" in request.body for request in server.requests] == [True, False, False]
    schema = server.requests[0].body["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["verdict"] == {"type": "integer", "enum": [1, 2, 3, 4, 5]}


@pytest.mark.parametrize(
    ("content", "summary"),
    [
        ("<thought>Hm.</thought>Owls.", "Owls."),
        ("Hm, so\n</think>\n\nOwls.", "Owls."),
        ("The parser fails on </think> tags.", None),
        ("Replies end in `</think>`. It is fixed.", None),
        ("A bug was found.\n</think> leaked into replies.", None),
    ],
)
def test_reasoning_is_removed_and_a_mention_of_its_tag_is_kept(server, content, summary):
    server.answer = lambda request: completion(content)
    assert chat_on("Owls.").summaries[Key("t0")] == (summary or content)


def test_reasoning_that_gemini_counts_only_in_the_total_is_billed(server):
    usage = {"prompt_tokens": 100, "completion_tokens": 424, "total_tokens": 1096}
    server.answer = lambda request: with_members(completion("Owls."), usage=usage)
    assert chat_on("Owls.").usage[1:3] == (100, 996)


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        (Answer({"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}), 6, "refused: .*PROHIBITED"),
        (Answer({"choices": [{"finish_reason": "length"}]}), 6, "token budget"),
        (error(400, "Your credit balance is too low to access the Anthropic API."), 1, "credit balance"),
        (error(400, "Budget has been exceeded! Current cost: 5.1, Max budget: 5.0"), 1, "Budget has been"),
        (Answer([error(400, "API key not valid. Please pass a valid API key.").body], 400), 1, "400: API key not"),
        (error(429, "Request too large for gpt-4o on tokens per min (TPM): Limit 30000"), 6, "max-input-words"),
        (Answer(error(429, "Rate limit exceeded", 429).body), 3 * 9, "429: Rate limit exceeded"),
        (Answer({"choices": [error(402, "Out of credits", 402).body]}), 1, "Out of credits"),
    ],
)
def test_a_services_failure_is_asked_again_only_if_that_could_help(server, corpus, answer, requests, cause):
    server.answer = lambda request: answer
    with pytest.raises(tacbench.SystemFailedError, match=cause):
        tacbench.run(CHAT, corpus)
    assert len(server.requests) == requests


def test_a_key_can_go_in_azures_header(server, corpus, monkeypatch):
    monkeypatch.setenv("AZURE", "0123abcd")
    run = tacbench.run(f"{CHAT},key-env=AZURE,key-header=api-key", corpus)
    headers = server.requests[0].headers
    assert (headers["api-key"], "authorization" in headers) == ("0123abcd", False)
    assert "0123abcd" not in repr([run.name, run.options])
