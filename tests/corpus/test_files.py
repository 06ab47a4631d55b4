"""Encodings, line ends, and what lies in folders."""

import gzip
import os
from pathlib import Path

import pytest
from support.building import run_of
from support.reading import advised, figures, paired, write

import tacbench
from tacbench.files import visible_files

pytestmark = pytest.mark.usefixtures("here")
FRENCH = "L’été déjà fini.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_byte_order_mark_says_the_encoding(encoding, line_end):
    path = write("s.txt", (FRENCH * 2).replace("\n", line_end).encode(encoding))
    assert paired(path, write("r.txt", "a\nb")) == [(FRENCH.strip(), "a"), (FRENCH.strip(), "b")]


@pytest.mark.parametrize("lines", [20, 30_000])
@pytest.mark.parametrize("name", ["s.txt", "s.txt.gz", "s/1.txt"])
def test_one_bad_byte_is_refused_with_its_line(name, lines):
    data = FRENCH.encode() * lines + b"caf\xe9\n" + FRENCH.encode()
    write(name, gzip.compress(data) if name.endswith(".gz") else data)
    with pytest.raises(tacbench.InputError, match=f"{name}, line {lines + 1}: the byte 0xe9 is not UTF-8"):
        paired(Path(name).parts[0], write("r.txt", "a"))


@pytest.mark.parametrize(
    ("text", "encoding"), [(FRENCH, "cp1252"), ("Цена выросла\n", "cp1251"), ("東京は晴れ\n", "cp932")]
)
def test_other_encodings_are_named_for_one_file_or_for_all(text, encoding):
    legacy, clean, expected = write("s.txt", text.encode(encoding)), write("r.txt", text), [(text.strip(),) * 2]
    with pytest.raises(tacbench.InputError, match=r"s.txt, line 1: .* --encoding s.txt=cp1252"):
        paired(legacy, clean)
    assert paired(legacy, clean, encoding=[f"s.txt={encoding}"]) == expected
    assert paired(legacy, write("t.txt", text.encode(encoding)), encoding=[encoding]) == expected
    with pytest.raises(tacbench.InputError, match=f"r.txt: is UTF-8, not {encoding}"):
        paired(legacy, clean, encoding=[encoding])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_the_advised_encoding_works(cli, encoding):
    write("my file.csv", f"summary,reference\n{FRENCH.strip()},{FRENCH}".encode(encoding))
    (typed,) = advised(cli("score", "my file.csv", status=2).err, "--encoding")
    assert figures(cli("score", "my file.csv", "--encoding", typed, "-m", "rouge-1", "--format", "json")) == [1]


def test_our_own_runs_are_always_utf8():
    run = run_of("mine", ["déjà"])
    tacbench.save_run(run, "run.jsonl")
    assert tacbench.load_run("run.jsonl", encoding="cp1252") == run


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "hex"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(tacbench.InputError, match=f"unknown encoding '{encoding}'"):
        tacbench.load_run(write("s.txt", "a"), encoding=encoding)


def test_a_lone_carriage_return_is_a_space_among_line_feeds():
    files = write("s.txt", "owls\rhunt\nfrogs sing\n"), write("r.txt", "owls hunt\nfrogs\rsing\n")
    assert paired(*files) == [("owls hunt",) * 2, ("frogs sing",) * 2]
    assert paired(write("s.csv", "summary,reference\nowls\rhunt,owls hunt\n")) == [("owls hunt",) * 2]


@pytest.mark.parametrize("character", ["\u2028", "\x85", "\x0c", "\x0b"])
def test_no_other_character_ends_a_line(character):
    assert len(paired(write("s.txt", f"owls{character}hunt\n"), write("r.txt", "owls hunt\n"))) == 1


def test_each_folder_is_read_once_and_pipes_are_left_out(caplog):
    for name in ["a/10.txt", "a/2.txt", "a/v2/x.txt", "elsewhere/y.txt"]:
        write(name, "Owls hunt.")
    for link, target in [("latest", "."), ("current", "."), ("best", "v2"), ("more", "../elsewhere"), ("loop", "loop")]:
        Path("a", link).symlink_to(target)
    os.mkfifo("a/pipe")
    assert list(map(str, visible_files(Path("a")))) == ["a/2.txt", "a/10.txt", "a/v2/x.txt", "a/more/y.txt"]
    assert "a/pipe: left out" in caplog.text


def test_summarize_a_folder_with_links_and_a_pipe(cli):
    write("articles/one.txt", "Le café a brûlé.".encode("cp1252"))
    Path("articles/latest").symlink_to(".")
    Path("articles/current").symlink_to(".")
    os.mkfifo("articles/pipe")
    assert cli("summarize", "articles", "-s", "lead", "--encoding", "articles=cp1252").out == "Le café a brûlé.\n"


@pytest.mark.parametrize("name", ["x" * 300, "missing.csv", "loop"])
def test_a_path_that_cannot_be_opened_is_named(name):
    Path("loop").symlink_to("loop")
    for load in (tacbench.load_corpus, tacbench.load_runs, tacbench.load_ratings):
        with pytest.raises(tacbench.InputError, match=f"^{name}: "):
            load(name)
