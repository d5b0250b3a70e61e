"""The one download failure that lets the next candidate be tried."""

from core.errors import DependencyError


class Refused(DependencyError):
    pass
