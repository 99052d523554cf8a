"""A user message as a local model's tokens. Training and generation share this form."""

from typing import Any

from kgbuild.models.llm.prompts import defuse

BARE_TURN = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
BARE_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m['role'] }}\n{{ m['content'] }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


class Chat:
    def __init__(self, tokenizer: Any, model: Any, bare: bool) -> None:
        self.tokenizer = tokenizer
        self._seq2seq = model.config.is_encoder_decoder
        added = tokenizer.get_added_vocab()
        self._control = [token for token in added if len(token) > 2 and token[0] in "<["]
        self.bare = (bare and "<|im_end|>" in added) or not tokenizer.chat_template
        listed = model.generation_config.eos_token_id
        ends = [
            added.get("<|im_end|>"),
            tokenizer.eos_token_id,
            *(listed if isinstance(listed, list) else [listed]),
        ]
        # The first is the one that closes a turn.
        self.ends: list[int] = list(dict.fromkeys(end for end in ends if end is not None))

    def prompt(self, message: str) -> list[int]:
        message = defuse(message, self._control)
        if self._seq2seq:
            return self.tokenizer(message, verbose=False)["input_ids"]
        if self.bare:
            return self._tokens(BARE_TURN.format(message))
        turn = [{"role": "user", "content": message}]
        return self._tokens(
            self.tokenizer.apply_chat_template(
                turn, tokenize=False, add_generation_prompt=True, enable_thinking=False
            )
        )

    def answer(self, reply: str) -> list[int]:
        return self._tokens(defuse(reply, self._control)) + self.ends[:1]

    def text(self, tokens: list[int]) -> str:
        return self.tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )

    def _tokens(self, text: str) -> list[int]:
        return self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]
