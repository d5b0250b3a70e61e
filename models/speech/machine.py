"""Fitting the speech engine to the machine at hand."""

import ctypes
import mmap
import os
import platform
import sys
from contextlib import suppress
from functools import cache

import psutil

MAX_WORKERS = 4  # each holds its own buffers, so further cores become threads of these
WORKER_BYTES = 450 << 20
NICENESS = 5
# glibc's mallopt parameters.
TRIM_THRESHOLD, TOP_PAD, MMAP_MAX, ARENA_MAX = -1, -2, -4, -8
HEAP_BYTES = 900 << 20  # under the threshold for trimming


@cache
def prepare_process() -> None:
    """For the engine process only, before it imports NumPy or CTranslate2."""
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # its idle threads spin on the workers' cores
    if _has_glibc():
        # The encoder frees and asks again for 100 MB a layer. Left alone, glibc hands that back
        # to the kernel each time, and faulting it in again takes a fifth of the run.
        mallopt = ctypes.CDLL(None).mallopt
        for setting in (
            (TRIM_THRESHOLD, 1 << 30),
            (TOP_PAD, 32 << 20),
            (MMAP_MAX, 0),
            (ARENA_MAX, 1),
        ):
            mallopt(*setting)
        _prefer_huge_pages()
        os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "0")  # glibc keeps it already
    with suppress(psutil.AccessDenied):
        process = psutil.Process()
        if sys.platform == "win32":
            process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            process.nice(max(process.nice(), NICENESS))


def _prefer_huge_pages() -> None:
    """Marks the stretch of heap that the weights and buffers will take. It touches no memory."""
    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    if sys.platform == "linux" and (block := libc.malloc(HEAP_BYTES)):
        page = ctypes.c_void_p(block - block % mmap.PAGESIZE)
        libc.madvise(page, HEAP_BYTES, mmap.MADV_HUGEPAGE)
        libc.free(ctypes.c_void_p(block))


def return_memory() -> None:
    """Hands back what the allocator keeps of freed memory."""
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def _has_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"


def usable_cores() -> int:
    physical = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        return min(physical, len(os.sched_getaffinity(0)))
    return physical


def share_cores(cores: int, free_bytes: int) -> tuple[int, int]:
    """Workers, and threads for each. Separate windows scale better than threads on one window."""
    most = max(1, min(cores, MAX_WORKERS, free_bytes // WORKER_BYTES))
    workers = max(range(1, most + 1), key=lambda count: (cores // count * count, count))
    return workers, cores // workers
