"""Seeded text and flags that reach the corners of ROUGE, and a job for the Perl made of them."""

from pathlib import Path

WORDS = """the the the of of a a and in to was ran men said says went go better best testes comics news new
agreement statement commissioner representation relational hopping hoping filing sky skies happy feed agreed
caresses ponies controlling probate rate cease generalization analogies sensibly 1990s 3,000.50 $5 U.S. don't
state-of-the-art - -- . , ; (aside) "quoted" &amp; <unk> River FLOOD flooded floods bridge bridges Reuters Tuesday
café naïve “curly” it’s İstanbul 5K привет x y counterrevolutionaries counterrevolution""".split()
SPACES = [" "] * 20 + ["  ", "\t", " \r", "\u00a0", "\x0b"]


def messy_line(random, vocabulary):
    length = random.choice([1, 2, 3, 5, 8, 13, 21, 30, 54, 70, 125]) if random.random() < 0.4 else random.randint(3, 15)
    line = "".join(random.choice(vocabulary) + random.choice(SPACES) for _ in range(length))
    return " " * (random.random() < 0.15) + line[: -1 if random.random() < 0.8 else None]


def messy_texts(random, count, least_lines=1):
    """Texts over one small vocabulary, so that they overlap and tie often."""
    vocabulary = random.sample(WORDS, random.choice([4, 12, 40, len(WORDS)]))
    ends = ["\n"] * 8 + ["\n\n", "\n \n"]
    return [
        "".join(messy_line(random, vocabulary) + random.choice(ends) for _ in range(random.randint(least_lines, 4)))
        for _ in range(count)
    ]


def mixed_flags(random):
    choices = [
        ["-n 1", "-n 2", "-n 4", ""],
        ["-x", "", ""],
        ["-w 1.2", "-w 2", "-w 0.7", ""],
        ["-2 4 -u", "-2 4 -U", "-2 0", "-2 -1 -u", "-2 9", ""],
        ["-m", "-m", ""],
        ["-s", "", ""],
        ["-l 10", "-l 40", "-b 75", "-b 200", "", "", ""],
        ["-f A", "-f B", ""],
        ["-p 0.2", "-p 1", "-p 0", "", ""],
        ["-t 1", "-t 2", "", "", ""],
        ["-c 90", "-c 99.5", "-c 100", ""],
        ["-r 50", "-r 37", "-r 1"],
    ]
    return [*" ".join(map(random.choice, choices)).split(), "-a", "-d"]


def write_job(random, folder: Path):
    """Writes config.xml and its summaries, in all three formats, with paths relative to the folder."""
    evaluations = []
    for number in random.sample(range(1, 30), 4):
        input_format = random.choice(["SPL", "SPL", "SEE", "ISI"])
        models = random.randint(1, 4)
        texts = messy_texts(random, models + 3)
        # ROUGE-W dies on a model with no tokens.
        texts = [
            f"{'flood' * (i < models)}\n{text}" for i, text in enumerate([*texts[:-1], random.choice([texts[-1], ""])])
        ]
        for index, text in enumerate(texts):
            (folder / f"{number}.{index}").write_bytes(_marked_up(text, input_format).encode())
        evaluations.append(
            f'<EVAL ID="{number}"><PEER-ROOT>.</PEER-ROOT><model-root>\n.\n</model-root>'
            f'<INPUT-FORMAT TYPE="{input_format}"/><PEERS>'
            + "".join(f'<P ID="{id}">{number}.{models + i}</P>' for i, id in enumerate(["9", "10", "x"]))
            + "</PEERS><MODELS>"
            + "".join(f'<M ID="{i}">{number}.{i}</M>' for i in range(models))
            + "</MODELS></EVAL>"
        )
    (folder / "config.xml").write_text(f"<ROUGE-EVAL>{''.join(evaluations)}</ROUGE-EVAL>")


def _marked_up(text, input_format):
    template = {
        "SPL": "{line}\n",
        "SEE": '<a name="{n}">[{n}]</a> <a href="#{n}" id={n}>{line}</a>\n',
        "ISI": '<S SNTNO="{n}">{line}</S>\n',
    }[input_format]
    return "".join(template.format(n=n, line=line) for n, line in enumerate(text.split("\n"), 1))


def write_elements_job(random, folder: Path):
    """Writes `list`, for -z SIMPLE, and its Basic Elements."""
    phrases = [
        "nil",
        "NIL",
        "ran",
        "men ran",
        "Floods",
        "flooded",
        "was",
        "is as",
        " big  bridges ",
        "1%",
        "café",
        "a",
    ]
    for index in range(9):
        lines = [
            f"{random.choice(phrases)}|{random.choice(phrases)}|{random.choice(['nil', 'mod', 'OBJ'])}\n"
            for _ in range(random.choice([0, 5, 40, 40, 40]))
        ]
        (folder / f"e{index}").write_bytes("".join(lines).encode())
    (folder / "list").write_text("# peer, then models\ne0 e1 e2\n\ne3 e4\ne5  e6 e7 e8\n")
