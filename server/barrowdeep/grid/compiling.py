"""Compiling with Numba only once a kernel is used.

Importing Numba takes a quarter of a second, and no admin command needs it.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class _Waiting:
    """Stands in for a kernel until any in its module is used, and is then replaced there."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._function, self._options = function, options

    @cached_property
    def _compiled(self) -> Any:
        from numba import njit

        return njit(**self._options)(self._function)

    @cached_property
    def _ready(self) -> Any:
        # Kernels find each other among their module's globals.
        module = self._function.__globals__
        module |= {name: it._compiled for name, it in module.items() if isinstance(it, _Waiting)}
        return self._compiled

    def __call__(self, *arguments: Any) -> Any:
        return self._ready(*arguments)

    @property
    def py_func(self) -> Any:
        return self._ready.py_func


def njit(**options: Any) -> Callable[[F], F]:
    def stand_in(function: F) -> F:
        return cast(F, _Waiting(function, options))

    return stand_in
