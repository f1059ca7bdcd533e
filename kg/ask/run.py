"""Answer one question from a snapshot."""

from datetime import timedelta

from msgspec.structs import replace
from tantivy import Query

from extract.errors import ModelError
from kg.ask.alternatives import alternatives_in, by_movement, by_verdicts, compares_times
from kg.ask.answer import Answer, AnswerRelation, AnswerStep
from kg.ask.candidates import Outcome, Step, is_beyond_doubt, is_same
from kg.ask.clues import Asked
from kg.ask.comparing import chosen
from kg.ask.from_facts import FactJudge
from kg.ask.judges import Judge, model_judge
from kg.ask.latest import figures_in_time
from kg.ask.periods import cut_off_in
from kg.ask.solving import Solver
from kg.ask.subjects import pair_in
from kg.ask.verdicts import verdict_on, wants_verdict
from kg.ask.wording import AUXILIARIES, asking_word, plainly
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.options import AskOptions
from kg.read.facts import Citation
from kg.read.reader import Reader
from kg.retrieve.question import spelling_notes
from kg.retrieve.sentence import PoolSentence
from kg.stemming import stems
from kg.store.snapshot import Snapshot

_FRESH = timedelta(days=2)
_NO_MODELS = "The answer is from the graph alone, as the models could not be had."


def ask(snapshot: Snapshot, options: AskOptions) -> Answer:
    judge, notes = _judge_for(options)
    question, scope = plainly(options.question), _scope(snapshot, options)
    if cut_off := cut_off_in(question):
        before = all_of([scope, *scope_filters(snapshot.sentences, None, until=cut_off[1])])
        # Documents that are undated, or all from later, can only tell of that time in words.
        if snapshot.sentences.count(before):
            question, scope = cut_off[0], before
            notes.append(f"Only the documents up to {cut_off[1]} were read.")
    solver = Solver(snapshot, scope, judge)
    asked = solver.asked(question)
    if not asked.clues:
        outcome = Outcome(None, notes=["The question has no word to look for."])
    elif wants_verdict(asked):
        outcome = verdict_on(solver, asked)
    elif _offers_choice(asked):
        outcome = _choice(solver, asked)
    else:
        outcome = _in_words(solver, asked)
    if cut_off and asked.sought.kind == "amount" and outcome.sentence:
        # The figure may have changed between its report and the day that is asked about.
        outcome.is_sure &= outcome.sentence.date >= (cut_off[1] - _FRESH).isoformat()
    if isinstance(judge, FactJudge) and outcome.standing:
        outcome.is_sure &= outcome.standing.is_asked
    if not outcome.is_sure:
        notes += spelling_notes(snapshot, asked.parsed, asked.text)
    answer = _shown(snapshot, asked, outcome, options.limit)
    answer.question, answer.notes = options.question, notes + answer.notes
    return answer


def _judge_for(options: AskOptions) -> tuple[Judge, list[str]]:
    try:
        return model_judge() if options.models else FactJudge(), []
    except ModelError as error:
        return FactJudge(), [f"{_NO_MODELS} {error}"]


def _scope(snapshot: Snapshot, options: AskOptions) -> Query:
    index = snapshot.sentences
    filters = scope_filters(index, options.collection, options.since, options.until)
    if keys := [snapshot.documents.named(name, options.collection) for name in options.documents]:
        filters.append(index.in_documents(keys))
    return all_of(filters)


def _offers_choice(asked: Asked) -> bool:
    """ "Who is older, A or B?" does, and "When did A or B win?" does not."""
    at = asking_word(asked.words)
    opening = asked.words[at or 0].text.lower()
    return opening in ("who", "which", "what") or (at is None and opening in AUXILIARIES)


def _choice(solver: Solver, asked: Asked) -> Outcome:
    """Where it offers two answers, the answer is one of them."""
    choice = alternatives_in(asked)
    if choice and compares_times(asked, choice):
        return by_movement(solver, asked, choice)
    if pair := pair_in(asked, "or"):
        return chosen(solver, asked, pair)
    if not choice or asking_word(asked.words) is not None:
        return _in_words(solver, asked)
    if outcome := by_verdicts(solver, choice):
        return outcome
    outcome = _in_words(solver, asked)
    named = [word for word in choice.words if {*stems(word)} <= {*stems(outcome.text or "")}]
    if len(named) != 1:
        return Outcome(None, outcome.sentence, passages=outcome.passages)
    outcome.is_sure = False
    return outcome


def _in_words(solver: Solver, asked: Asked) -> Outcome:
    candidates, passages = solver.solve(asked)
    answers = [candidate for candidate in candidates if candidate.is_answer]
    if not candidates:
        return Outcome(None, passages=passages)
    if not answers:
        # A sentence without the question's names is not near it, however the reader likes it.
        nearest = next((one for one in candidates if one.has_its_names), candidates[0])
        steps = [step for step in nearest.steps if step.question]
        return Outcome(None, nearest.span.sentence, steps=steps, passages=passages)
    best, *earlier = figures_in_time(solver, answers)
    agreeing = [one for one in answers if is_same(one.span.text, best.span.text)]
    if not earlier and not best.is_plainly_so:
        best = next((one for one in agreeing if one.is_plainly_so and one.is_sure), best)
    return Outcome(
        best.text,
        best.span.sentence,
        is_sure=is_beyond_doubt(best, [best, *answers]),
        entity=best.span.entity,
        standing=best.standing,
        relation=best.row,
        steps=best.steps,
        earlier=[Step(None, one.text, one.span.sentence) for one in earlier],
        agreeing=[one.span.sentence for one in agreeing],
        passages=passages,
    )


def _shown(snapshot: Snapshot, asked: Asked, outcome: Outcome, limit: int) -> Answer:
    reader = Reader(snapshot)

    def cited(sentence: PoolSentence) -> Citation:
        return reader.citation(sentence.document.record, sentence.number)

    def steps(found: list[Step]) -> list[AnswerStep]:
        return [AnswerStep(step.question, step.answer, cited(step.sentence)) for step in found]

    answer = Answer(
        question=asked.text,
        answer=outcome.text,
        is_sure=outcome.is_sure and outcome.text is not None,
        steps=steps(outcome.steps),
        earlier=steps(outcome.earlier),
        evidence=[cited(sentence) for sentence in _evidence(outcome)[:limit]],
        supporting=0 if outcome.text is None else min(len(_support(outcome)), limit),
        names=[term.match for term in asked.entities if term.match],
        notes=outcome.notes,
    )
    if outcome.sentence and outcome.entity is not None:
        profile = reader.profile(outcome.sentence.document.record, outcome.entity)
        answer.label, answer.type = profile.label, profile.type
        answer.entity = snapshot.iri("entity", profile.canonical)
    if standing := outcome.standing:
        (fact,) = reader.facts([standing.place])
        if not standing.is_told:
            fact = replace(fact, factuality="Asserted", negated=False, modality=None)
        if not standing.is_asked:
            fact.modality = None
        answer.factuality, answer.qualification = fact.factuality, fact.qualification()
        answer.speaker = str(fact.speaker) if fact.speaker else None
    if (row := outcome.relation) and row.status:
        iri, is_disputed = snapshot.iri("relation", row.slug), bool(row.disagreements)
        answer.relation = AnswerRelation(
            row.type, row.status, row.statement, row.documents, is_disputed, iri
        )
    return answer


def _support(outcome: Outcome) -> list[PoolSentence]:
    """The answer's own sentence, what led to it, and what bears it out."""
    own = [*filter(None, [outcome.sentence]), *(step.sentence for step in outcome.steps)]
    own += [*(step.sentence for step in outcome.earlier), *outcome.agreeing]
    return list(dict.fromkeys(own))


def _evidence(outcome: Outcome) -> list[PoolSentence]:
    """The support, and then a sentence of each other passage."""
    evidence = _support(outcome)
    for passage in outcome.passages:
        if not any(sentence in passage.sentences for sentence in evidence):
            evidence.append(passage.centre)
    return evidence
