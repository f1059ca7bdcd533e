"""Answer a question that asks for words: from one passage, by its steps, or along a trail."""

from collections.abc import Sequence
from itertools import accumulate, chain, zip_longest

from tantivy import Query

from extract.lexicon.known import demonyms
from kg.ask.candidates import (
    Candidate,
    Solution,
    Step,
    best_first,
    count_agreement,
    is_beyond_doubt,
    is_same,
)
from kg.ask.clues import Asked, coverage
from kg.ask.descriptions import Description, descriptions_in
from kg.ask.judges import Context, Judge
from kg.ask.passages import Passage, PassageFinder
from kg.ask.rows import AskedRows
from kg.ask.spans import Span
from kg.ask.speech import voice_of
from kg.ask.standing import holder_of
from kg.ask.trails import Follower
from kg.ask.wording import Sought, name_runs
from kg.stemming import stems
from kg.store.snapshot import Snapshot

# How many words are rated and how many read: for a question, and for a step before it.
_EFFORT, _STEP_EFFORT = (1000, 350), (500, 220)
# How many passages are followed, and how many of the trails from them are read.
_FOLLOWED, _TRAILS_READ = 3, 3
# Words besides its names, where a name counts as two.
_ONE_STEP = 4
_MOST_STEPS, _DESCRIPTIONS, _MOST_TRIED = 3, 2, 4
# The share of its clues with which one passage settles a question: any, or a short and plain one.
_ALL_CLUES, _MOST_CLUES, _FEW_CLUES = 0.9, 0.5, 7
# The best passage by its clues is ahead of one with none by this much of a rating.
_CLUES = 8.0
# The least score of a step's answer, and what a sure one adds to the answer that follows from it.
_LEAST_STEP, _SURE_STEP, _STEP_BONUS = 6.0, 16.0, 7.0
# What a trail loses for each unit of clues that it is behind the best one, and at least.
_BEHIND, _TRAIL_COST = 0.6, 3.0


class Solver:
    def __init__(self, snapshot: Snapshot, scope: Query, judge: Judge) -> None:
        self._snapshot, self._scope, self.judge = snapshot, scope, judge
        self.finder = PassageFinder(snapshot, scope)
        self._followers: dict[Asked, Follower] = {}
        self._steps_tried = 0
        self._rows: dict[Asked, AskedRows] = {}

    def asked(self, text: str) -> Asked:
        return Asked(self._snapshot, text, self._scope)

    def follower(self, asked: Asked) -> Follower:
        if asked not in self._followers:
            self._followers[asked] = Follower(self._snapshot, self.finder, asked)
        return self._followers[asked]

    def solve(self, asked: Asked) -> Solution:
        """Each way is tried only if those before it leave a doubt."""
        descriptions = descriptions_in(asked)
        has_clause = any(one.has_clause for one in descriptions)
        direct = None if has_clause else self.directly(asked)
        is_plain = not descriptions and _is_of_one_step(asked)
        if direct and (is_plain or any(map(_settles, direct.candidates[:1]))):
            return direct
        stepwise, steps = self._by_steps(asked)
        if any(best.is_sure and best.bonus >= _STEP_BONUS for best in stepwise.candidates[:1]):
            others = direct.passages if direct else self.follower(asked).passages
            return Solution(stepwise.candidates, _in_turns(stepwise.passages, others))
        direct = direct or self.directly(asked)
        followed = self._along_trails(asked)
        # What a step has found is what the question describes, and not what it asks for.
        passed = [step.answer for step in steps]
        for candidate in (*direct.candidates, *followed.candidates):
            candidate.skips_step = has_clause and not candidate.steps
            if any(is_same(candidate.span.text, answer) for answer in passed):
                candidate.bonus -= _STEP_BONUS
                candidate.is_passed = has_clause and not coverage(
                    asked.focus, [candidate.span.sentence]
                )
        candidates = best_first([*direct.candidates, *stepwise.candidates, *followed.candidates])
        return Solution(candidates, _in_turns(stepwise.passages, followed.passages))

    def rows(self, asked: Asked) -> AskedRows:
        if asked not in self._rows:
            self._rows[asked] = AskedRows(self._snapshot, asked)
        return self._rows[asked]

    def directly(
        self, asked: Asked, sought: Sought | None = None, effort: tuple[int, int] = _EFFORT
    ) -> Solution:
        """From the passages with most clues, and those that tell of the relation asked about."""
        starts = self.follower(asked).starts
        told = self.finder.sentences(self.finder.in_scope(self.rows(asked).sentences()))
        shares = {Passage(sentence): 1.0 for sentence in told}
        shares |= {
            trail.passages[0]: trail.score / starts[0].score
            for trail in starts
            if trail.passages[0].centre not in told
        }
        contexts: dict[Passage, Context] = {
            passage: passage.context(asked.clues) for passage in shares
        }
        rated = _within(list(shares), contexts, effort[0])
        ratings = dict(
            zip(rated, self.judge.rate(asked, [contexts[p] for p in rated]), strict=True)
        )
        rated.sort(key=lambda passage: -ratings[passage] - _CLUES * shares[passage])
        read = _within(rated, contexts, effort[1])
        found = self.read(asked, [contexts[p] for p in read], [ratings[p] for p in read], sought)
        return Solution(best_first(found), [*rated, *(p for p in shares if p not in ratings)])

    def as_step(self, asked: Asked, sought: Sought | None = None) -> Solution:
        """With less reading, as a step names what it is about."""
        return self.directly(asked, sought, _STEP_EFFORT)

    def read(
        self,
        asked: Asked,
        contexts: Sequence[Context],
        ratings: Sequence[float],
        sought: Sought | None = None,
    ) -> list[Candidate]:
        """The best candidate of each context that has one."""
        sought, candidates = sought or asked.sought, []
        rows = self.rows(asked)
        found = self.judge.read(asked, sought, contexts)
        for context, rating, spans in zip(contexts, ratings, found, strict=True):
            narrowed = (span.narrowed(sought) for span in spans)
            candidates += best_first(
                Candidate(asked, sought, span, rating, list(context), row=rows.row_of(span))
                for span in narrowed
                if _may_answer(span, asked, sought)
            )[:1]
        count_agreement(candidates)
        return candidates

    def _by_steps(self, asked: Asked) -> tuple[Solution, list[Step]]:
        """Answer the innermost description, put the answer in its place, and ask again."""
        steps: list[Step] = []
        least, has_weak_step = _SURE_STEP, False
        while len(steps) < _MOST_STEPS and (resolved := self._first_step(asked)):
            description, inner = resolved
            name = _fullest_name(inner.span.narrowed(description.sought, always=True))
            steps.append(Step(inner.asked.text, name, inner.span.sentence))
            least = min(least, inner.score)
            has_weak_step |= not is_beyond_doubt(inner, [inner])
            asked = self.asked(description.replaced(asked, name))
        if not steps:
            return Solution([], []), steps
        last = self.directly(asked)
        for candidate in last.candidates:
            candidate.steps, candidate.has_weak_step = steps, has_weak_step
            candidate.bonus += _STEP_BONUS - (_SURE_STEP - least)
        passages = [Passage(step.sentence) for step in steps]
        return Solution(last.candidates, [*passages, *last.passages]), steps

    def _first_step(self, asked: Asked) -> tuple[Description, Candidate] | None:
        for description in descriptions_in(asked)[:_DESCRIPTIONS]:
            if self._steps_tried == _MOST_TRIED:
                break
            self._steps_tried += 1
            solution = self.as_step(self.asked(description.question(asked)), description.sought)
            for one in solution.candidates:
                is_found = one.score >= _LEAST_STEP and one.has_its_names
                # The only name in "a Dutch general" may be the question's own word.
                name = one.span.narrowed(description.sought, always=True)
                is_new = not one.span.restates(asked) and not asked.stems.issuperset(
                    stems(name.text)
                )
                if is_found and _has_name(one.span) and is_new:
                    return description, one
        return None

    def _along_trails(self, asked: Asked) -> Solution:
        follower = self.follower(asked)
        trails = follower.onward(follower.starts[:_FOLLOWED])
        chosen = trails[:_TRAILS_READ]
        contexts = [trail.context for trail in chosen]
        candidates = self.read(asked, contexts, self.judge.rate(asked, contexts))
        for candidate in candidates:
            trail = chosen[contexts.index(candidate.context)]
            if candidate.span.sentence in trail.passages[-1].sentences:
                candidate.steps = [Step(None, b.name, b.sentence) for b in trail.bridges]
            candidate.bonus += _BEHIND * (trail.score - trails[0].score) - _TRAIL_COST
        return Solution(best_first(candidates), [p for trail in trails for p in trail.passages])


def _may_answer(span: Span, asked: Asked, sought: Sought) -> bool:
    """A share is no price, and another firm's chairman is not this one's."""
    is_other_measure = sought.kind == "amount" and not span.is_of(sought)
    is_firm = _is_organisation(span) and not span.is_of(sought)
    is_nobody = sought.kind == "person" and (span.text.islower() or (is_firm and not sought.noun))
    is_ruled_out = is_other_measure or is_nobody or holder_of(span, asked) < 0
    is_ruled_out = is_ruled_out or _is_of_other_kind(span, asked, sought)
    return not is_ruled_out and voice_of(span, asked) != -1 and not span.restates(asked)


def _is_of_other_kind(span: Span, asked: Asked, sought: Sought) -> bool:
    """A person is no company, and "the Dutch coast" does not put a thing in "Dutch"."""
    if sought.kind == "place" and span.words in demonyms():
        is_origin = any(word.plain in ("from", "born") for word in asked.words)
        return not is_origin and sought.noun not in ("country", "nation")
    if sought.kind != "organisation" or span.entity is None:
        return False
    # A firm may be named after its founder, and typed as a person for that.
    entity = span.sentence.document.record.annotations.entities[span.entity]
    return entity.type == "Person" and bool(entity.sex or entity.titles) and not span.is_of(sought)


def _is_organisation(span: Span) -> bool:
    return span.entity is not None and bool(span.is_of(Sought("organisation")))


def _settles(candidate: Candidate) -> bool:
    """One passage has all that is asked, or so much of it that no other is needed."""
    needed = _ALL_CLUES if len(candidate.asked.clues) > _FEW_CLUES else _MOST_CLUES
    return (
        candidate.is_read and candidate.name_coverage > _ALL_CLUES and candidate.coverage > needed
    )


def _has_name(span: Span) -> bool:
    return span.entity is not None or any(m.form == "name" for m in span.mentions)


def _fullest_name(span: Span) -> str:
    entities = span.sentence.document.record.annotations.entities
    label = "" if span.entity is None else entities[span.entity].label
    return max(span.text, label, key=len)


def _is_of_one_step(asked: Asked) -> bool:
    """It has too few words to tell of two things. Two passages would only seem to answer it."""
    plain = len(asked.clues) - len(asked.name_clues)
    return plain + 2 * len(name_runs(asked.words)) <= _ONE_STEP


def _within(passages: list[Passage], contexts: dict[Passage, Context], words: int) -> list[Passage]:
    """The first ones, until they have so many words."""
    before = accumulate((sum(s.length for s in contexts[p]) for p in passages), initial=0)
    return [passage for passage, total in zip(passages, before, strict=False) if total < words]


def _in_turns(*rankings: list[Passage]) -> list[Passage]:
    return [passage for passage in chain.from_iterable(zip_longest(*rankings)) if passage]
