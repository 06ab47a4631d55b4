"""Trains `coverage`'s reader, writes its weights, and prints how well it judges topics that it did not learn from.

A teacher learns the labels. The student learns spaCy's parse, then the teacher's verdicts on all the sentences at hand,
and last the labels too. Needs the models and spacy extras, and about an hour on two cores.
"""

from collections import defaultdict
from random import Random

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import roc_auc_score

import tacbench
from tacbench.model import Docset, Document
from tacbench.systems.coverage.drafts import stands_alone
from tacbench.systems.coverage.reader.hazards import WEIGHTS
from training.coverage_examples import labelled_examples, parsed_examples
from training.coverage_labels import labelled_docsets
from training.coverage_network import Student, Teacher
from training.coverage_tasks import imitating, judging, pairing, parsing, taught
from training.data import data_folder

CHECKED_TOPICS = 16
BATCH = 24
TEACHER_EPOCHS = 2
PARSING_EPOCHS, IMITATING_EPOCHS, LABEL_EPOCHS = 4, 10, 4
FIRST_BIASES = {"dangles": -4, "cut": -1, "repeat": -1}


def split_by_topic(docsets):
    """Those to learn from, and those to check on."""
    topics = sorted({each.docset.topic for each in docsets})
    Random(5).shuffle(topics)
    is_checked = set(topics[:CHECKED_TOPICS]).__contains__
    return ([each for each in docsets if is_checked(each.docset.topic) == wanted] for wanted in (False, True))


def by_task(docsets):
    sentences, pairs = zip(*map(labelled_examples, docsets), strict=True)
    return {judging: [each for own in sentences for each in own], pairing: [each for own in pairs for each in own]}


def other_news():
    """Docsets with no labels: the articles of the judged sets, and DUC 2006's summaries of each topic."""
    for name in "ragtruth", "cliff":
        yield from tacbench.load_corpus(data_folder() / "judged" / f"{name}.jsonl.gz").docsets()
    summaries = defaultdict(list)
    for path in sorted(data_folder().glob("duc2006/ROUGE/*/D*")):
        if lines := tuple(filter(stands_alone, map(str.strip, path.read_text("cp1252").splitlines()))):
            summaries[path.name.partition(".")[0]].append(Document(path.name, (lines,)))
    yield from (Docset(topic, "A", tuple(documents)) for topic, documents in summaries.items())


def batches(examples, random, epochs=1):
    """(task, examples of one length), in no order."""
    for _ in range(epochs):
        found = []
        for task, own in examples.items():
            by_length = defaultdict(list)
            for example in random.sample(own, len(own)):
                by_length[example.length].append(example)
            found += [(task, same[at : at + BATCH]) for same in by_length.values() for at in range(0, len(same), BATCH)]
        yield from random.sample(found, len(found))


def started(network, examples):
    """A first batch of each task gives the layers their sizes. One for parsing must be of one length."""
    for task, own in examples.items():
        task(network, own[: 1 if task is parsing else BATCH])
    for name, bias in FIRST_BIASES.items():
        network.layers[name].bias.data += bias
    return network


def is_trained(parameter):
    """The teacher has frozen layers, and some that it never uses."""
    return parameter.requires_grad and not torch.nn.parameter.is_lazy(parameter)


def train(network, steps, rates):
    """`rates` are the highest learning rates, for groups of parameters."""
    steps = list(steps)
    groups = [{"params": [each for each in group if is_trained(each)]} for group, _ in rates]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.97), weight_decay=0.05, fused=True)
    highest = [rate for _, rate in rates]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, highest, len(steps), pct_start=0.08, cycle_momentum=False)
    network.train()
    for task, batch in steps:
        optimizer.zero_grad()
        (task(network, batch).loss / BATCH).backward()
        torch.nn.utils.clip_grad_norm_([each for group in groups for each in group["params"]], 3)
        optimizer.step()
        schedule.step()
    return network.eval()


def trained_teacher(labelled, random):
    teacher = started(Teacher(), labelled)
    rates = [(teacher.encoder.parameters(), 8e-5), (teacher.layers.parameters(), 2e-3)]
    return train(teacher, batches({judging: labelled[judging]}, random, TEACHER_EPOCHS), rates)


def trained_on(student, examples, random, epochs, rate):
    return train(student, batches(examples, random, epochs), [(student.parameters(), rate)])


def check_rows(network, examples):
    """How well the network ranks clear faults, and how many there are in all and in the third that it trusts most."""
    verdicts = defaultdict(list)
    with torch.no_grad():
        for task, batch in batches(examples, Random(0)):
            for kind, verdict in task(network, batch).verdicts.items():
                verdicts[kind].append(verdict)
    for kind, parts in sorted(verdicts.items()):
        scores, grades = map(np.hstack, zip(*parts, strict=True))
        is_fault, trusted = grades == 2, np.argsort(scores)[: len(scores) // 3]
        shares = (f"{flags.mean():.1%}" for flags in (is_fault, is_fault[trusted]))
        yield kind, len(scores), f"{roc_auc_score(is_fault, scores):.3f}", *shares


if __name__ == "__main__":
    random = Random(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    learned, checked = split_by_topic(labelled_docsets())
    labelled = by_task(learned)
    parsed = parsed_examples([*other_news(), *(each.docset for each in learned)])

    teacher = trained_teacher(labelled, random)
    student = started(Student(), {**labelled, parsing: parsed})
    trained_on(student, {parsing: parsed}, random, PARSING_EPOCHS, 6e-3)
    copied = [each for _, batch in batches({parsing: parsed}, random) for each in taught(teacher, student, batch)]
    trained_on(student, {imitating: copied}, random, IMITATING_EPOCHS, 5e-3)
    trained_on(student, {imitating: copied, **labelled}, random, LABEL_EPOCHS, 3e-3)
    np.savez_compressed(WEIGHTS, **student.arrays())
    columns = ["labels", "count", "AUC", "clear faults", "in the trusted third"]
    print(pd.DataFrame(check_rows(student, by_task(checked)), columns=columns).to_string(index=False))
