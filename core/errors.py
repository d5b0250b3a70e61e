"""Expected failures. A message is one sentence or two that name the cause and the cure."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class MinutebookError(Exception):
    code = "unexpected_error"
    exit_code = 1
    retryable = False


class UsageError(MinutebookError):
    code = "usage_error"
    exit_code = 2


class InputError(MinutebookError):
    code = "input_error"
    exit_code = 3


class ApprovalRequired(MinutebookError):
    code = "approval_required"
    exit_code = 4
    gate = "model_download"


class FetchRefused(ApprovalRequired):
    gate = "cloud_approval"


class DependencyError(MinutebookError):
    code = "dependency_error"
    exit_code = 5


class OperationFailed(MinutebookError):
    code = "operation_failed"
    exit_code = 6


class NetworkFault(OperationFailed):
    retryable = True


class Cancelled(OperationFailed):
    def __init__(self, message: str = "Cancelled. Run it again to go on from here.") -> None:
        super().__init__(message)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Words what the system says when `path` cannot be read."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot read {path} ({error.strerror}). Check the name and its permissions."
        ) from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Words what the system says when `path` cannot be written."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OperationFailed(
                f"The disk that holds {path} is full. Free some space and try again."
            ) from error
        raise InputError(
            f"Cannot write to {path} ({error.strerror}). Choose another folder."
        ) from error
