import json
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from pathlib import Path

import pytest
from support.processes import TACBENCH, everything_written, lines, wait_until
from support.stand_in import Answer, completion, error, serving

import tacbench
from tacbench.chat.refusals import refusal
from tacbench.chat.server import find_server
from tacbench.model import Key

CHAT = "chat,model=m"
KEY = "sk-test-0123456789"


def on_story_1(answer):
    return lambda request: answer if "Story 1" in request.prompt else completion("Owls hunt.")


def failure(corpus, spec=CHAT, **options):
    with pytest.raises(tacbench.SystemFailedError) as raised:
        tacbench.run(spec, corpus, output="run.jsonl", **options)
    return str(raised.value)


def test_only_what_was_set_is_sent_as_typed(server, corpus):
    tacbench.run(CHAT, corpus)
    tacbench.run('chat,model=3.5,max-completion-tokens=9,top_k=4,stop=["a,b"],user="1, 2",name=short', corpus)
    plain, tuned = server.requests[0], server.requests[-1]
    assert (plain.path, plain.body.keys()) == ("/v1/chat/completions", {"model", "messages"})
    assert "Hidden" not in plain.prompt
    del tuned.body["messages"]
    assert tuned.body == {"model": "3.5", "max_completion_tokens": 9, "top_k": 4, "stop": ["a,b"], "user": "1, 2"}


def test_the_header_has_the_settings_and_usage_and_the_lines_only_summaries(server, corpus):
    Path("p.j2").write_text("Sum up: {{ documents }}")
    server.answer = lambda request: completion("one two three four five six seven eight nine", tokens=(100, 20))
    tacbench.run(f"{CHAT},prompt=p.j2,seed=1,input-price=2,output-price=10,name=short", corpus, output="run.jsonl")
    header, first, *_ = map(json.loads, lines("run.jsonl"))
    assert header["name"] == "short"
    assert {"model": "m", "seed": 1, "prompt_text": "Sum up: {{ documents }}"}.items() <= header["options"].items()
    assert first == {"topic": "t0", "docset": "A", "summary": "one two three four five six seven eight nine"}
    usage = tacbench.load_run("run.jsonl").usage
    assert usage._replace(seconds=0) == (6, 600, 120, 0, pytest.approx(600 * 2e-6 + 120 * 10e-6))
    assert usage.seconds > 0


def test_tokens_that_one_reply_lacks_are_unknown(server, corpus):
    server.answer = on_story_1(completion("Owls.", tokens=None))
    usage = tacbench.run(f"{CHAT},input-price=1,output-price=1", corpus).usage
    assert (usage.requests, usage.input_tokens, usage.cost) == (6, None, None)


def test_jobs_overlap_requests(server, corpus):
    all_at_once = threading.Barrier(6, timeout=60)
    server.answer = lambda request: completion(str(all_at_once.wait()))
    assert len(set(tacbench.run(CHAT, corpus, jobs=6).summaries.values())) == 6


def test_a_rate_limit_is_waited_out(server, corpus):
    times = []
    server.answer = lambda it: (
        times.append(time.monotonic()) or (error(429, retry_after=0.3) if it.number == 1 else completion("A"))
    )
    assert len(tacbench.run(CHAT, corpus).summaries) == 6
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [({"retry-after-ms": "1500", "retry-after": "2"}, 1.5), ({"retry-after": "nan"}, 0), ({"retry-after": "-4"}, 0)],
)
def test_retry_after_is_read(headers, seconds):
    assert refusal(429, headers, "").failure.wait == seconds
    assert 50 < refusal(503, {"retry-after": formatdate(time.time() + 60, usegmt=True)}, "").failure.wait <= 60


@pytest.mark.parametrize(
    ("answer", "retries", "requests", "cause"),
    [
        (error(429), None, 3 * 9, "3 more were not tried"),
        (error(429), 0, 6, "answered 429"),
        (error(429, retry_after=3600), 5, 1, "a wait of 3,600 s"),
        (error(429, "Quota spent.", "insufficient_quota"), 5, 1, "Quota spent."),
        (error(401, f"Incorrect key {KEY}"), 5, 1, "Incorrect key ***"),
        (error(404, "No model m."), 5, 1, "No model m."),
        (error(400, "Unsupported parameter: max_tokens"), 5, 6, "400: Unsupported parameter: max_tokens"),
        (error(400, "This model's maximum context length is 9"), 5, 6, "max-input-words"),
        (error(503), None, 3 * 4, "answered 503"),
        (Answer("<html>Sign in</html>"), 0, 6, "no chat completion: <html>Sign in"),
        (Answer({"choices": []}), 0, 6, "no chat completion"),
    ],
)
def test_a_server_that_turns_all_away_is_asked_only_while_that_could_help(
    server, corpus, answer, retries, requests, cause
):
    server.answer = lambda request: answer
    assert cause in failure(corpus, retries=retries)
    assert len(server.requests) == requests


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (completion(None, reasoning_content="Let me think."), "only reasoning"),
        (completion("", reasoning="Let me think."), "only reasoning"),
        (completion("<think>Let me think."), "only reasoning"),
        (completion(None, "tool_calls"), "content is null"),
        (completion(None, refusal="I cannot."), "refused: I cannot."),
        (completion("Owls", "content_filter"), "refused"),
        (completion("", "length"), "token budget (max_tokens"),
        (completion("<think>Let me", "length"), "token budget (max_tokens"),
        (error(429, "Slow down."), "Slow down."),
    ],
)
def test_a_topic_with_no_answer_fails_and_resuming_finishes(server, corpus, answer, cause):
    server.answer = on_story_1(answer)
    message = failure(corpus)
    assert "failed on t1-A\n" in message
    assert cause in message
    server.answer, server.requests = lambda request: completion("Frogs sing."), []
    run = tacbench.run(CHAT, corpus, output="run.jsonl", resume=True)
    assert (len(server.requests), run.summaries[Key("t1")], run.usage[:3]) == (1, "Frogs sing.", (6, 5400, 120))


@pytest.mark.parametrize(
    ("answer", "summary", "note"),
    [
        (completion("Owls h", "length"), "Owls h", "token budget cut off"),
        (completion("<think>Hm.</think>\nOwls."), "Owls.", "reasoning"),
        (completion("Hm.</think>Owls."), "Owls.", "reasoning"),
        (completion(""), "", "empty"),
        (completion([{"type": "thinking"}, {"type": "text", "text": "Owls."}], tokens=(5, 1)), "Owls.", "fewer tokens"),
    ],
)
def test_a_doubtful_reply_is_counted_in_a_note(server, corpus, answer, summary, note):
    server.answer = on_story_1(answer)
    run = tacbench.run(CHAT, corpus)
    (only,) = run.notes
    assert (run.summaries[Key("t1")], only.startswith("1 of 6 docsets"), note in only) == (summary, True, True)


def test_a_long_input_is_an_error_or_is_cut_and_counted(server, here):
    Path("long.jsonl").write_text(json.dumps({"topic": "t", "documents": ["Owls hunt. " * 2000]}))
    server.answer = lambda request: completion("Owls.", tokens=(min(2048, len(request.prompt.split())), 1))
    corpus = tacbench.load_corpus("long.jsonl")
    assert "read only 2,048 tokens" in failure(corpus)
    notes = tacbench.run(f"{CHAT},max-input-words=100", corpus).notes
    assert notes == ("1 of 1 docsets had documents cut to 100 words in all",)
    assert server.requests[-1].prompt.count("Owls") == 50


def test_a_request_that_hangs_is_timed_out_and_retried(server, corpus):
    released = threading.Event()
    server.answer = lambda request: completion(str(request.number == 1 and released.wait(60)))
    assert set(tacbench.run(CHAT, corpus, timeout=2, retries=1).summaries.values()) == {"False"}
    released.set()


def test_a_server_that_is_down_is_named(server, corpus):
    with serving() as gone:
        pass
    assert f"no answer from {gone.url}" in failure(corpus, f"{CHAT},url={gone.url}")


def test_replies_are_reused_only_when_asked_and_only_for_the_same_request(server, corpus, monkeypatch):
    def requests_for(spec):
        before = len(server.requests)
        tacbench.run(spec, corpus)
        return len(server.requests) - before

    cached = f"{CHAT},cache=true"
    server.answer = on_story_1(error(400))
    failure(corpus, cached)
    server.answer = lambda request: completion("Owls.")
    assert [requests_for(spec) for spec in (cached, cached, CHAT, CHAT)] == [1, 0, 6, 6]
    monkeypatch.setenv("OPENAI_API_KEY", "sk-another-0123456789")
    assert requests_for(cached) == 0
    Path("p.j2").write_text("{{ documents }}")
    others = [
        "chat,model=other,cache=true",
        *(f"{cached},{it}" for it in ("seed=1", "prompt=p.j2", f"url={server.url}x")),
    ]
    assert list(map(requests_for, others)) == [6] * 4


def test_the_key_goes_only_to_its_own_server(server, corpus, monkeypatch):
    for name, value in {"OPENAI_ORG_ID": "org", "OPENAI_CUSTOM_HEADERS": "X-Auth: ours", "OTHER": "theirs"}.items():
        monkeypatch.setenv(name, value)
    with serving() as other:
        for options in (
            f"url={server.url}/chat/completions",
            f"url={other.url}",
            f"url={other.url}/?v=2,key-env=OTHER",
        ):
            tacbench.run(f"{CHAT},{options}", corpus)
        assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
        assert {"authorization", "openai-organization", "x-auth"}.isdisjoint(other.requests[0].headers)
        assert other.requests[-1].headers["authorization"] == "Bearer theirs"
        assert other.requests[-1].path == "/v1/chat/completions?v=2"
        server.answer = lambda request: error(307, location=f"{other.url}/chat/completions")
        assert "answered 307" in failure(corpus)
        assert len(other.requests) == 12


def test_with_no_key_the_hosted_server_is_refused(server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name)
    with pytest.raises(tacbench.InputError, match="there is no key"):
        find_server("", "")


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("chat", "needs a model"),
        (f"{CHAT},api_key={KEY}", "takes no api_key"),
        (f"{CHAT},key-env={KEY}", "the one given is not set"),
        (f"{CHAT},stream=true", "takes no stream"),
        (f"{CHAT},url=127.0.0.1:8000", "looks like http"),
        (f"{CHAT},prompt=absent.j2", "absent.j2: No such file"),
        (f"{CHAT},input-price=1", "both input-price and output-price"),
    ],
)
def test_a_slip_is_refused_before_any_request(server, corpus, spec, cause):
    with pytest.raises(tacbench.InputError, match=cause) as raised:
        tacbench.run(spec, corpus)
    assert (server.requests, KEY in str(raised.value)) == ([], False)


def test_a_missing_extra_is_named(corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(tacbench.InputError, match=r"pip install '.\[chat\]'"):
        tacbench.run(CHAT, corpus)


def test_nothing_is_asked_unless_chat_is_named(server, corpus, cli):
    cli("check", "c.jsonl", "-s", "lead", "--baseline", "a.json", "--accept")
    assert server.requests == []


def test_a_killed_run_does_not_pay_twice_and_the_key_is_nowhere(server, corpus, cli):
    released = threading.Event()
    server.answer = lambda it: completion(f"Echo {it.headers['authorization']} {it.number < 5 or released.wait(60)}")
    leaderboard = ["leaderboard", "c.jsonl", "-s", CHAT, "-j2", "--html", "page.html", "--save-runs", "runs"]
    process = subprocess.Popen([*TACBENCH, *leaderboard])
    wait_until(lambda: len(server.requests) == 6)
    process.kill()
    process.wait()
    released.set()
    saved = everything_written()
    done = cli(*leaderboard, "--resume")
    assert len(server.requests) == 6 + 2
    assert KEY not in repr([saved, done, everything_written()])
    assert tacbench.load_run("runs").usage.requests == 6


def test_a_docset_keeps_its_place_while_the_server_serves_others(server, corpus):
    turned_away, turn = [], threading.Semaphore(0)

    def answer(request):
        if "Story 0" not in request.prompt:
            turn.acquire(timeout=60)
        elif len(turned_away) < 20:
            turned_away.append(request)
            if len(turned_away) % 4 == 0:
                turn.release()
                wait_until(lambda: len(lines("run.jsonl.partial")) == 1 + len(turned_away) // 4)
            return error(429)
        return completion("Owls.")

    server.answer = answer
    assert len(tacbench.run(CHAT, corpus, jobs=2, output="run.jsonl").summaries) == 6
