"""Speculative decoding on a CPU, without padding: checks several draft tokens in one pass.

Most of the cost of a pass over a few tokens is in reading the weights. So all unfinished replies
share each pass, laid end to end, and each brings a draft of its next tokens: at first the caller's
guess, then what followed its last words earlier in the text. A draft is kept as far as the model
would have chosen the same, so the replies are those of plain greedy decoding. A right guess, such
as a fixed point, is proved by the pass that reads its prompt.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

import torch
from transformers import AttentionInterface

from kgbuild.models.llm.messages import Request

NAME = "kgbuild_packed"
ARCHITECTURES = ("qwen3", "qwen2", "llama")
MOST_ROWS = 48
PASS_TOKENS = 1024
# Reserved for keys and values. Most replies end far short of their limit, and never touch it all.
MEMORY_BYTES = 4 << 30
# A wrong draft is wasted work, so drafts are made only while a pass has fewer tokens than this.
DRAFTING_TOKENS = 96
# Reading the weights for a pass costs about as much as this many tokens.
PASS_OVERHEAD = 20
SHORTEST_LOOP = 64


@dataclass(slots=True, eq=False)
class Row:
    """One request. `memory` has each layer's keys and values, valid for the first `seen` tokens."""

    request: Request
    prompt: list[int]
    limit: int
    draft: list[int] = field(default_factory=list)
    reply: list[int] = field(default_factory=list)
    seen: int = 0
    memory: Any = None

    def extend(self, tokens: Sequence[int], ends: Sequence[int]) -> bool:
        """Add to the reply, and tell whether it is over."""
        for token in tokens:
            self.reply.append(token)
            if token in ends or len(self.reply) >= self.limit or _loops(self.reply):
                return True
        return False


def suits(model: Any) -> bool:
    """Whether the model is on the CPU, and has the plain causal attention that `_attend` does."""
    config = model.config
    windowed = getattr(config, "use_sliding_window", False)
    return model.device.type == "cpu" and config.model_type in ARCHITECTURES and not windowed


def decode(model: Any, rows: Sequence[Row], ends: Sequence[int]) -> Iterator[Row]:
    """Fill in the rows' replies, and give each row as it ends."""
    if not rows:
        return
    opening = _read_opening(model, rows)
    waiting = deque(rows)
    active: list[Row] = []
    while waiting or active:
        _admit(model, waiting, active, opening)
        for row, chosen in list(zip(active, _step(model, active), strict=True)):
            if row.extend(chosen, ends):
                active.remove(row)
                row.memory = None
                yield row
        for row in active:
            row.draft = _look_up(row.prompt + row.reply, DRAFTING_TOKENS // len(active) - 1)


def _read_opening(model: Any, rows: Sequence[Row]) -> Row:
    """The start that all the prompts share, such as their instructions, is read once."""
    columns = zip(*(row.prompt[:-1] for row in rows), strict=False)
    shared = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    opening = Row(rows[0].request, shared, 0)
    opening.memory = _blank_memory(model, len(shared))
    if len(shared) * (len(rows) - 1) > PASS_OVERHEAD:
        _step(model, [opening])
    return opening


def _admit(model: Any, waiting: deque[Row], active: list[Row], opening: Row) -> None:
    tokens = 0
    while waiting and len(active) < MOST_ROWS and tokens < PASS_TOKENS:
        if sum(row.memory.nbytes for row in active) > MEMORY_BYTES:
            return
        row = waiting.popleft()
        row.memory = _blank_memory(model, len(row.prompt) + row.limit)
        row.seen = opening.seen
        row.memory[..., : row.seen, :] = opening.memory[..., : row.seen, :]
        tokens += len(row.prompt) - row.seen + len(row.draft)
        active.append(row)


def _blank_memory(model: Any, length: int) -> Any:
    config = model.config
    width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    shape = config.num_hidden_layers, 2, 1, config.num_key_value_heads, length, width
    return torch.empty(shape, dtype=model.dtype)


def _step(model: Any, rows: Sequence[Row]) -> list[list[int]]:
    """One pass. Gives each row the part of its draft that holds, and the token after that."""
    tokens: list[int] = []
    positions: list[int] = []
    wanted: list[int] = []
    layout = []
    for row in rows:
        row.draft = row.draft[: max(0, row.limit - len(row.reply) - 1)]
        new = (row.prompt + row.reply)[row.seen :] + row.draft
        end = row.seen + len(new)
        mask = torch.ones(len(new), end, dtype=torch.bool).tril(row.seen) if len(new) > 1 else None
        layout.append((row.memory, row.seen, len(new), mask))
        tokens += new
        positions += range(row.seen, end)
        wanted += range(len(tokens) - len(row.draft) - 1, len(tokens))
    best = iter(_forward(model, tokens, positions, wanted, layout))
    chosen = []
    for row in rows:
        picks = [next(best) for _ in range(len(row.draft) + 1)]
        held = next((n for n, token in enumerate(row.draft) if token != picks[n]), len(row.draft))
        row.seen = len(row.prompt) + len(row.reply) + held
        chosen.append(picks[: held + 1])
    return chosen


def _forward(
    model: Any, tokens: list[int], positions: list[int], wanted: list[int], layout: list[Any]
) -> list[int]:
    usual = model.config._attn_implementation
    model.config._attn_implementation = NAME
    try:
        with torch.no_grad():
            output = model(
                input_ids=torch.tensor([tokens]),
                position_ids=torch.tensor([positions]),
                logits_to_keep=torch.tensor(wanted),
                use_cache=False,
                layout=layout,
            )
    finally:
        model.config._attn_implementation = usual
    return output.logits[0].argmax(-1).tolist()


def _attend(
    module: Any, query: Any, key: Any, value: Any, _: Any, *, layout: list[Any], **settings: Any
) -> tuple[Any, None]:
    """Attention in which each row sees its own tokens only, past and new."""
    sizes = [size for _, _, size, _ in layout]
    fresh = torch.stack((key, value)).split(sizes, dim=3)
    parts = []
    for (memory, seen, size, mask), asks, new in zip(
        layout, query.split(sizes, dim=2), fresh, strict=True
    ):
        known = memory[module.layer_idx].narrow(3, 0, seen + size)
        known.narrow(3, seen, size).copy_(new)
        parts.append(
            torch.nn.functional.scaled_dot_product_attention(
                asks, *known.unbind(), mask, scale=settings.get("scaling"), enable_gqa=True
            )
        )
    return torch.cat(parts, dim=2).transpose(1, 2).contiguous(), None


def _look_up(tokens: list[int], most: int) -> list[int]:
    """What followed the longest earlier match of the last tokens; more after a longer match."""
    best, place = 0, 0
    for end in range(len(tokens) - 2, -1, -1):
        size = 0
        while size <= min(end, 4) and tokens[end - size] == tokens[-1 - size]:
            size += 1
        if size > best:
            best, place = size, end + 1
    return tokens[place : place + min(2 * best, max(most, 0))]


def _loops(reply: list[int]) -> bool:
    """Whether the reply ends in the same tokens four times over."""
    if len(reply) % SHORTEST_LOOP:
        return False
    for period in range(1, len(reply) // 4 + 1):
        span = max(3 * period, SHORTEST_LOOP - period)
        if reply[-span:] == reply[-span - period : -period]:
            return True
    return False


AttentionInterface.register(NAME, _attend)
