"""Checks parsed files against their models, and names each mistake."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pqkit.errors import UsageError

Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], data: object, path: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        mistakes = []
        for mistake in error.errors():
            place = ".".join(str(part) for part in mistake["loc"])
            reason = "no such field" if mistake["type"] == "extra_forbidden" else mistake["msg"]
            reason = reason.removeprefix("Value error, ")
            mistakes.append(f"{place}: {reason}" if place else reason)
        raise UsageError(f"{path}: {'; '.join(mistakes)}") from None
