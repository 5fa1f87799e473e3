"""pnp replay"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from pnp.cli.options import json_option, trust_option
from pnp.cli.reporting import report
from pnp.errors import Problem
from pnp.rules.replay import Answer, replay_files
from pnp.source.request import Request


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@json_option
@click.option(
    "--engine",
    type=click.Choice(["model", "lua"], case_sensitive=False),
    default="model",
    show_default=True,
    help="The Python model, or the Lua rules that the table runs.",
)
@click.option("--project", metavar="GAME", help="Use this copy of the game, not the bundled one.")
@click.option(
    "--as",
    "viewer",
    type=click.IntRange(min=0),
    metavar="N",
    help="Also show all that player N knows; 0 is a spectator.",
)
@click.option("--explain", is_flag=True, help="Also show which line of the rules did what.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, like cp1252.")
@trust_option
def command(
    files: tuple[Path, ...],
    as_json: bool,
    engine: str,
    project: str | None,
    viewer: int | None,
    explain: bool,
    encoding: str | None,
    trust: bool,
) -> None:
    """Replay the game records in .json or .jsonl files. Each gets a line that says who is to move
    and their legal moves, or the result."""
    request = Request(project, trust=trust) if project else None
    has_failed, notes = False, list[Problem]()
    explained: list[Any] | None = [] if explain else None
    for answer in replay_files(files, engine == "lua", request, viewer, encoding, notes, explained):
        more = {} if explained is None else {"explain": list(map(_explained_json, explained))}
        for line in _explained_lines(explained) if explained and not as_json else ():
            click.echo(line)
        if isinstance(answer, Problem):
            has_failed = True
            report([answer])
            if as_json:  # keeps the later answers on the lines of their records
                click.echo(json.dumps({"error": str(answer), **more}))
        elif as_json:
            fields = {"player": answer.player, "legal": answer.legal, "result": answer.result}
            click.echo(
                json.dumps(fields | ({} if viewer is None else {"view": answer.view}) | more)
            )
        else:
            number = f", record {answer.filed.number}" if answer.filed.number else ""
            click.echo(f"{answer.filed.place}{number}: {_in_words(answer)}")
            if viewer is not None:
                click.echo(f"  view: {json.dumps(answer.view, ensure_ascii=False)}")
    report(notes)
    if has_failed:
        raise click.exceptions.Exit(1)


def _explained_json(each: Any) -> dict[str, Any]:
    steps = [{"line": line, "text": text, "changes": did} for line, text, did in each.steps]
    return {"move": each.move or None, "player": each.player or None, "steps": steps}


def _explained_lines(explained: list[Any]) -> Iterator[str]:
    for number, each in enumerate(explained):
        yield f"move {number}, player {each.player}: {each.move}" if number else "set-up"
        for line, text, changes in each.steps:
            yield f"  line {line}: {text}"
            yield from (f"      -> {change}" for change in changes)


def _in_words(answer: Answer) -> str:
    if answer.result is None:
        return f"player {answer.player} to move: {', '.join(answer.legal)}"
    details = {key: value for key, value in answer.result.items() if key != "winner"}
    winner = answer.result.get("winner")
    parts = [f"player {winner} wins" if winner else "a draw"]
    parts += [f"{key} {json.dumps(value, ensure_ascii=False)}" for key, value in details.items()]
    return "; ".join(parts)
