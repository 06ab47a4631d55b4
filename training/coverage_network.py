"""`coverage`'s reader in torch: the student, whose weights are shipped, and its teacher."""

from functools import cache
from itertools import chain

import numpy as np
import torch
from torch import nn

from tacbench.systems.coverage.reader import layers

TEACHER, TEACHER_LAYERS, FROZEN_LAYERS = "FacebookAI/roberta-base", 8, 2
STATE = 64  # in each direction
WIDTHS = {
    "embedding": 96,
    "tag": 50,
    "relation": 50,
    "start hidden": 48,
    "end hidden": 48,
    "start": 48,
    "end": 48,
    "cut word": 24,
    "cut hidden": 64,
    "cut": 1,
    "word hidden": 64,
    "dangles": 1,
    "relieve": 10,
    "roles": layers.ROLES,
    "repeat hidden": 8,
    "repeat": 1,
}
GATES_FIRST = [0, 1, 3, 2]  # torch has the cell before the out gate


class UpperLayers(nn.Module):
    """The layers above an encoder. Calling it applies one, as `heads` expects."""

    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleDict({name: nn.LazyLinear(width) for name, width in WIDTHS.items()})
        self.dropout = nn.Dropout(0.1)

    def forward(self, name, *inputs):
        return self.layers[name](torch.cat([torch.as_tensor(each) for each in inputs], dim=-1))

    def read(self, words, clues):
        inputs = torch.as_tensor(words.inputs)
        states = self.dropout(self.encode(words, inputs))
        before = states.roll(1, 0) * torch.as_tensor(words.places > 0)[:, None]
        return layers.WordStates(states, before, self.dropout(inputs), torch.as_tensor(clues))


class Teacher(UpperLayers):
    """The lower layers of RoBERTa. It judges better than the student, and is far too slow to ship."""

    def __init__(self):
        from transformers import AutoModel, AutoTokenizer

        super().__init__()
        tokenizer = AutoTokenizer.from_pretrained(TEACHER)
        self.pieces = cache(lambda word: tokenizer(word, add_special_tokens=False)["input_ids"])
        self.marks = tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.pad_token_id
        self.encoder = AutoModel.from_pretrained(TEACHER, add_pooling_layer=False)
        self.encoder.encoder.layer = self.encoder.encoder.layer[:TEACHER_LAYERS]
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)

    def encode(self, words, _):
        """A word's state is that of its first piece."""
        start, end, padding = self.marks
        pieces = [list(map(self.pieces, sentence)) for sentence in words.sentences]
        rows = [torch.tensor([start, *chain(*each), end]) for each in pieces]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
        ids = nn.functional.pad(ids, (0, -ids.shape[1] % 4), value=padding)  # few shapes keep bfloat16 fast
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(ids, ids != padding).last_hidden_state
        firsts = np.hstack([np.cumsum([1, *map(len, each[:-1])]) for each in pieces])
        return states[words.owners, firsts].float()


class Student(UpperLayers):
    def __init__(self):
        super().__init__()
        self.lower, self.upper = (
            nn.ModuleList(nn.LSTM(size, STATE, batch_first=True) for _ in range(2))
            for size in (WIDTHS["embedding"], 2 * STATE)
        )

    def encode(self, words, inputs):
        def both_ways(pair, values):
            states = []
            for lstm, steps in zip(pair, (words.places, words.lengths[words.owners] - 1 - words.places), strict=True):
                padded = values.new_zeros(len(words.lengths), words.lengths.max(), values.shape[1])
                padded[words.owners, steps] = values
                states.append(lstm(padded)[0][words.owners, steps])
            return torch.cat(states, dim=1)

        lower = self.dropout(both_ways(self.lower, self.dropout(layers.embedded(self, inputs))))
        return lower + both_ways(self.upper, lower)

    def arrays(self):
        """The weights as the NumPy reader takes them, less the layers that only training uses."""
        found = {
            name: np.vstack([layer.weight.detach().T, layer.bias.detach()])
            for name, layer in self.layers.items()
            if name not in ("tag", "relation")
        }
        for name, pair in ("lower", self.lower), ("upper", self.upper):
            inputs = [torch.vstack([lstm.weight_ih_l0.T, lstm.bias_ih_l0 + lstm.bias_hh_l0]) for lstm in pair]
            found[f"{name}.input"] = _for_one_tanh(inputs)
            found[f"{name}.state"] = _for_one_tanh([lstm.weight_hh_l0.T for lstm in pair])
        return {name: array.astype(np.float16) for name, array in found.items()}


def _for_one_tanh(directions):
    blocks = torch.stack(directions).detach().numpy().reshape(2, -1, 4, STATE)
    return (blocks[:, :, GATES_FIRST] * np.array([0.5, 0.5, 0.5, 1])[:, None]).reshape(2, -1, 4 * STATE)
