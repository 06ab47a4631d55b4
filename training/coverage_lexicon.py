"""Writes the word vectors of `coverage`'s reader, from a public model's input embeddings. Needs the models extra."""

import re

import numpy as np
from transformers import AutoModel, AutoTokenizer

from tacbench.metrics.models.encoder import unit_length
from tacbench.systems.coverage.reader.word_vectors import LEXICON

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
KEPT = re.compile(r"(##)?[a-z]+|[0-9]{1,2}|##[0-9]|(19|20)[0-9]{2}|[!-~]")
COMPONENTS = 96
STEPS_PER_UNIT, FARTHEST_STEP = 24, 7  # four bits a component


if __name__ == "__main__":
    numbers = AutoTokenizer.from_pretrained(MODEL).vocab
    words = sorted(filter(KEPT.fullmatch, numbers), key=numbers.get)
    embeddings = AutoModel.from_pretrained(MODEL).get_input_embeddings().weight.detach().numpy()
    vectors = unit_length(embeddings[[numbers[word] for word in words]])
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.svd(vectors, full_matrices=False).Vh[:COMPONENTS]
    steps = np.clip(np.round(STEPS_PER_UNIT * unit_length(vectors @ axes.T)), -FARTHEST_STEP, FARTHEST_STEP)
    np.savez_compressed(LEXICON, words=np.frombuffer(" ".join(words).encode(), np.uint8), vectors=steps.astype(np.int8))
