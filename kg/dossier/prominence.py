"""How far a document is about an entity, and which of its sentences opens that news."""

from kg.dossier.material import Material
from kg.retrieve.reports import is_report, sentences_before
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import content_stems

# The most headlines and captions that stand before a lead.
_CAPTIONS = 4
# A document that names it in this share of its sentences, or in so many, is all about it.
_FULL_SHARE, _FULL_COUNT = 0.35, 14
# A headline's subject is among so many of its words.
_SUBJECT_WORDS = 2


def prominence_in(material: Material, document: PoolDocument) -> float:
    """From 0 to 1, by its share of the sentences and its place in the title."""
    count = material.documents[document.key]
    share = min(max(count / max(len(document.prose), 1) / _FULL_SHARE, count / _FULL_COUNT), 1)
    title = content_stems(document.record.document.title)
    if not title:
        return share
    if not material.name_stems.isdisjoint(title[:_SUBJECT_WORDS]):
        return 0.6 + 0.4 * share
    return 0.5 * share + 0.3 * (not material.name_stems.isdisjoint(title))


def is_lead(material: Material, sentence: PoolSentence) -> bool:
    """The first whole sentence. The second will do where the first is a caption, or where the
    title names the entity and the first does not.
    """
    if sentence.position > _CAPTIONS or (before := sentences_before(sentence)) > 1:
        return False
    if not before:
        return True
    document = sentence.document
    earlier = [document.sentence(n) for n in document.prose[: sentence.position]]
    reports = [one for one in earlier if is_report(one)]
    is_titled = not material.name_stems.isdisjoint(document.title_stems)
    return not reports or (is_titled and reports[0].slugs.isdisjoint(material.slugs))
