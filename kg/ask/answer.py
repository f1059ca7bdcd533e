"""An answer as people read it."""

from msgspec import Struct

from kg.read.facts import Citation
from kg.read.matches import NameMatch


class AnswerStep(Struct):
    """Something found on the way. `question` is None for a name that only led to the next document."""

    question: str | None
    answer: str
    source: Citation


class AnswerRelation(Struct):
    """The row of `Graph.relations` that an answer is part of, as all documents tell it."""

    type: str
    status: str
    statement: str
    documents: int
    disputed: bool
    iri: str


class Answer(Struct, kw_only=True):
    """`answer` is in the words of the first `evidence`, or is one of the question's choices, or is
    "yes", "no" or a deal's status. It is None when the documents do not say, and the evidence is then the nearest.

    `label`, `type` and `entity` are those of the entity that it names. `factuality` and `speaker` are those
    of the fact that it is part of, and `qualification` puts both in words unless it is plainly so.
    `earlier` has the other figures that were reported before it, the latest first.
    The first `supporting` sentences of the evidence bear the answer out; the rest are only near it.
    """

    question: str
    answer: str | None
    is_sure: bool = False
    label: str | None = None
    type: str | None = None
    entity: str | None = None
    factuality: str | None = None
    speaker: str | None = None
    qualification: str = ""
    relation: AnswerRelation | None = None
    steps: list[AnswerStep] = []
    earlier: list[AnswerStep] = []
    evidence: list[Citation] = []
    supporting: int = 0
    names: list[NameMatch] = []
    notes: list[str] = []

    @property
    def headline(self) -> str:
        """The answer with all that keeps it from being plainly so."""
        if self.answer is None:
            return "The documents do not say, as far as kg can find."
        is_party = self.type in ("Person", "Organization")
        is_short_name = is_party and len(self.label or "") > len(self.answer)
        words = f"{self.answer} ({self.label})" if is_short_name else self.answer
        words = words if self.is_sure else f"Perhaps: {words}"
        words += f", as of {self.evidence[0].date}" if self.earlier else ""
        return f"{words} [{self.qualification}]" if self.qualification else words
