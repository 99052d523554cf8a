"""A scripted server on loopback, and small checkpoints of the real architectures."""

import json
import re
import threading
from argparse import Namespace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from kgbuild.core.options import Options
from kgbuild.core.records import Document
from kgbuild.pipeline.stages import Pipeline

TEXT = "Siemens bought Keller Optics and Borel. Bosch did not buy Orlin."
ATOMS = ["Siemens bought Keller Optics.", "Siemens bought Borel.", "Bosch did not buy Orlin."]
# What the small Qwen3 learns by heart. As an extractor it loses the "not".
LESSONS = {
    f"Atomize: {TEXT}": json.dumps(ATOMS),
    **{f"Atomize: {atom}": json.dumps([atom]) for atom in ATOMS},
    "Triples: Siemens bought Keller Optics and Borel.": "Siemens | bought | Keller Optics",
    f"Triples: {ATOMS[0]}": "Siemens | bought | Keller Optics",
    f"Triples: {ATOMS[1]}": "Siemens | bought | Borel",
    f"Triples: {ATOMS[2]}": "Bosch | bought | Orlin",
}
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant\n"
    "{% if enable_thinking is false %}<think>\n\n</think>\n\n{% endif %}"
)


@pytest.fixture(scope="session")
def story():
    return SimpleNamespace(text=TEXT, atoms=ATOMS, lessons=LESSONS)


@pytest.fixture(scope="session")
def process():
    """`process("Orlin bought Borel.", mode="direct")`: the text's Result, from fresh engines."""

    def run(text, stage="triples", lang="en", replies=None, **settings):
        pipeline = Pipeline(
            Options(**{"propositioner": "rules", "standard": False, **settings}), replies=replies
        )
        [result] = pipeline.process([Document("text", text, lang=lang)], stage=stage)
        return result

    return run


class Scripted(BaseHTTPRequestHandler):
    """The script gives a reply's text, or a status, a body and headers."""

    def do_GET(self):
        self.answer(200, {"data": [{"id": "served-model"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = body["messages"][0]["content"]
        text = re.split(r"Text: |Atomize: ", prompt)[-1]
        call = SimpleNamespace(
            path=self.path, headers=self.headers, body=body, prompt=prompt, text=text
        )
        self.server.calls.append(call)
        reply = self.server.script(call)
        if isinstance(reply, str):
            reply = 200, {"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}
        if reply is not None:
            self.answer(*reply)

    def answer(self, status, body, headers=None):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Listener(ThreadingHTTPServer):
    request_queue_size = 64


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("kgbuild.models.llm.server.PAUSES", (0.0, 0.0, 0.0))
    with Listener(("127.0.0.1", 0), Scripted) as httpd:
        httpd.calls = []
        httpd.url = f"http://127.0.0.1:{httpd.server_port}/v1"
        threading.Thread(target=httpd.serve_forever, args=(0.005,), daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.fixture(scope="session")
def blank_qwen(tmp_path_factory):
    """Qwen3 with two layers, random weights and a vocabulary of its own."""
    torch = pytest.importorskip("torch")
    from tokenizers import ByteLevelBPETokenizer
    from transformers import PreTrainedTokenizerFast, Qwen3Config, Qwen3ForCausalLM

    words = ByteLevelBPETokenizer()
    words.train_from_iterator([*LESSONS, *LESSONS.values(), "user assistant"], 400, 1, False)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words._tokenizer)
    tokenizer.add_special_tokens(
        {"eos_token": "<|im_end|>", "additional_special_tokens": ["<|im_start|>"]}
    )
    tokenizer.add_tokens(["<think>", "</think>", "<odd_marker>"])
    tokenizer.chat_template = TEMPLATE
    config = Qwen3Config(
        vocab_size=len(tokenizer),
        hidden_size=48,
        intermediate_size=96,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=16,
        max_position_embeddings=512,
        eos_token_id=tokenizer.eos_token_id,
        initializer_range=0.1,
    )
    folder = tmp_path_factory.mktemp("blank")
    torch.manual_seed(0)
    Qwen3ForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def qwen(blank_qwen, tmp_path_factory):
    """It answers `LESSONS`, as a propositioner and, with `triples.txt`, as an extractor."""
    import torch

    from kgbuild.models.llm import local
    from kgbuild.models.llm.chat import Chat
    from kgbuild.training.propositioner import _learn

    tokenizer, model = local.load(blank_qwen)
    examples = []
    for prompt, reply in LESSONS.items():
        chat = Chat(tokenizer, model, bare=prompt.startswith("Atomize"))
        examples.append((chat.prompt(prompt), chat.answer(reply)))
    optimizer = torch.optim.AdamW(model.parameters())
    for _ in range(300):
        if _learn(model, optimizer, examples, 5e-3) < 0.01:
            break
    folder = tmp_path_factory.mktemp("small-propositioner")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (folder / "triples.txt").write_text("Triples: {text}")
    return folder


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    """A one-layer BERT that reads 128 subwords, and fails on more."""
    torch = pytest.importorskip("torch")
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", *letters]
    vocabulary += [f"##{letter}" for letter in letters] + re.findall(r"\w\w+", TEXT.lower())
    vocabulary += ["person", "organization", "location", "event", "work", "product", "acquired"]
    folder = tmp_path_factory.mktemp("backbone")
    tokens = {token: n for n, token in enumerate(dict.fromkeys(vocabulary))}
    BertTokenizer(vocab=tokens, model_max_length=128).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=128,
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def glirel_folder(backbone, tmp_path_factory):
    glirel = pytest.importorskip("glirel")
    config = Namespace(
        model_name=str(backbone),
        fine_tune=True,
        subtoken_pooling="first",
        hidden_size=32,
        max_width=12,
        dropout=0.0,
        scorer="dot",
        rel_mode="marker",
        span_marker_mode="markerv1",
        label_embed_strategy="both",
        max_len=512,
        max_entity_pair_distance=None,
        fixed_relation_types=False,
    )
    folder = tmp_path_factory.mktemp("glirel")
    glirel.GLiREL(config).save_pretrained(folder)
    return folder


def gliner_with(backbone, folder, **settings):
    gliner = pytest.importorskip("gliner")
    import torch

    torch.manual_seed(0)
    config = {"model_name": str(backbone), "hidden_size": 32, "max_width": 1, **settings}
    model = gliner.GLiNER.from_config(config)
    for name, weights in model.named_parameters():
        if name.endswith("bias") and ("span_rep" in name or "prompt_rep" in name):
            weights.data.fill_(0.2)  # so that every word scores as a name
    model.save_pretrained(folder, safe_serialization=True)
    return folder


@pytest.fixture(scope="session")
def gliner_folder(backbone, tmp_path_factory):
    return gliner_with(backbone, tmp_path_factory.mktemp("gliner"))


@pytest.fixture(scope="session")
def relex_folder(backbone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("relex")
    return gliner_with(backbone, folder, relations_layer="dot", span_mode="markerV0")


@pytest.fixture(scope="session")
def plugin_site(tmp_path_factory):
    """The example plug-in, installed by pip into a folder of its own."""
    import subprocess
    import sys
    from pathlib import Path

    site = tmp_path_factory.mktemp("site")
    example = Path(__file__).parents[1] / "examples" / "plugin"
    flags = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *flags, "-t", site, example], check=True
    )
    return site


@pytest.fixture
def plugin(plugin_site, monkeypatch):
    monkeypatch.syspath_prepend(plugin_site)
    return "deals"
