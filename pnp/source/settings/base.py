"""What several sections of the project file share."""

from typing import Annotated, Any

from pydantic import BeforeValidator, model_validator

from pnp.source.formats.documents import Settings

NONE = "none"


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else () if value is None else value


Several = Annotated[tuple[str, ...], BeforeValidator(_several)]


class Section(Settings):
    """A key left empty counts as absent."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else data
        keys = {field.alias for field in cls.model_fields.values()}
        return {key: value for key, value in data.items() if value is not None or key not in keys}
