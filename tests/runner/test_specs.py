import json
from urllib.parse import quote_plus

import pytest

from tacbench.errors import InputError
from tacbench.masking import hidden, keep_secret, masked, masked_values
from tacbench.user_code.specs import convert_options, split_list, split_options


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ('"a, b=c"', "a, b=c"),
        ("'a, \"b\"'", 'a, "b"'),
        (r'"say \"a\",\n"', 'say "a",\n'),
        (r'"C:\my,dir"', r"C:\my,dir"),
        ('["a,b", "c"]', ["a,b", "c"]),
        ('{"a": [1, 2], "b": null}', {"a": [1, 2], "b": None}),
        ('"12"', "12"),
        ("12", 12),
        ("it's", "it's"),
        ("[draft", "[draft"),
        ("", ""),
    ],
)
def test_a_value_may_hold_anything_in_a_system_or_a_list_of_metrics(typed, value):
    spec = f"f,first={typed},last-one=2"
    assert split_list(f"rouge-1, {spec},dir/lr=1/m.py:g") == ["rouge-1", spec, "dir/lr=1/m.py:g"]
    target, options = split_options(spec)
    assert (target, convert_options(lambda **_: 0, 0, options, spec)) == ("f", {"first": value, "last_one": 2})


@pytest.mark.parametrize(("spec", "cause"), [("f,a=1,2", 'name="a, b"'), ("f,a=1,a=2", "given twice")])
def test_an_ambiguous_spec_is_refused(spec, cause):
    with pytest.raises(InputError, match=cause):
        split_options(spec)


@pytest.mark.parametrize(
    "template",
    [
        "m.py:f,api_key=@,n=1",
        "m.py:f,apiKey=@",
        "m.py:f,openai-key=@",
        'm.py:f,password="@",n=1',
        "m.py:f,hf_token=@",
        "m.py:f,client_secret = @",
        'm.py:f,headers={"Authorization": "Bearer @", "a": 1}',
        'm.py:f,config={"x-api-key":"@"}',
        "m.py:f,url=https://example.invalid/v1?version=2&key=@",
        "chat,model=m,url=https://example.invalid/v1?code=@&api-version=2024-10-21",
        "cmd:curl 'https://example.invalid/?a=1&anything=@'",
        "m.py:f,vendor_token=@",
        "cmd:tool --api-key @ --fast",
        "cmd:tool -v --token=@",
        "cmd:tool --password '@' in.txt",
        "cmd:env OPENAI_API_KEY=@ tool",
        "cmd:curl -H 'Authorization: Bearer @' x",
        "cmd:curl -H 'x-api-key:@' x",
        "cmd:curl -u me:@ x",
        "cmd:sh -c 'TOKEN=@ tool'",
    ],
)
def test_a_secret_is_masked_however_it_is_typed(template):
    assert masked(template.replace("@", "Zq81hunter")) == template.replace("@", "***")


def test_a_secret_is_known_by_its_shape_or_from_the_environment(monkeypatch):
    monkeypatch.setenv("VENDOR_API_KEY", "0123456789abcdef")
    assert (
        masked("cmd:tool -k 0123456789abcdef sk-proj-0aB1cD2eF3gH4iJ5kL6 http://me:p@ss@host/")
        == "cmd:tool -k *** *** http://me:***@host/"
    )
    assert hidden("bad key 0123456789abcdef, or hunter2", ["hunter2"]) == "bad key ***, or ***"
    assert masked_values({"token": 123456, "more": [{"api_key": "x"}], "n": 1}) == {
        "token": "***",
        "more": [{"api_key": "***"}],
        "n": 1,
    }


@pytest.mark.parametrize("spell", [str, quote_plus, lambda key: json.dumps(json.dumps(key).replace("/", r"\/"))])
def test_a_kept_secret_is_hidden_in_any_spelling(spell):
    keep_secret("ABSKq7/x+é9==")
    assert hidden(f"bad key {spell('ABSKq7/x+é9==')}.") == f"bad key {spell('KEY').replace('KEY', '***')}."


@pytest.mark.parametrize(
    "spec",
    [
        "chat,model=m,max_tokens=100,key-env=MY_KEY,url=http://127.0.0.1:8000/v1",
        "auth.py:f,sort_key=date,tokenizer=bert,eos_token=END,keywords=Owls,use_auth=true,author=Lee",
        "secret:f",
        "m.py:f,model=sk-bart,judge=xai-grok-4,base=sk-bart-large-cnn-finetuned-2024",
        "m.py:f,stop_token=END,start_token=<|im_start_1|>,cache_key=Monday,second_pass=Yes",
        "cmd:python sk-learn.py --max-tokens 5 --no-auth --task-name x",
    ],
)
def test_what_is_no_secret_stays(spec):
    assert masked(spec) == spec
