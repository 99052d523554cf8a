import numpy as np
import pytest

from kgbuild.core.errors import EngineError
from kgbuild.models import encoder


def test_the_onnx_graph_gives_the_embeddings_of_transformers():
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = encoder.fetch(encoder.ENGLISH, False, print)
    text = "Greta Lunde has led Halvik Marine since 2004."
    with torch.inference_mode():
        given = transformers.AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
        states = transformers.AutoModel.from_pretrained(folder)(**given).last_hidden_state
    expected = states[0].mean(0).numpy()
    [found] = encoder.Encoder(encoder.Checkpoint(folder)).embed([text])
    assert found @ expected / np.linalg.norm(expected) > 0.98


def test_a_damaged_encoder_is_named(tmp_path):
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(EngineError, match="cannot load the encoder in"):
        encoder.Checkpoint(tmp_path)
