"""A small BERT with the judge's heads. It is written out, since `transformers` needs an older `tokenizers`."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from dof_core.signals.embedded.labels import HEADS, SPANS
from dof_core.signals.embedded.lines import SUBJECT
from dof_resources.encoder import MAX_TOKENS, token_ids

TEACHER, STUDENT = "intfloat/e5-base-v2", "intfloat/e5-small-v2"
STUDENT_LAYERS = 8
"""The lowest of its twelve."""
TEACHER_WIDTH = 768
ATTENTION_HEADS = 12
DROPOUT = 0.1
# The sign for the company starts as the mean of these, so that the model takes it for one from the first step.
COMPANIES = ("company", "firm", "ibm", "boeing", "siemens", "sony", "chrysler", "nokia")


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], prefix: str) -> None:
        super().__init__()
        self.attend = _linear(weights, *(f"{prefix}.attention.self.{part}" for part in ("query", "key", "value")))
        self.mix = _linear(weights, f"{prefix}.attention.output.dense")
        self.mixed_norm = _norm(weights, f"{prefix}.attention.output.LayerNorm")
        self.widen = _linear(weights, f"{prefix}.intermediate.dense")
        self.narrow = _linear(weights, f"{prefix}.output.dense")
        self.norm = _norm(weights, f"{prefix}.output.LayerNorm")

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        rows, length, width = states.shape[0], -1, self.mix.in_features
        parts = self.attend(states).view(rows, length, 3, ATTENTION_HEADS, width // ATTENTION_HEADS)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind()
        scores = query @ key.transpose(-1, -2) * (width // ATTENTION_HEADS) ** -0.5
        attention = (scores if padding is None else scores + padding).softmax(-1)
        attended = (attention @ value).transpose(1, 2).reshape(rows, length, width)
        states = self.mixed_norm(states + self.mix(attended))
        change = self.narrow(functional.gelu(self.widen(states)))
        return self.norm(states + functional.dropout(change, DROPOUT, self.training))


class Network(nn.Module):
    def __init__(self, base: str, layers: int = 12) -> None:
        super().__init__()
        torch.manual_seed(0)
        weights = load_file(hf_hub_download(base, "model.safetensors"))
        words = weights["embeddings.word_embeddings.weight"].clone()
        _, self.subject, *companies = token_ids([SUBJECT, *COMPANIES])[0]
        words[self.subject] = words[companies].mean(0)
        # Left as they are: most words never occur in training, and would drift apart from those that do.
        self.words = nn.Embedding.from_pretrained(words)
        self.sign = nn.Parameter(0.02 * torch.randn(words.shape[1]))
        self.positions = nn.Parameter(weights["embeddings.position_embeddings.weight"][:MAX_TOKENS].clone())
        self.segments = nn.Embedding.from_pretrained(weights["embeddings.token_type_embeddings.weight"], freeze=False)
        self.norm = _norm(weights, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(weights, f"encoder.layer.{n}") for n in range(layers))
        self.heads = nn.Linear(2 * words.shape[1], sum(map(len, HEADS.values())))
        self.spans = nn.Linear(words.shape[1], len(SPANS))
        # Written examples hold far more events than real feeds do. In training, this takes up the difference.
        self.written_bias = nn.Parameter(torch.zeros(self.heads.out_features))
        # In training, a student guesses its teacher's states through this.
        self.as_teacher = nn.Linear(words.shape[1], TEACHER_WIDTH)

    def forward(self, ids: Tensor, segments: Tensor) -> tuple[Tensor, Tensor]:
        return self.read(ids, segments)[:2]

    def read(self, ids: Tensor, segments: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The scores of the heads, and each token's scores as part of a span, and its state."""
        is_word, is_subject = (ids != 0).unsqueeze(-1).float(), (ids == self.subject).unsqueeze(-1).float()
        states = self.words(ids) + is_subject * self.sign + self.positions[: ids.shape[1]] + self.segments(segments)
        states = functional.dropout(self.norm(states), DROPOUT, self.training)
        padding = None if torch.onnx.is_in_onnx_export() else (is_word - 1).transpose(1, 2).unsqueeze(1) * 1e4
        for layer in self.layers:
            states = layer(states, padding)
        whole = (states * is_word).sum(1) / is_word.sum(1)
        at_subject = ((states * is_subject).sum(1) + 0.01 * whole) / (is_subject.sum(1) + 0.01)
        return self.heads(torch.cat([whole, at_subject], -1)), self.spans(states), states


def export(network: Network, file: Path) -> None:
    """As ONNX, with 8-bit weights."""
    from onnxruntime.quantization import QuantType, quantize_dynamic

    exact, ids = file.with_suffix(".exact"), torch.ones(1, 9, dtype=torch.long)
    lengths = {name: {1: "tokens"} for name in ("ids", "segments", "spans")}
    names = {"input_names": ["ids", "segments"], "output_names": ["heads", "spans"]}
    torch.onnx.export(network.eval(), (ids, ids), exact, dynamic_axes=lengths, opset_version=20, dynamo=False, **names)
    # Seven bits, since processors without VNNI overflow on eight.
    quantize_dynamic(exact, file, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    exact.unlink()


def _linear(weights: dict[str, Tensor], *names: str) -> nn.Linear:
    joined = {part: torch.cat([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")}
    layer = nn.Linear(*reversed(joined["weight"].shape))
    layer.load_state_dict(joined)
    return layer


def _norm(weights: dict[str, Tensor], name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(len(weights[f"{name}.bias"]), eps=1e-12)
    layer.load_state_dict({part: weights[f"{name}.{part}"] for part in ("weight", "bias")})
    return layer
