"""The RDF and result formats that the product writes."""

import re

from pyoxigraph import QueryResultsFormat, RdfFormat

RDF_FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
    "rdfxml": RdfFormat.RDF_XML,
}
RESULT_FORMATS = {
    "json": QueryResultsFormat.JSON,
    "xml": QueryResultsFormat.XML,
    "csv": QueryResultsFormat.CSV,
    "tsv": QueryResultsFormat.TSV,
}
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def xml_safe(xml: bytes) -> bytes:
    """XML 1.0 cannot hold most control characters, and Oxigraph writes them all the same.

    Each becomes one space, so offsets still hold. A parser would drop a bare carriage return.
    """
    return _NOT_XML.sub(b" ", xml).replace(b"\r", b"&#13;")
