"""The prompts, as files beside this one, and the user's own from `--prompt`."""

import re
from collections.abc import Iterable
from pathlib import Path

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options

_PLACEHOLDER = re.compile(r"\{(text|relations|head|tail)\}")
# What the common chat templates treat as a turn's edge, and servers would honour inside a message.
_CONTROL = re.compile(
    r"<(?=[|｜][^\s<>]{1,40}>|/?(?:think|s|tool_call|tool_response|bos|eos)>|(?:start|end)_of_\w+>)"
    r"|\[(?=/?(?:INST|SYSTEM_PROMPT)\])"
)


def shipped(name: str) -> str:
    return Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").strip()


def for_run(options: Options) -> str | None:
    """The text of `--prompt`, if it is given."""
    if not options.prompt:
        return None
    try:
        data = Path(options.prompt).read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read the prompt {options.prompt}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"the prompt {options.prompt} is not UTF-8 text") from error
    if "{text}" not in text:
        raise UsageError(f"the prompt {options.prompt} needs {{text}} where the text is to go")
    return text.replace("\r\n", "\n").strip()


def fill(template: str, **values: str) -> str:
    """Fill the placeholders in one pass, so that braces in a document or a prompt are just text."""
    return _PLACEHOLDER.sub(lambda m: defuse(values.get(m[1], m[0])), template)


def defuse(text: str, tokens: Iterable[str] = ()) -> str:
    """Put a space inside each chat control token, and inside a tokenizer's own `tokens`."""
    for token in tokens:
        text = text.replace(token, f"{token[0]} {token[1:]}")
    return _CONTROL.sub(r"\g<0> ", text)
