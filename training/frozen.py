"""A frozen linear layer that multiplies in int8, which is twice as fast on a CPU."""

from functools import cache
from typing import Any

import torch
from torch import Tensor


class Frozen:
    def __init__(self, weights: Tensor, *, trains_through: bool) -> None:
        self._forward = _Product(weights)
        self._backward = _Product(weights.T) if trains_through else None

    def __call__(self, rows: Tensor) -> Tensor:
        return _Through.apply(rows, self._forward, self._backward)


class _Product:
    def __init__(self, weights: Tensor) -> None:
        turned = _turned(weights)
        scales = turned.abs().amax(1).double() / 127
        zeros = torch.zeros(len(weights), dtype=torch.long)
        quantised = torch.quantize_per_channel(turned, scales, zeros, 0, torch.qint8)
        self._packed = torch.ops.quantized.linear_prepack(quantised, None)

    def __call__(self, rows: Tensor) -> Tensor:
        turned = _turned(rows)
        scales = turned.abs().amax(1, keepdim=True).clamp_min(1e-20)
        product = torch.ops.quantized.linear_dynamic(turned.div_(scales), self._packed, True)
        return product.mul_(scales)


class _Through(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, forward: _Product, backward: _Product) -> Tensor:
        ctx.product = backward
        return forward(rows)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return ctx.product(gradient), None, None


def _turned(rows: Tensor) -> Tensor:
    """Turning both sides alike keeps their product, and spreads the outliers that int8 clips."""
    count, width = rows.shape
    height = 2 ** (width.bit_length() // 2 - 1)
    grid = rows.reshape(count, height, -1) @ _rotation(width // height)
    return (_rotation(height) @ grid).reshape(count, width)


@cache
def _rotation(size: int) -> Tensor:
    return torch.linalg.qr(torch.randn(size, size, generator=torch.Generator().manual_seed(0)))[0]
