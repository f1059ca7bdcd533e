"""Link each entity of a record."""

from kg.linking.builtin import builtin_link
from kg.records import Link, Record, Settings


def link_entities(record: Record, settings: Settings) -> list[Link | None]:
    entities = record.annotations.entities
    return [builtin_link(entity, entities) for entity in entities]
