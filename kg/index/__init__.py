"""The tantivy tables: texts, records, sentences and entities."""
