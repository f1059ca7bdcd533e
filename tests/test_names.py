"""Where a name begins and ends, and which of a document's names are one thing."""

import pytest
from statements import doing, label

from extract.keys import legal_form, middle_initials, name_key, spelled_out_key


def cases(table):
    """Each line is a text and, after "=>", the labels of its entities. An indented line goes on."""
    for line in table.strip().replace("\n  ", " ").splitlines():
        text, _, labels = line.partition(" => ")
        yield pytest.param(text, labels.split(" | "), id=text[:60])


WHOLE_NAMES = """
Zoë sold the café. => Zoë
Norvik rewrote the billing system in C# last year. => Norvik | C#
Norvik uses C#. => Norvik | C#
Norvik uses C++ and F# on .NET. => Norvik | C++ | F# | .NET
The 50% Club hired Ilse Marr. => 50% Club | Ilse Marr
Marr & Sons "North" bought the yard. => Marr & Sons "North"
Directive 2019/44 replaced Directive 2019/45. => Directive 2019/44 | Directive 2019/45
Invoice 2023-052 duplicates Invoice 2023-053. => Invoice 2023-052 | Invoice 2023-053
Regulation (EU) 2016/679 repealed Directive 95/46/EC.
  => Regulation (EU) 2016/679 | Directive 95/46/EC
Norvik sent Invoice No. 17 and Invoice #18. => Norvik | Invoice No. 17 | Invoice #18
Memo 44-B answers Report 2021/6. => Memo 44-B | Report 2021/6
Halvard AS sold a ship to Halvard Oy. => Halvard AS | Halvard Oy
Norvik won the case 5-4 and will order 500 ships. => Norvik
Brindle and Poor's Corp said it downgraded Norvale Inc. => Brindle and Poor's Corp | Norvale Inc.
The Qualifications and Curriculum Authority warned the government.
  => Qualifications and Curriculum Authority
The Food and Drink Federation met the Treasury and the Home Office.
  => Food and Drink Federation | Treasury | Home Office
Marks and Spencer has cut prices. => Marks and Spencer
Tarnbank cut its rate on Monday, according to Tarnbank and Finance Ministry officials.
  => Tarnbank | Finance Ministry
The Senate and Commerce Department agreed. => Senate | Commerce Department
Secretary of State Gil Marsh met Finance Minister Anna Holt. => Gil Marsh | Anna Holt
Ben Holt QC met the Deputy Prime Minister. => Ben Holt
Respondent Dravik Corp. sold the yard. => Dravik Corp.
Caroline of Brunswick met King Louis IX of Hesse in Hesse.
  => Caroline of Brunswick | Louis IX of Hesse | Hesse
The Duchess of Visby opened the yard. => Duchess of Visby
The Tarn Fire and Rescue Service closed the quay. => Tarn Fire and Rescue Service
<MacTarn and Holt Group> bought the yard. In May, MacTarn and Holt, owned by Ilse Marr, sold it.
  => MacTarn and Holt Group | Ilse Marr
Norvik bought <Pilot Sea Freight> in May. => Norvik | Pilot Sea Freight
She enrolled at Marr College, Dublin. => Marr College, Dublin
He left the University of Ohio at Dayton. => University of Ohio at Dayton
Norvik sponsors the Premier League. => Norvik | Premier League
Lance Corporal Barry Holt and Det Insp Anna Rell met Cllr Ben Voss. => Barry Holt | Anna Rell | Ben Voss
The yard burned. (AP Photo/Ilse Marr) => AP | Ilse Marr
Pensioner Gil Marsh, 80, spoke. => Gil Marsh
Jon Tarvik won a medal. Pte Tarvik was hurt. => Jon Tarvik
Rep. Ed Marr, D-Mass., and Sen. Tom Holt (R-Texas) spoke. => Ed Marr | Tom Holt
"""

ONE_THING = """
Ingrid Voss, née Dahlin, founded the yard. Ingrid Dahlin studied law in Tartu.
  => Ingrid Voss | Tartu
Lena Brisk, née Aho, chairs the board. Her father, Pekka Aho, was a pilot. => Lena Brisk | Pekka Aho
Lena Brisk, whose maiden name was Aho, chairs the board. Lena Aho studied law. => Lena Brisk
Karin Holt (born Karin Esk) runs the port. Karin Esk studied law. => Karin Holt
Karin Holt (born Karin Esk; 4 May 1950) is a pilot. Karin Esk studied law. => Karin Holt
Lena Brisk chairs the board. She was born Lena Aho in 1961. => Lena Brisk
Mona Brandt, also known as Mona Selk, owns the ferry. Mona Selk paid the fine. => Mona Brandt
Tom Berg (born 4 May 1950 in Oslo), known as Tommo, is a singer. Tommo sang. => Tom Berg | Oslo
Peter Quill, alias Pete Lorimer, was arrested. Lorimer denied the charge. => Peter Quill
Peter Quill, who wrote under the pen name Anna Frost, won the prize. => Peter Quill
Robert "Bobby" Tarvik bought the yard. Bobby Tarvik sold it. => Robert Tarvik
Kenneth Tarvik bought the yard. Ken Tarvik sold it. K. Tarvik signed. => Kenneth Tarvik
Norvik Ltd, formerly Halden Marine, owns the ferry. Halden Marine paid the fine. => Norvik Ltd
Norvik, which until 2004 was called Halden, bought the yard. => Norvik
Halden Marine was renamed Norvik in 2004. => Norvik
Orsk Mining said it will change its name to Veldt Resources. => Orsk Mining
Tarn Holdings Ltd, trading as Blue Ferries, was fined. Blue Ferries appealed. => Tarn Holdings Ltd
Tarn Holdings LLC d/b/a Blue Ferries was fined. => Tarn Holdings LLC
The Western Harbour Office (WHO) fined Norvik. The WHO closed the quay.
  => Western Harbour Office | Norvik
The Office of Harbour Safety (Ofhar) fined Norvik. Ofhar closed the quay.
  => Office of Harbour Safety | Norvik
The BFA (Baltic Ferry Association) met. The BFA voted. => Baltic Ferry Association
Michał Wałęga bought the yard. Michal Walega sold the mill. => Michał Wałęga
Søren Løkke bought the yard. José Muñárriz sold the mill. Jürgen Möhler hired a lawyer. Soren Lokke
  sold the ferry. Jose Munarriz bought the crane. Juergen Moehler fired a clerk.
  => Søren Løkke | José Muñárriz | Jürgen Möhler
Norvik Telecommunications won. Norvik Telecom paid. => Norvik Telecommunications
The Seattle Gulls won on Sunday. The Gulls play again in May. => Seattle Gulls
Tarnwick Hotspur have signed a striker. Tarnwick are top of the league. => Tarnwick Hotspur
Halden Marine Co said it bought a ferry. Halden paid cash. => Halden Marine Co
Corvane Corp. bought a mill. Corvane Corporation sold it. Corvane paid. => Corvane Corporation
John A. Kerr founded the firm. John Kerr sold it. => John A. Kerr
Sydney Varlo runs the port. Sydney hired two auditors. => Sydney Varlo
Tom and Ben Marr own the yard. Tom runs it. => Tom Marr | Ben Marr
"""

NO_ALIASES = """
Orsk Mining was not renamed Veldt Resources. => Orsk Mining | Veldt Resources
Veldt Resources, formerly Orsk Mining's coal unit, opened the pit. => Veldt Resources | Orsk Mining
Ilse Marr, formerly Orsk Mining chairman, opened the pit. => Ilse Marr | Orsk Mining
Ilse Marr, born in Visby, opened the pit. => Ilse Marr | Visby
A drug made by Norvik, known as Zentra, was withdrawn. => Norvik | Zentra
Ilse Marr was called Judas by the crowd. => Ilse Marr | Judas
Orsk Corp will acquire Veldt Systems Inc. It will change its name to Veldt Systems Inc.
  => Orsk Corp | Veldt Systems Inc.
Ilse Marr (IMF) spoke. => Ilse Marr | IMF
Norvik Shipping (UK) bought the yard. The UK objected. => Norvik Shipping | UK
"""

NAMESAKES = """
Anders Kolm Jr. sued Anders Kolm Sr. in May. => Anders Kolm Jr. | Anders Kolm Sr.
Robert Tarvik Sr. founded the yard. Robert Tarvik Jr. sold it.
  => Robert Tarvik Sr. | Robert Tarvik Jr.
Robert Tarvik Jr. sold the yard that his father, Robert Tarvik, had founded.
  => Robert Tarvik Jr. | Robert Tarvik
William Holt bought the yard. His son Bill Holt sold it. => William Holt | Bill Holt
Marr and his brother, Ben Marr, own the yard. => Marr | Ben Marr
Askham runs the yard. He said his wife, Dawn Askham, keeps the books. => Askham | Dawn Askham
Anders Kolm the elder founded the yard. Anders Kolm the younger sold it.
  => Anders Kolm the elder | Anders Kolm the younger
First lady Anna Rell visited the yard. The Rell administration closed it. => Anna Rell | Rell
Rell said he would close the yard. Anna Rell visited it. => Rell | Anna Rell
Gil Marsh closed the yard. Marsh Snr had opened it. => Gil Marsh | Marsh Snr
Gil Marsh died in May. The yard goes to Gil Tom Marsh Jr. => Gil Marsh | Gil Tom Marsh Jr.
The Gulf of Maine is cold. GM cut jobs. => Gulf of Maine | GM
Mr Rell sold the yard. Mrs Rell bought a ferry. => Mr Rell | Mrs Rell
Anna Rell bought the yard. Mr Rell sold the ferry. Mrs Rell hired a clerk. => Anna Rell | Mr Rell
Howard Flight resigned. Mr Howard sacked him. => Howard Flight | Howard
Vice President Gil Marsh visited Oslo in 1987, and in 2005 his son President Gil W. Marsh said Gil
  Marsh was proud. => Gil Marsh | Oslo | Gil W. Marsh
John A. Kerr founded the firm. John B. Kerr sold it. => John A. Kerr | John B. Kerr
Senator John Kerr opposed the bill. Bishop John Kerr blessed the ship.
  => John Kerr | John Kerr (bishop)
Lindqvist Timber AB sold the mill to Lindqvist Timber Ltd.
  => Lindqvist Timber AB | Lindqvist Timber Ltd.
Corvane plc owns Corvane LLC. => Corvane plc | Corvane LLC
Marlowe Freight Inc. lent $4 million to its Dutch subsidiary, Marlowe Freight B.V.
  => Marlowe Freight Inc. | Netherlands | Marlowe Freight B.V.
Zentrix raised its prices on Monday after users complained about a bug in the Zentrix Office
  application. => Zentrix | Zentrix Office
Zentrix Office has a bug. Zentrix raised its prices. => Zentrix Office | Zentrix
Zentrix bought Tarn Ltd, although sales at Zentrix Imaging Co Ltd fell.
  => Zentrix | Tarn Ltd | Zentrix Imaging Co Ltd
Zentrix Imaging Ltd cut jobs. Its parent, Zentrix, said sales fell. => Zentrix Imaging Ltd | Zentrix
Congress Financial Corp lent $4 million. Congress passed the bill.
  => Congress Financial Corp | Congress
Texas Corp said it bought a mill in Texas. => Texas Corp | Texas
"""

TOWNS = """
Norvik opened a depot in Paris, Texas. => Norvik | Paris, Texas | Texas
Norvik left Paris for Paris, Texas. => Norvik | Paris | Paris, Texas | Texas
He moved from London, Ont., to Moscow, Idaho. => London, Ontario | Ontario | Moscow, Idaho | Idaho
She grew up in the Texas town of Athens. => Texas | Athens, Texas
It has depots in Portland, Oregon, and Portland, Maine.
  => Portland, Oregon | Oregon | Portland, Maine | Maine
The Birmingham, Ala.-based bank failed. => Birmingham, Alabama | Alabama
It is based in Houston, Texas. => Houston | Texas
It has depots in London, Texas and Spain. => London | Texas | Spain
It has depots in Texas, Ohio and Iowa. => Texas | Ohio | Iowa
In Paris, Texas officials met the mayor. => Paris | Texas
"""


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        case
        for table in (WHOLE_NAMES, ONE_THING, NO_ALIASES, NAMESAKES, TOWNS)
        for case in cases(table)
    ],
)
def test_the_entities_of_a_text(annotate, text, labels):
    entities = [entity for entity in annotate(text).entities if entity.forms]
    assert [entity.label for entity in entities] == labels
    assert len({(entity.key, entity.scope) for entity in entities}) == len(labels)


@pytest.mark.parametrize(
    ("text", "action", "subject", "object_"),
    [
        ("Zoë sold the café.", "sell", "Zoë", "café"),
        ("Norvik uses C#.", "use", "Norvik", "C#"),
        ("Corvane plc owns Corvane LLC.", "own", "Corvane plc", "Corvane LLC"),
        ("Anders Kolm Jr. sued Anders Kolm Sr. in May.", "sue", "Anders Kolm Jr.", "Anders Kolm Sr."),
        ("Invoice 2023-052 duplicates Invoice 2023-053.", "duplicate", "Invoice 2023-052", "Invoice 2023-053"),
        ("Petitioner Ilse Marr sued respondent Dravik Corp. in May.", "sue", "Ilse Marr", "Dravik Corp."),
        ("Respondent Dravik Corp. sold the yard.", "sell", "Dravik Corp.", "yard"),
        ("The jury fined defendant Dravik Corp. for the spill.", "fine", "jury", "Dravik Corp."),
        ("Ben Holt QC sued Norvik.", "sue", "Ben Holt", "Norvik"),
    ],
)  # fmt: skip
def test_a_mended_name_keeps_its_place_in_the_fact(annotate, text, action, subject, object_):
    found = annotate(text)
    (fact,) = doing(found, action)
    assert [label(found, n) for n in (*fact.subjects, *fact.objects)] == [subject, object_]


@pytest.mark.parametrize(
    "text",
    [
        "Anna Marr, 5, vanished in May. Her father Tom Marr was held. Marr denies the charge.",
        "Tom Marr died in May. Gil Marr sang at the funeral. Fans left notes at Marr's home.",
        'Gil Marr left in May. Tom Marr stayed. "It is sad," Marr said.',
        "Tom Marr hired Anna Marr. Marr said he was glad.",
        "Tom Marr spoke after a visit by First Lady Anna Marr. Marr signed the bill.",
    ],
)
def test_a_shared_surname_goes_to_its_likeliest_bearer(annotate, text):
    assert [e.label for e in annotate(text).entities if "Marr" in e.forms] == ["Tom Marr"]


def test_a_headline_makes_no_second_person(annotate):
    found = annotate("Tom Marr won the final. Marr was glad.", "Classy Marr makes winning start")
    assert [entity.label for entity in found.entities if entity.forms] == ["Tom Marr"]


def test_a_royal_name_holds_beyond_its_document(annotate):
    (prince,) = (e for e in annotate("Prince Oscar sailed. Oscar won.").entities if e.forms)
    assert (prince.key, prince.scope) == ("prince oscar", "name")


def test_an_entity_carries_what_the_text_says_of_it(annotate):
    found = annotate(
        "Former Treasurer Ingrid Voss, née Dahlin, lives in Dayton, Ohio. "
        "Mrs Voss chairs the Baltic Ferry Association (BFA)."
    )
    voss, dayton, _, association = (entity for entity in found.entities if entity.forms)
    assert (voss.sex, voss.stated) == ("female", ("Dahlin", "Ingrid Dahlin"))
    assert voss.titles == ("former treasurer", "mrs")
    assert (dayton.region, association.stated) == ("Ohio", ("BFA",))


def test_a_first_name_is_a_place_only_where_it_is_used_as_one(annotate):
    found = annotate("Sydney Varlo runs the port. Sydney hired two auditors in Sydney.")
    names = [(entity.label, entity.type) for entity in found.entities if entity.forms]
    assert names == [("Sydney Varlo", "Person"), ("Sydney", "Location")]


@pytest.mark.parametrize(
    ("text", "title", "expected"),
    [
        ("The firm made a loss.", "DYNAMIC HOMES INC <DHI> YEAR LOSS", "Dynamic Homes Inc"),
        ("Fares rose, the NFA said.", "NFA SAYS FARES ROSE", "NFA"),
    ],
)
def test_a_headline_does_not_spoil_a_label(annotate, text, title, expected):
    assert expected in [entity.label for entity in annotate(text, title).entities]


def test_keys():
    assert name_key("Søren Łaski") == name_key("Soren Laski")
    assert name_key("Section 4.2") != name_key("Section 42")
    assert spelled_out_key("Jürgen Bjørn") == name_key("Juergen Bjoern")
    assert (legal_form("Tarn & Co. Limited"), legal_form("Tarn")) == ("co ltd", "")
    assert middle_initials("Gil H. W. Marsh") == "hw"
