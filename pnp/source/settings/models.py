"""The pydantic models that check settings."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from inspect import getmembers_static
from typing import Any, cast, get_type_hints

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    TypeAdapter,
    create_model,
)
from pydantic_core import CoreSchema, core_schema

from pnp.source.settings.base import Section


class Settings(BaseModel):
    """Base of a game's own sections of a project file. Keys are written with hyphens."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        populate_by_name=True,
        alias_generator=lambda name: name.replace("_", "-"),
    )


@cache
def model_of(kind: type) -> type[Settings]:
    """A field's `also` is another spelling of its key."""
    types = get_type_hints(kind, include_extras=True)
    keys: dict[str, Any] = {}
    for each in fields(kind):
        default = ... if each.default is MISSING else each.default
        if each.default_factory is not MISSING:
            default = Field(default_factory=each.default_factory)
        elif also := each.metadata.get("also"):
            default = Field(default, validation_alias=AliasChoices(each.name, also))
        keys[each.name] = types[each.name], default
    # A designer's subclass may have pydantic's validators.
    own = dict(getmembers_static(kind, lambda member: hasattr(member, "decorator_info")))
    return create_model(kind.__name__, __base__=Settings, __validators__=own, **keys)


reader_of: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def schema_of(kind: type[Section], handler: GetCoreSchemaHandler) -> CoreSchema:
    model = model_of(cast(type, kind))

    def read(written: Any, validate: core_schema.ValidatorFunctionWrapHandler) -> Section:
        if isinstance(written, kind):
            return written
        valid = validate(kind.spelt_out(written))
        section = kind.model_construct(valid.model_fields_set, **dict(valid))
        section.check()
        return section

    schema = handler.generate_schema(model)
    as_model = core_schema.plain_serializer_function_ser_schema(
        lambda section: model.model_construct(**section.given()), return_schema=schema
    )
    return core_schema.no_info_wrap_validator_function(read, schema, serialization=as_model)
