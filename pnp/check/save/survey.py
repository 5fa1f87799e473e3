"""What the check of a save has found, before its pictures are compared with the cards."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace

from pnp.check.built import Built
from pnp.check.save.claims import Claim
from pnp.errors import Problem
from pnp.source.model import Deck


@dataclass(frozen=True)
class SaveSurvey:
    problems: tuple[Problem, ...]
    claims: dict[Claim, str] = field(default_factory=dict)  # each with a card that makes it
    props: tuple[Deck, ...] = ()

    def all_problems(self, built: Built, borne_out: Container[Claim] = ()) -> list[Problem]:
        from pnp.check.save.pictures import Pictures  # NumPy, which the survey does without

        pictures = Pictures(
            built.folder, (*built.project.decks, *self.props), built.project.table.dpi
        )
        return [*self.problems, *with_advice(pictures.problems(self.claims, borne_out))]


def with_advice(problems: Iterable[Problem]) -> list[Problem]:
    return [
        replace(problem, message=f"{problem.message}; build again")
        if problem.severity == "error" and not problem.message.endswith("again")
        else problem
        for problem in dict.fromkeys(problems)
    ]
