"""What the table's code reads saves with."""

from pnp.source.formats.tts_saves import MAX_SAVE_BYTES, State, is_save, objects_in, read_save

__all__ = ["MAX_SAVE_BYTES", "State", "is_save", "label", "objects_in", "read_save"]


def label(state: State) -> str:
    """An object as a message names it."""
    name = state.get("Nickname")
    named = f" `{name[:60]}`" if name and isinstance(name, str) else ""
    guid = f" (GUID {state['GUID']})" if state.get("GUID") else ""
    return f"{state.get('Name') or 'object'}{named}{guid}"
