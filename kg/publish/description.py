"""VoID, DCAT and SPARQL service descriptions, and the ontology as a list of terms."""

from collections import defaultdict

from msgspec import Struct
from pyoxigraph import RdfFormat, Triple, parse

from kg.publish.dumps import Dump
from kg.publish.options import Publication
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS
from kg.rdf.terms import KG, PREFIXES, literal, local_name
from kg.resources import ONTOLOGY
from kg.version import VERSION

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
    """One state of a publication. `name` comes from its dumps' checksums."""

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

    @property
    def triples(self) -> int:
        return sum(dump.triples for dump in self.dumps if dump.name.endswith(".nt.gz"))

    @property
    def folder(self) -> str:
        return f"{self.base}editions/{self.name}/"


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


def describe_publication(edition: Edition, earlier: list[Edition]) -> list[Triple]:
    """`earlier` has the newest first."""
    here = f"{edition.base}void.ttl#"
    node = f"<{here}dataset>"
    turtle = _data_set(node, edition.base, edition.title, edition.entities, edition.example)
    turtle += f"""{node} void:triples {edition.triples} ; dcterms:license <{edition.license}> ;
        dcterms:modified "{edition.issued}"^^xsd:dateTime ; dcat:version "{edition.name}" ;
        dcat:landingPage <{edition.base}> ; prov:wasGeneratedBy <{here}run> .
        <{here}run> a prov:Activity ; prov:startedAtTime "{edition.issued}"^^xsd:dateTime ;
            prov:wasAssociatedWith <{here}software> .
        <{here}software> a prov:SoftwareAgent ;
            rdfs:label {literal(f"focused-kg {VERSION} with {edition.extraction}")} .\n"""
    if publisher := edition.publisher:
        is_iri = publisher.startswith(("http://", "https://"))
        turtle += f"{node} dcterms:publisher <{publisher if is_iri else f'{here}publisher'}> .\n"
        turtle += (
            "" if is_iri else f"<{here}publisher> a foaf:Agent ; foaf:name {literal(publisher)} .\n"
        )
    for dump in edition.dumps:
        url = f"<{edition.folder}{dump.name}>"
        turtle += f"{node} void:dataDump {url} .\n" + _distribution(node, edition, dump)
        if dump.target:
            links = f"<{here}{dump.name.partition('.')[0]}>"
            turtle += f"""{node} void:subset {links} . {links} a void:Linkset ; void:dataDump {url} ;
                void:linkPredicate owl:sameAs ; void:triples {dump.triples} ;
                void:subjectsTarget {node} ; void:objectsTarget <{dump.target}> .\n"""
    for former in earlier:
        older = f"<{former.folder}#dataset>"
        turtle += f"""{node} dcat:previousVersion {older} . {older} dcat:version "{former.name}" ;
            dcterms:modified "{former.issued}"^^xsd:dateTime ; dcterms:license <{former.license}> ;
            rdfs:seeAlso <{former.folder}void.ttl> .\n"""
        node = older
    return _triples(turtle)


def _distribution(node: str, edition: Edition, dump: Dump) -> str:
    url = edition.folder + dump.name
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


def ontology_triples() -> list[Triple]:
    return [quad.triple for quad in parse(path=ONTOLOGY / "kg.ttl")]


def ontology_terms() -> list[dict[str, str]]:
    headings = {"Class": "Classes", "NamedIndividual": "Values"}
    terms: dict[str, dict[str, str]] = defaultdict(dict)
    for triple in ontology_triples():
        name, value = (
            str(triple.subject)[1:-1].removeprefix(KG),
            getattr(triple.object, "value", ""),
        )
        if not str(triple.subject).startswith(f"<{KG}"):
            continue
        if name and local_name(triple.predicate.value) == "comment":
            terms[name] |= {"name": name, "comment": value}
        elif name and value.startswith(PREFIXES["owl"]):
            terms[name]["kind"] = headings.get(local_name(value), "Properties")
    return list(terms.values())
