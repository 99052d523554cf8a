"""Where 16-bit arithmetic pays."""

from typing import Any

import torch


def best_dtype() -> Any:
    """bf16 where the processor computes in it; emulated, it is many times slower than float32."""
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.bfloat16 if native else torch.float32


def mixed_precision(device: Any) -> Any:
    """For a forward pass in training: products in bf16 where that pays, weights in float32."""
    if device.type not in ("cpu", "cuda") or best_dtype() != torch.bfloat16:
        return torch.autocast("cpu", enabled=False)
    return torch.autocast(device.type, torch.bfloat16)
