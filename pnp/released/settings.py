"""What the settings of pnp 0.1.0 could do as pydantic models. `moved` leads here."""

from typing import Any

from pnp.source.settings.base import Section
from pnp.source.settings.models import reader_of


def dump(self: Section, **options: Any) -> Any:
    return reader_of(type(self)).dump_python(self, **options)


def dump_json(self: Section, **options: Any) -> str:
    return reader_of(type(self)).dump_json(self, **options).decode()


def _json_schema(kind: type[Section], /, **options: Any) -> dict[str, Any]:
    return reader_of(kind).json_schema(**options)


def _validate_json(kind: type[Section], /, json_data: str | bytes, **options: Any) -> Any:
    return reader_of(kind).validate_json(json_data, **options)


json_schema = classmethod(_json_schema)
validate_json = classmethod(_validate_json)
