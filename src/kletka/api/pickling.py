"""Pickles what was defined in the user's own session, for other processes to load."""

import io
import pickle
from typing import Any

import cloudpickle

from kletka.errors import InputError


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Leaves out the random id that cloudpickle gives each class.

    With it a tournament would never resume. And loading it in this session would replace the
    methods of the user's own class with copies, blind to the notebook's later changes.
    """

    def reducer_override(self, value: object) -> Any:
        reduced = super().reducer_override(value)
        if isinstance(value, type) and reduced is not NotImplemented and len(reduced) > 2:
            make, (*arguments, _, extra), *rest = reduced
            return make, (*arguments, None, extra), *rest
        return reduced


def pickled(value: object, name: str) -> bytes:
    try:
        _Pickler(file := io.BytesIO()).dump(value)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"{name} can't be sent to another process: {error}") from None
    return file.getvalue()
