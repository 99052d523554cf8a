"""Greedy generation with transformers, on CUDA, MPS or the CPU."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from kgbuild.core.errors import EngineError, require
from kgbuild.core.records import digest
from kgbuild.models import hub
from kgbuild.models.llm.chat import Chat
from kgbuild.models.llm.messages import Reply, Request

# Float32 is the fast type on most processors, but doubles the memory of a 16-bit checkpoint.
LARGEST_IN_FLOAT32 = 4 << 30
BATCH_TOKENS = 16_384
BATCH_ROWS = 64


class LocalModel:
    def __init__(self, folder: Path, bare: bool) -> None:
        self._folder = folder
        tokenizer, self.model = _shared(folder, digest(hub.revision(str(folder))))
        self.chat = Chat(tokenizer, self.model, bare)
        self._context = getattr(self.model.config, "max_position_embeddings", None) or 1 << 15

    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[Request, Reply]]:
        from kgbuild.models.llm import packed

        rows = []
        for request in requests:
            prompt = self.chat.prompt(request.prompt)
            if (room := self._context - len(prompt)) > 0:
                guess = self.chat.answer(request.guess) if request.guess else []
                rows.append(packed.Row(request, prompt, min(request.limit, room), guess))
            else:
                cause = f"{len(prompt)} tokens are more than the model reads ({self._context})"
                yield request, Reply(error=cause)
        # Long ones first, so that a batch holds like lengths and the short ones fill the tail.
        rows.sort(key=lambda row: -len(row.prompt))
        if packed.suits(self.model):
            finished = packed.decode(self.model, rows, self.chat.ends)
        else:
            finished = self._padded(rows)
        try:
            for row in finished:
                ended = bool(row.reply) and row.reply[-1] in self.chat.ends
                text = self.chat.text(row.reply[:-1] if ended else row.reply)
                yield row.request, Reply(text, cut=not ended)
        except (RuntimeError, IndexError) as error:
            raise EngineError(
                f"the model {self._folder} failed: {hub.first_line(error)}"
            ) from error

    def _padded(self, rows: list[Any]) -> Iterator[Any]:
        """transformers' own loop, which suits an accelerator and every architecture."""
        import torch

        seq2seq = self.model.config.is_encoder_decoder
        pad = self.chat.tokenizer.pad_token_id
        pad = self.chat.ends[0] if pad is None else pad
        while rows:
            width = len(rows[0].prompt)
            size = max(1, min(BATCH_ROWS, BATCH_TOKENS // (width + rows[0].limit)))
            batch, rows = rows[:size], rows[size:]
            inputs = torch.full((len(batch), width), pad)
            mask = torch.zeros_like(inputs)
            for n, row in enumerate(batch):
                span = slice(len(row.prompt)) if seq2seq else slice(-len(row.prompt), None)
                inputs[n, span], mask[n, span] = torch.tensor(row.prompt), 1
            output = self.model.generate(
                input_ids=inputs.to(self.model.device),
                attention_mask=mask.to(self.model.device),
                max_new_tokens=min(max(row.limit for row in batch), self._context - width),
                do_sample=False,
                num_beams=1,
                repetition_penalty=1.0,
                eos_token_id=self.chat.ends,
                pad_token_id=pad,
            )
            for row, tokens in zip(batch, output[:, 1 if seq2seq else width :], strict=True):
                row.extend(tokens.tolist(), self.chat.ends)
                yield row


def device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def quieten() -> None:
    """Keep transformers' progress bars and advice off the user's terminal."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def load(folder: Path, dtype: Any = None) -> tuple[Any, Any]:
    """A folder's tokenizer and language model, on the best device."""
    require("torch", "neural")
    transformers = require("transformers", "neural")
    quieten()
    try:
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        kind = transformers.AutoModelForCausalLM
        if config.is_encoder_decoder:
            kind = transformers.AutoModelForSeq2SeqLM
        model, report = kind.from_pretrained(
            folder, dtype=dtype or _dtype(folder), output_loading_info=True
        )
        if missing := sorted(report["missing_keys"]):
            raise ValueError(f"it has no weights for {missing[0]}")
        if len(tokenizer) <= len(tokenizer.get_added_vocab()) + 1:
            raise ValueError("it has no tokenizer")
        return tokenizer, model.to(device()).eval()
    except Exception as error:  # each file format has errors of its own
        raise EngineError(
            f"cannot load {folder} as a language model: {hub.first_line(error)}"
        ) from error


@lru_cache(maxsize=2)
def _shared(folder: Path, revision: str) -> tuple[Any, Any]:
    """One copy of a model that is both the propositioner and the extractor."""
    return load(folder)


def _dtype(folder: Path) -> Any:
    import torch

    from kgbuild.models.precision import has_bf16

    if device() == "cuda":
        return torch.bfloat16 if has_bf16() else torch.float16
    if device() == "mps":
        return torch.float16
    size = sum(f.stat().st_size for f in folder.iterdir() if f.suffix in (".safetensors", ".bin"))
    return torch.float32 if size <= LARGEST_IN_FLOAT32 else torch.bfloat16
