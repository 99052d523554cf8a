"""Chooses between bfloat16 and float32 for this machine."""

from typing import Any

import torch


def has_bf16() -> bool:
    """Whether the processor computes in bfloat16. Emulated, it is many times slower."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def best_dtype() -> Any:
    return torch.bfloat16 if has_bf16() else torch.float32


def mixed_precision(device: Any) -> Any:
    """For a forward pass in training: products in bf16 where that pays, weights in float32."""
    if device.type not in ("cpu", "cuda") or best_dtype() != torch.bfloat16:
        return torch.autocast("cpu", enabled=False)
    return torch.autocast(device.type, torch.bfloat16)
