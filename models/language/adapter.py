"""The shipped adapter, which teaches SmolLM2-1.7B to word minutes. Other models go without."""

import ctypes
import logging
import os
from pathlib import Path

import llama_cpp

from core.errors import DependencyError
from models.language.context import Context

ADAPTER = Path(__file__).parent / "wording.gguf"
# Files of one model carry many names, so it is known by its shape.
TRAINED_FOR = {
    "general.architecture": "llama",
    "tokenizer.ggml.pre": "smollm",
    "llama.block_count": "24",
    "llama.embedding_length": "2048",
    "llama.rope.freq_base": "130000.000000",
}


def fits(llama: llama_cpp.Llama) -> bool:
    return TRAINED_FOR.items() <= llama.metadata.items()


class Adapter:
    def __init__(self, llama: llama_cpp.Llama, context: Context) -> None:
        # Else llama.cpp prints a line for each tensor, to say that it will not repack it.
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL)
        loaded = llama_cpp.llama_adapter_lora_init(llama.model, os.fsencode(ADAPTER))
        if not loaded:
            raise DependencyError(f"{ADAPTER} is missing or damaged. Install Minutebook again.")
        self._context = context.handle
        self._list = (llama_cpp.llama_adapter_lora_p_ctypes * 1)(loaded)  # freed with the model

    def switch(self, *, on: bool) -> None:
        llama_cpp.llama_set_adapters_lora(self._context, self._list, on, (ctypes.c_float * 1)(1))
