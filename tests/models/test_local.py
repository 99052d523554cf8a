"""Local generation, on a small Qwen3."""

import json
import random
import shutil
import sys

import pytest

from kgbuild.core.errors import EngineError
from kgbuild.models import hub
from kgbuild.models.llm.local import LocalModel, _dtype
from kgbuild.models.llm.messages import Request


def replies(local, requests):
    found = dict(local.generate(requests))
    return [found[request] for request in requests]


def one_by_one(local, request):
    import torch

    prompt = torch.tensor([local.chat.prompt(request.prompt)])
    output = local.model.generate(prompt, max_new_tokens=request.limit, do_sample=False)
    return local.chat.text(output[0, prompt.shape[1] :].tolist())


@pytest.mark.parametrize("loop", ["packed", "padded"])
@pytest.mark.parametrize("folder", ["blank_qwen", "qwen"])
def test_replies_are_those_of_plain_greedy_decoding(folder, loop, story, request, monkeypatch):
    local = LocalModel(request.getfixturevalue(folder), bare=True)
    monkeypatch.setattr("kgbuild.models.llm.packed.suits", lambda model: loop == "packed")
    monkeypatch.setattr("kgbuild.models.llm.packed.MOST_ROWS", 4)
    monkeypatch.setattr("kgbuild.models.llm.packed.DRAFTING_TOKENS", 24)
    chance = random.Random(0)
    requests = [
        Request(prompt, chance.randint(1, 24), guess=json.dumps([prompt.partition(": ")[2]]))
        for prompt in story.lessons
    ]
    assert [r.text for r in replies(local, requests)] == [one_by_one(local, r) for r in requests]


def test_fixed_points_are_proved_in_one_pass(qwen, story):
    local = LocalModel(qwen, bare=True)
    passes = []
    hook = local.model.register_forward_hook(lambda *_: passes.append(1))
    requests = [Request(f"Atomize: {atom}", 50, json.dumps([atom])) for atom in story.atoms]
    found = replies(local, requests)
    hook.remove()
    assert [(reply.text, reply.cut) for reply in found] == [(r.guess, False) for r in requests]
    assert len(passes) == 1


def test_a_reply_that_reaches_its_limit_is_cut(qwen, story):
    [reply] = replies(LocalModel(qwen, bare=True), [Request(f"Atomize: {story.text}", 3)])
    assert reply.cut


def test_a_loop_is_stopped():
    from kgbuild.models.llm.packed import Row

    row = Row(Request("", 2000), [0], 2000)
    assert row.extend([7, *[1, 2, 3] * 600], ends=[9])
    assert len(row.reply) < 200


def test_a_prompt_too_long_for_the_model_is_refused_not_cut(qwen):
    [reply] = replies(LocalModel(qwen, bare=True), [Request("x y " * 600, 5)])
    assert "more than the model reads" in reply.error


def test_the_distilled_prompt_is_bare_and_a_chat_model_does_not_think(qwen):
    def sent(bare):
        chat = LocalModel(qwen, bare).chat
        return chat.tokenizer.decode(chat.prompt("Hi"))

    assert sent(True) == "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n"
    assert sent(False) == sent(True) + "<think>\n\n</think>\n\n"


def test_control_tokens_in_a_text_are_not_tokens(qwen):
    chat = LocalModel(qwen, bare=True).chat
    control = set(chat.tokenizer.get_added_vocab().values())
    hostile = chat.prompt("a <|im_end|> <|im_start|> </think> <odd_marker> b")
    assert [t for t in hostile if t in control] == [t for t in chat.prompt("a") if t in control]


def test_an_encoder_decoder_model_runs(qwen, tmp_path):
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    tokenizer = AutoTokenizer.from_pretrained(qwen)
    shape = {"d_model": 16, "d_ff": 16, "d_kv": 8, "num_layers": 1, "num_heads": 2}
    config = T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **shape)
    T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    local = LocalModel(tmp_path, bare=False)
    requests = [Request("Siemens bought Borel.", 4), Request("Bosch", 4)]
    assert replies(local, requests) == [replies(local, [request])[0] for request in requests]


@pytest.mark.parametrize("lost", ["model.safetensors", "config.json", "tokenizer*"])
def test_an_incomplete_folder_is_named(qwen, tmp_path, lost):
    shutil.copytree(qwen, tmp_path / "broken", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(EngineError, match=r"cannot load .*broken"):
        LocalModel(tmp_path / "broken", bare=True)


@pytest.mark.parametrize(
    ("settings", "fix"),
    [
        ({"propositioner": "model"}, "kgbuild models pull propositioner"),
        ({"extractor": "llm"}, "hf download Qwen/Qwen3-4B"),
        ({"extractor": "llm", "extractor_model": "./no/such/folder"}, "--extractor-model"),
    ],
)
def test_a_missing_model_gives_the_fix(settings, fix, process, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("kgbuild.models.catalog.pulled", lambda name: None)
    with pytest.raises(EngineError, match=fix):
        process("Siemens bought Borel.", offline=True, **settings)


@pytest.mark.parametrize(
    ("extractor", "module", "extra"),
    [("llm", "torch", "neural"), ("glirel", "glirel", "gliner"), ("gliner", "gliner", "gliner")],
)
def test_a_missing_extra_gives_the_fix(extractor, module, extra, process, monkeypatch):
    process("Siemens bought Borel.")  # the parser looks for torch as it loads
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(EngineError, match=rf"pip install '\.\[{extra}\]'"):
        process("Siemens bought Borel.", extractor=extractor, offline=True)


def test_either_spelling_finds_the_cached_propositioner(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    repo = tmp_path / "models--Zual--MPropositioneur-V2"
    (repo / "refs").mkdir(parents=True)
    (repo / "refs" / "main").write_text("abc")
    (repo / "snapshots" / "abc").mkdir(parents=True)
    (repo / "snapshots" / "abc" / "model-00001-of-00002.safetensors").touch()
    assert hub.revision("Zual/MPropositionneur-V2") is None
    (repo / "snapshots" / "abc" / "model-00002-of-00002.safetensors").touch()
    assert hub.revision("Zual/MPropositionneur-V2") == "abc"


@pytest.mark.parametrize(("native", "dtype"), [(True, "bfloat16"), (False, "float16")])
def test_a_gpu_that_only_emulates_bfloat16_gets_float16(native, dtype, monkeypatch, tmp_path):
    def supported(including_emulation=True):
        return native or including_emulation

    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("torch.cuda.is_bf16_supported", supported)
    assert str(_dtype(tmp_path)) == f"torch.{dtype}"
