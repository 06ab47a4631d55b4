"""rouge155 against ROUGE-1.5.5: live, frozen, and as NIST published it."""

import gzip
import json
import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from support.building import lacking
from support.messy import messy_texts, mixed_flags, write_elements_job, write_job

import tacbench
from tacbench.rouge155.basic_elements import MODES
from tacbench.rouge155.flags import parse_flags
from tacbench.rouge155.report import report

FROZEN = Path(__file__).with_name("perl_outputs.json.gz")
FROZEN_SEEDS = range(40)
NIST_FLAGS = "-n 4 -w 1.2 -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d"


def ours(arguments):
    return list(report(parse_flags(arguments), warn=lambda _: None))


@pytest.fixture(scope="session")
def perl():
    if not (home := os.environ.get("ROUGE_HOME")):
        lacking("the Perl in ROUGE_HOME, which .ci/install-perl-oracle installs")
    command = ["perl", f"-I{home}", f"{home}/ROUGE-1.5.5.pl", "-e", f"{home}/data"]
    return lambda arguments: (
        subprocess.run(command + arguments, capture_output=True, check=True).stdout.decode().splitlines()
    )


def seeded_job(seed, folder):
    random = Random(seed)
    write_job(random, folder)
    return [*mixed_flags(random), "config.xml"]


@pytest.mark.parametrize("seed", range(100, 100 + int(os.environ.get("PARITY_SEEDS", 60))))
def test_agrees_with_the_live_perl(perl, here, seed):
    arguments = seeded_job(seed, here)
    assert ours(arguments) == perl(arguments)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("flags", ["", "-m", "-m -f B -t 1"])
def test_basic_elements_agree_with_the_live_perl(perl, here, mode, flags):
    write_elements_job(Random(mode + flags), here)
    arguments = f"{flags} -3 {mode} -d -r 20 -z SIMPLE list mine".split()
    assert ours(arguments) == perl(arguments)


def test_repeated_ids_agree_with_the_live_perl(perl, here):
    for index, text in enumerate(messy_texts(Random(1), 5)):
        (here / str(index)).write_bytes(text.encode())
    head = '<EVAL ID="a"><PEER-ROOT>.</PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT><INPUT-FORMAT TYPE="spl"/>'
    (here / "c.xml").write_text(
        f'<R>{head}<PEERS><P ID="1">0</P></PEERS><MODELS><M ID="A">1</M><M ID="B">2</M></MODELS></EVAL>'
        f'{head}<PEERS><P ID="1">3</P><P ID="2">0</P></PEERS><MODELS><M ID="A">4</M></MODELS></EVAL></R>'
    )
    arguments = ["-n", "2", "-d", "c.xml", "1"]
    assert ours(arguments) == perl(arguments)


def test_frozen_outputs_are_the_perls(perl, here):
    """Delete the file to freeze them again."""
    live = [perl(seeded_job(seed, here)) for seed in FROZEN_SEEDS]
    if not FROZEN.exists():
        FROZEN.write_bytes(gzip.compress(json.dumps(live).encode(), mtime=0))
    assert json.loads(gzip.decompress(FROZEN.read_bytes())) == live


def test_agrees_with_frozen_perl_outputs(here):
    for seed, expected in zip(FROZEN_SEEDS, json.loads(gzip.decompress(FROZEN.read_bytes())), strict=True):
        assert ours(seeded_job(seed, here)) == expected, f"seed {seed}"


@pytest.mark.parametrize(
    ("config", "flags", "published", "lines"),
    [
        ("duc2007/ROUGE/rougejk.in", NIST_FLAGS, "rougejk.m.out", 22_190),
        ("duc2006/BE/simplejk.in", "-m -a -d -3 HM", "simplejk.m.hm.out", 7_425),
    ],
)
def test_reproduces_nists_output(data, cli, here, config, flags, published, lines):
    folder = (data / config).parent
    (here / "in.xml").write_text(re.sub(r"(?m)^/.*/", f"{folder}/", (data / config).read_text()))
    printed = cli("rouge155", "-e", "ignored", *flags.split(), "in.xml").out.splitlines()
    assert len(printed) == lines
    assert sorted(printed) == sorted((folder / published).read_text().splitlines())


def test_nist_profile_gives_nists_rows(data):
    folder = data / "duc2007/ROUGE"
    rows = re.findall(
        r"(\S+) ROUGE-(1|2|SU4) Eval (\S+)-(\w)\.\S+ R:(\S+) P:(\S+) F:(\S+)",
        (folder / "rougejk.m.out").read_text(),
    )
    texts = {path.name: path.read_text("latin-1") for path in folder.glob("*/D*")}
    models = sorted(path.name for path in folder.glob("models/*"))
    for metric in "1", "2", "SU4":
        own = [row for row in rows if row[1] == metric]
        summaries = [texts[f"{docset}.{peer}"] for peer, _, docset, *_ in own]
        references = [
            [texts[name] for name in models if name.startswith(docset) and name[-1] != left_out]
            for _, _, docset, left_out, *_ in own
        ]
        scores = tacbench.score(summaries, references, metrics=f"rouge-{metric}", profile="nist")
        assert len(own) == 3_000
        assert scores[["recall", "precision", "f1"]].to_numpy().tolist() == [list(map(float, row[4:])) for row in own]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-M -a c.xml", "-M is broken"),
        ("-l 5 -b 5 -a c.xml", "not both"),
        ("-n two -a c.xml", "-n takes a number"),
        ("-n 1 c.xml", "then a peer"),
        ("-n 1 -a missing.xml", "missing.xml: No such file"),
        ("-n 1 -z SPL short", "short, line 1"),
        ("-n 1 -z SPL lost", "gone: No such file"),
        ("-3 HM -z SIMPLE plain", r"text, line 1: expected head\|modifier"),
        ("-w 1.2 -z SEE plain", "text: ROUGE-W needs a model that has words"),
    ],
)
def test_bad_input_is_named(here, arguments, cause):
    for name, text in {
        "text": "a b\n",
        "short": "text\n",
        "lost": "text gone\n",
        "plain": "text text\n",
    }.items():
        (here / name).write_text(text)
    with pytest.raises(tacbench.InputError, match=cause):
        ours(arguments.split())
