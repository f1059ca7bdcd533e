"""VoID, DCAT and SPARQL service descriptions."""

from msgspec import Struct
from pyoxigraph import RdfFormat, Triple, parse

from kg.publish.dumps import Dump
from kg.publish.options import Publication
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS
from kg.rdf.terms import PREFIXES, literal

VOID = "http://rdfs.org/ns/void#"
DESCRIPTION_PREFIXES = {
    name: PREFIXES[name] for name in ("kg", "owl", "rdfs", "xsd", "dcterms")
} | {
    "void": VOID,
    "dcat": "http://www.w3.org/ns/dcat#",
    "spdx": "http://spdx.org/rdf/terms#",
    "prov": "http://www.w3.org/ns/prov#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
}
_MEDIA = "https://www.iana.org/assignments/media-types/"


class Edition(Struct, kw_only=True):
    """One state of a publication. `name` comes from its dumps' checksums.

    `issued` is when it first came out, and `modified` when it last became the newest or got other
    options. `version` is that of focused-kg.
    """

    name: str
    base: str
    title: str
    publisher: str | None
    license: str
    issued: str
    extraction: str
    has_text: bool
    documents: int
    entities: int
    example: str | None
    dumps: list[Dump]
    options: Publication | None = None
    # What it holds of the user's own: the properties of columns, and a count of saved summaries.
    own_properties: list[str] = []
    summaries: int = 0
    modified: str | None = None
    version: str | None = None

    @property
    def changed(self) -> str:
        return self.modified or self.issued

    @property
    def triples(self) -> int:
        return sum({dump.name.partition(".")[0]: dump.triples for dump in self.dumps}.values())

    @property
    def folder(self) -> str:
        return self.folder_under(self.base)

    def folder_under(self, base: str) -> str:
        return f"{base}editions/{self.name}/"


def _triples(turtle: str) -> list[Triple]:
    header = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in DESCRIPTION_PREFIXES.items())
    return list(dict.fromkeys(quad.triple for quad in parse(header + turtle, RdfFormat.TURTLE)))


def _data_set(node: str, base: str, title: str, entities: int, example: str | None) -> str:
    """What a served graph and a published one say alike."""
    return (
        f"{node} a void:Dataset, dcat:Dataset ; dcterms:title {literal(title)} ; void:entities {entities} ;"
        f" void:uriSpace {literal(base)} ; void:vocabulary kg: "
        + (f"; void:exampleResource <{example}> .\n" if example else ".\n")
    )


def describe_publication(editions: list[Edition]) -> list[Triple]:
    """The data set as its newest edition, which comes first, and the chain of the earlier ones."""
    edition, base = editions[0], editions[0].base
    here = f"{base}void.ttl#"
    node = f"<{here}dataset>"
    turtle = _edition(node, here, edition, base, edition.example)
    turtle += f"""{node} dcat:landingPage <{base}> ;
        dcat:hasCurrentVersion <{edition.folder}#dataset> .
        <{edition.folder}#dataset> rdfs:seeAlso <{edition.folder}void.ttl> .\n"""
    for former in editions[1:]:
        folder = former.folder_under(base)
        older = f"<{folder}#dataset>"
        turtle += (
            f"{node} dcat:previousVersion {older} . {older} rdfs:seeAlso <{folder}void.ttl> .\n"
        )
        turtle += _terms(older, former)
        node = older
    return _triples(turtle)


def describe_edition(edition: Edition, base: str) -> list[Triple]:
    """One edition under an IRI of its own. `base` is where its publication is now."""
    folder = edition.folder_under(base)
    node = f"<{folder}#dataset>"
    return _triples(
        _edition(node, f"{folder}void.ttl#", edition, base, None)
        + f"{node} dcat:landingPage <{folder}> ; dcat:isVersionOf <{base}void.ttl#dataset> ."
    )


def _terms(node: str, edition: Edition) -> str:
    holds = "hold the sentences" if edition.has_text else "leave the sentences out"
    return f"""{node} dcterms:title {literal(edition.title)} ; dcterms:license <{edition.license}> ;
        dcat:version "{edition.name}" ; dcterms:description "The dumps {holds}." ;
        dcterms:issued "{edition.issued}"^^xsd:dateTime ;
        dcterms:modified "{edition.changed}"^^xsd:dateTime .\n"""


def _edition(node: str, here: str, edition: Edition, base: str, example: str | None) -> str:
    software = " ".join(filter(None, ("focused-kg", edition.version, "with", edition.extraction)))
    turtle = _data_set(node, edition.base, edition.title, edition.entities, example)
    turtle += _terms(node, edition)
    turtle += f"""{node} void:triples {edition.triples} ; prov:wasGeneratedBy <{here}run> .
        <{here}run> a prov:Activity ; prov:startedAtTime "{edition.issued}"^^xsd:dateTime ;
            prov:wasAssociatedWith <{here}software> .
        <{here}software> a prov:SoftwareAgent ; rdfs:label {literal(software)} .
        kg: rdfs:isDefinedBy <{base}ontology.ttl> .\n"""
    if publisher := edition.publisher:
        is_iri = publisher.startswith(("http://", "https://"))
        turtle += f"{node} dcterms:publisher <{publisher if is_iri else f'{here}publisher'}> .\n"
        turtle += (
            "" if is_iri else f"<{here}publisher> a foaf:Agent ; foaf:name {literal(publisher)} .\n"
        )
    for dump in edition.dumps:
        url = edition.folder_under(base) + dump.name
        turtle += f"{node} void:dataDump <{url}> .\n" + _distribution(node, url, edition, dump)
        if dump.target:
            links = f"<{here}{dump.name.partition('.')[0]}>"
            turtle += f"""{node} void:subset {links} . {links} a void:Linkset ; void:dataDump <{url}> ;
                void:linkPredicate owl:sameAs ; void:triples {dump.triples} ;
                void:subjectsTarget {node} ; void:objectsTarget <{dump.target}> .\n"""
    return turtle


def _distribution(node: str, url: str, edition: Edition, dump: Dump) -> str:
    media_type = "text/turtle" if ".ttl" in dump.name else "application/n-triples"
    return f"""{node} dcat:distribution <{url}#file> . <{url}#file> a dcat:Distribution ;
        dcat:downloadURL <{url}> ; dcat:mediaType <{_MEDIA}{media_type}> ; dcterms:license <{edition.license}> ;
        dcat:compressFormat <{_MEDIA}application/gzip> ; dcat:byteSize "{dump.bytes}"^^xsd:nonNegativeInteger ;
        spdx:checksum <{url}#checksum> . <{url}#checksum> a spdx:Checksum ;
        spdx:algorithm spdx:checksumAlgorithm_sha256 ; spdx:checksumValue "{dump.sha256}"^^xsd:hexBinary .\n"""


def served_data_set(base: str) -> str:
    return f"{base}.well-known/void#dataset"


def describe_served(base: str, triples: int, entities: int, example: str | None) -> list[Triple]:
    node = f"<{served_data_set(base)}>"
    return _triples(
        _data_set(node, base, "A focused-kg knowledge graph", entities, example)
        + f"""{node} void:triples {triples} ; void:sparqlEndpoint <{base}sparql> .
        kg: rdfs:isDefinedBy <{base}ontology.ttl> .
        <{base}sparql> a dcat:DataService ; dcat:endpointURL <{base}sparql> ; dcat:servesDataset {node} ."""
    )


def describe_service(base: str) -> list[Triple]:
    iris = [s.iri for s in RESULT_FORMATS.values()] + [s.iri for s in RDF_FORMATS.values()]
    formats = ", ".join(f"<{iri}>" for iri in iris)
    return _triples(
        f"""<{base}sparql> a sd:Service ; sd:endpoint <{base}sparql> ; sd:supportedLanguage sd:SPARQL11Query ;
            sd:resultFormat {formats} ; sd:defaultDataset <{base}sparql#dataset> .
        <{base}sparql#dataset> a sd:Dataset ; sd:defaultGraph <{served_data_set(base)}> ."""
    )
