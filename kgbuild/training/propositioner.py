"""Fine-tuning a student to answer `Atomize: {text}` with a JSON array of propositions."""

import json
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from kgbuild.core import files
from kgbuild.core.errors import UsageError, require
from kgbuild.core.records import digest
from kgbuild.models import hub
from kgbuild.models.llm import local, prompts
from kgbuild.models.llm.chat import BARE_TEMPLATE, Chat
from kgbuild.training.propositioner_pairs import Pair, with_fixed_points

CHECKPOINT = "checkpoint.pt"
LONGEST_EXAMPLE = 2048

# The tokens of a prompt and of its answer.
Example = tuple[list[int], list[int]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    """All that decides the weights, with the pairs."""

    student: str = "Qwen/Qwen3-0.6B"
    epochs: int = 2
    batch_size: int = 8
    learning_rate: float = 5e-5
    fixed_points: float = 0.5
    seed: int = 0


def check_folder(folder: Path) -> None:
    """Refuse a folder whose contents training would destroy."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder for the student")
    if (folder / "config.json").exists() and not (folder / CHECKPOINT).exists():
        raise UsageError(
            f"{folder} already holds a model. To train it further, give it as --student, "
            "with another folder for the result"
        )
    folder.mkdir(parents=True, exist_ok=True)


def train(
    pairs: Sequence[Pair],
    folder: Path,
    recipe: Recipe,
    *,
    save_every: int = 200,
    offline: bool = False,
    notify: Callable[[str], None] = lambda line: None,
) -> None:
    """Train, from the checkpoint in `folder` if there is one, and save the student there."""
    torch = require("torch", "neural")
    check_folder(folder)
    source = hub.folder_of(recipe.student, "--student", "neural", offline, notify)
    tokenizer, model = local.load(source, torch.float32)
    if model.config.is_encoder_decoder:
        raise UsageError(f"the student {recipe.student} must be a decoder-only model")
    chat = Chat(tokenizer, model, bare=True)
    chance = random.Random(recipe.seed)
    examples = _examples(with_fixed_points(pairs, recipe.fixed_points, chance), chat, notify)
    batches = [b for _ in range(recipe.epochs) for b in _batches(examples, recipe, chance)]
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.0, fused=True)
    run = digest(asdict(recipe), examples)
    done = _resume(folder / CHECKPOINT, run, model, optimizer)
    notify(f"Training on {len(examples)} examples: steps {done + 1} to {len(batches)}")
    model.train()
    losses = []
    for step in range(done + 1, len(batches) + 1):
        torch.manual_seed(recipe.seed + step)  # so that dropout is the same after a resume
        rate = recipe.learning_rate * _schedule(step, len(batches))
        losses.append(_learn(model, optimizer, batches[step - 1], rate))
        if step % save_every == 0 and step < len(batches):
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            with files.atomic(folder / CHECKPOINT) as file:
                torch.save({"run": run, "step": step, **state}, file)
        if step % 10 == 0 or step == len(batches):
            notify(f"step {step} of {len(batches)}: loss {sum(losses) / len(losses):.3f}")
            losses.clear()
    longest = max(len(re.findall(r"\w+|\S", pair.text)) for pair in pairs)  # as a parser counts
    card = {**asdict(recipe), "examples": len(examples), "longest_text": longest}
    _save(folder, model, chat, card)


def _examples(pairs: Sequence[Pair], chat: Chat, notify: Callable[[str], None]) -> list[Example]:
    template = prompts.shipped("atomize")
    examples = [
        (
            chat.prompt(prompts.fill(template, text=pair.text)),
            chat.answer(json.dumps(pair.propositions, ensure_ascii=False)),
        )
        for pair in pairs
    ]
    kept = [example for example in examples if _length(example) <= LONGEST_EXAMPLE]
    if len(kept) < len(examples):
        notify(f"Left out {len(examples) - len(kept)} pairs of over {LONGEST_EXAMPLE} tokens")
    if not kept:
        raise UsageError("there is nothing to train on")
    return kept


def _length(example: Example) -> int:
    return len(example[0]) + len(example[1])


def _batches(examples: list[Example], recipe: Recipe, chance: random.Random) -> list[list[Example]]:
    shuffled = chance.sample(examples, len(examples))
    return [shuffled[n : n + recipe.batch_size] for n in range(0, len(shuffled), recipe.batch_size)]


def _schedule(step: int, steps: int) -> float:
    """A short rise, then a straight fall."""
    rise = max(1, steps // 20)
    return min(step / rise, (steps - step + 1) / (steps - rise + 1))


def _learn(model: Any, optimizer: Any, batch: list[Example], rate: float) -> float:
    """One step, with a loss on the answers only."""
    import torch

    from kgbuild.models.precision import mixed_precision

    total = sum(len(answer) for _, answer in batch)
    mean = 0.0
    for part in _like_lengths(batch):
        width = max(map(_length, part))
        # Padding on the right needs no mask: no token attends to a later one.
        inputs = torch.tensor([p + a + [0] * (width - len(p) - len(a)) for p, a in part])
        targets = torch.full_like(inputs, -100)
        for n, (prompt, answer) in enumerate(part):
            targets[n, len(prompt) - 1 : len(prompt) + len(answer) - 1] = torch.tensor(answer)
        kept = width - min(len(prompt) for prompt, _ in part) + 1
        with mixed_precision(model.device):
            output = model(input_ids=inputs.to(model.device), logits_to_keep=kept, use_cache=False)
        logits = output.logits[:, -kept:].flatten(0, 1).float()
        wanted = targets[:, -kept:].flatten().to(model.device)
        loss = torch.nn.functional.cross_entropy(logits, wanted, reduction="sum") / total
        loss.backward()
        mean += loss.item()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.param_groups[0]["lr"] = rate
    optimizer.step()
    optimizer.zero_grad()
    return mean


def _like_lengths(batch: list[Example]) -> list[list[Example]]:
    """A batch in parts that each need little padding and bounded memory."""
    parts: list[list[Example]] = []
    for example in sorted(batch, key=_length, reverse=True):
        width = _length(parts[-1][0]) if parts else 0
        if parts and _length(example) >= 0.7 * width and width * len(parts[-1]) < LONGEST_EXAMPLE:
            parts[-1].append(example)
        else:
            parts.append([example])
    return parts


def _resume(path: Path, run: str, model: Any, optimizer: Any) -> int:
    """Load the checkpoint, if there is one, and give the number of steps that it has done."""
    import torch

    if not path.exists():
        return 0
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
        same = state["run"] == run
    except Exception as error:  # torch raises several kinds for a damaged file
        raise UsageError(f"{path} is damaged. Delete it to train from the start") from error
    if not same:
        raise UsageError(
            f"{path} is of a run with other pairs or settings. Repeat that run's command to "
            "finish it, or delete the file to train from the start"
        )
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return state["step"]


def _save(folder: Path, model: Any, chat: Chat, card: dict[str, Any]) -> None:
    if chat.bare:
        # A server then gives the student the very prompt that it was trained on.
        chat.tokenizer.chat_template = BARE_TEMPLATE
    chat.tokenizer.save_pretrained(folder)
    (folder / hub.STUDENT_CARD).write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")
    model.generation_config.eos_token_id = chat.ends
    model.save_pretrained(folder)
    (folder / CHECKPOINT).unlink(missing_ok=True)
