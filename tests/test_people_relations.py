"""Offices, families, lives, foundings, seats and owners, in their many wordings."""

import pytest

# A text, then each relation that it tells: its type, stage and factuality, and its parts.
CASES = """
Ilse Marr was appointed chief executive of Norvik Corp in May 2004, succeeding Tom Berg.
    affiliation appointed: person Ilse Marr, organisation Norvik Corp, position chief executive, time May 2004
    affiliation departed: person Tom Berg, organisation Norvik Corp, position chief executive, time May 2004
Norvik Corp said it named Ilse Marr president and chief operating officer.
    affiliation appointed: person Ilse Marr, organisation Norvik Corp, position president
    affiliation appointed: person Ilse Marr, organisation Norvik Corp, position chief operating officer
Norvik Corp announced the appointment of Tom Berg as chief financial officer.
    affiliation appointed: person Tom Berg, organisation Norvik Corp, position chief financial officer
Norvik Corp said Ilse Marr, 54, has been elected to its board of directors.
    affiliation appointed: person Ilse Marr, organisation Norvik Corp
Ilse Marr took over from Tom Berg as Labour leader in 1994.
    affiliation appointed: person Ilse Marr, organisation Labour, position leader, time 1994
    affiliation departed: person Tom Berg, organisation Labour, position leader, time 1994
Home Secretary Tom Berg resigned on Monday.
    affiliation departed: person Tom Berg, position Home Secretary, time Monday
Home Secretary Tom Berg has not resigned.
    affiliation: person Tom Berg, position Home Secretary
The resignation of Prime Minister Tom Berg shocked the markets.
    affiliation departed: person Tom Berg, position Prime Minister
Chelsea have sacked manager Tom Berg.
    affiliation departed: person Tom Berg, organisation Chelsea, position manager
Tom Berg stepped down from the board of Norvik Corp last week.
    affiliation departed: person Tom Berg, organisation Norvik Corp, time last week
Former US President Tom Berg met shadow home secretary Ilse Marr and Tory leader Erik Holt.
    affiliation former: person Tom Berg, position President, place US
    affiliation: person Ilse Marr, position shadow home secretary
    affiliation: person Erik Holt, organisation Tory, position leader
US Secretary of State Tom Berg met French Finance Minister Ilse Marr.
    affiliation: person Tom Berg, position Secretary of State, place US
    affiliation: person Ilse Marr, position Finance Minister, place France
Work and Pensions Secretary Tom Berg met Deputy Treasury Secretary Ilse Marr.
    affiliation: person Tom Berg, position Work and Pensions Secretary
    affiliation: person Ilse Marr, organisation Treasury, position Deputy Treasury Secretary
Ilse Marr served as Minister for Trade from 1995 to 1997.
    affiliation former: person Ilse Marr, position Minister for Trade, time 1995 to 1997
Norvik chairman and chief executive Ilse Marr met Tom Berg, Labour MP for Leeds.
    affiliation: person Ilse Marr, organisation Norvik, position chairman
    affiliation: person Ilse Marr, organisation Norvik, position chief executive
    affiliation: person Tom Berg, organisation Labour, position MP for Leeds
Ilse Marr has been chairman of Norvik Corp since 1990.
    affiliation: person Ilse Marr, organisation Norvik Corp, position chairman, time 1990
Ilse Marr denied that she was a director of Norvik Corp.
    affiliation Denied: person Ilse Marr, organisation Norvik Corp, position director
Tom Berg, who played for clubs such as Everton and Chelsea, is a former Wales striker.
    affiliation former: person Tom Berg, organisation Everton
    affiliation former: person Tom Berg, organisation Chelsea
    affiliation former: person Tom Berg, organisation Wales, position striker
Tom Berg is no longer chairman of Norvik Corp.
    affiliation former: person Tom Berg, organisation Norvik Corp, position chairman
Papers suggest ex-Home Secretary Tom Berg opposed it.
    affiliation former: person Tom Berg, position Home Secretary
The director Tom Berg won an award.
Ilse Marr, a critic of Norvik Corp, met the chairman of Halden Inc.
Karin Holt visited Tartu. The minister opened a school.
He has been at the Premier League club for ten years.
Ilse Marr married Tom Berg in 1950. They had a son, Erik.
    marriage: spouse Ilse Marr, spouse Tom Berg, time 1950
    parenthood: child Erik, parent Ilse Marr
    parenthood: child Erik, parent Tom Berg
Ilse Marr and Tom Berg were married in 1950.
    marriage: spouse Ilse Marr, spouse Tom Berg, time 1950
Tom Berg was born in the town of Visby. His second wife was the actress Jo Holt.
    birth: person Tom Berg, place Visby
    marriage: spouse Jo Holt, spouse Tom Berg
Tom Berg was born and raised in Bergen. He committed suicide in 1975.
    birth: person Tom Berg, place Bergen
    death: person Tom Berg, time 1975
Ilse Marr (10 March 1760 in Breslau (now Wrocław) – Paris, 21 July 1849) was a playwright.
    birth: person Ilse Marr, place Breslau, time 10 March 1760
    death: person Ilse Marr, place Paris, time 21 July 1849
Ilse Marr (born in Oslo, 10 March 1960) is a playwright.
    birth: person Ilse Marr, place Oslo, time 10 March 1960
Ilse Marr (15 October 18934 April 1953) was a painter.
    birth: person Ilse Marr, time 15 October 1893
    death: person Ilse Marr, time 4 April 1953
Tarn Academy is a school in Leeds. The school was founded in 1890. Notable alumni include Tom Berg.
    founding: organisation Tarn Academy, time 1890
    education: person Tom Berg, organisation Tarn Academy
Tom Berg earned his doctorate from the University of Cologne in 1962.
    education: person Tom Berg, organisation University of Cologne, time 1962
Tom Berg received a letter from the University of Cologne.
Tarn Weekly is a magazine. The magazine is owned by Norvik Corp.
    ownership: owner Norvik Corp, owned Tarn Weekly
Tarn State Park is a park in Ohio. This park, which was established in 1962, is small.
    founding: organisation Tarn State Park, time 1962
Seiya Fujita (born 2 June 1987) is a Japanese footballer.
    birth: person Seiya Fujita, time 2 June 1987
Ex-chancellor Tom Berg met Erik Holt, a prospective Labour MP.
    affiliation former: person Tom Berg, position Ex-chancellor
Founded as a planned community in 1970, Belmopan is a capital.
    founding: organisation Belmopan, time 1970
Norvik Corp launched a bid in 1986.
Ilse Marr, who founded Norvik Corp with Tom Berg in 1990, holds a 30% stake in it.
    founding: founder Ilse Marr, organisation Norvik Corp, time 1990
    founding: founder Tom Berg, organisation Norvik Corp, time 1990
    ownership: owner Ilse Marr, owned Norvik Corp, stake 30%
Oslo-based oil firm Norvik is a Halden Corp-owned company.
    headquarters: organisation Norvik, place Oslo
    ownership: owner Halden Corp, owned Norvik
Halden Inc is headquartered in Dallas with an office in Stamford.
    headquarters: organisation Halden Inc, place Dallas
Norvik Corp said it owned 12 pct of Halden Inc at the time.
    ownership: owner Norvik Corp, owned Halden Inc, stake 12 pct
Halden Inc was once owned by Norvik Corp and its lenders.
    ownership former: owner Norvik Corp, owned Halden Inc
The shares of Halden Inc not owned by Norvik Corp fell.
Norvik Corp said its Halden Marine Inc subsidiary won a contract.
    ownership: owner Norvik Corp, owned Halden Marine Inc
The plan was opposed by Tarn Corp and Halden Inc, a unit of Norvik Corp.
    ownership: owner Norvik Corp, owned Halden Inc
Tarn Corp criticised Norvik Corp and its chairman, Tom Berg.
    affiliation: person Tom Berg, organisation Norvik Corp, position chairman
Halden Inc, in which Norvik Corp has a 30 pct stake, rose.
    ownership: owner Norvik Corp, owned Halden Inc, stake 30 pct
Tarn Ltd, a joint venture between Norvik Corp and Halden Inc, fell.
    ownership: owner Norvik Corp, owned Tarn Ltd
    ownership: owner Halden Inc, owned Tarn Ltd
Halden Inc fell. Its majority shareholder is Norvik Corp.
    ownership: owner Norvik Corp, owned Halden Inc
Halden Inc, 40 pct owned by Norvik Corp, fell.
    ownership: owner Norvik Corp, owned Halden Inc, stake 40 pct
Halden Inc, which is 49 pct owned by Norvik Corp, fell.
    ownership: owner Norvik Corp, owned Halden Inc, stake 49 pct
The sale was approved by Norvik Corp, owner of 84 pct of Halden Inc.
    ownership: owner Norvik Corp, owned Halden Inc, stake 84 pct
Halden Inc, a 60 pct owned subsidiary of Norvik Corp, fell.
    ownership: owner Norvik Corp, owned Halden Inc, stake 60 pct
"It is so," said Tom Berg, BBC director general.
    affiliation: person Tom Berg, organisation BBC, position director general
Norvik Corp closed its DTC unit Halden Pacific Ltd.
    ownership: owner Norvik Corp, owned Halden Pacific Ltd
President Tom Berg has approved the sale, the New York Times reported.
    affiliation: person Tom Berg, position President
Tom Berg owns 900 shares of Halden Inc.
Tom Berg owns 900 shares of Halden Inc, or 5 pct.
    ownership: owner Tom Berg, owned Halden Inc, stake 5 pct
Norvik Corp's Audit Committee met on Monday.
Norvik Corp expects higher profits this year, chairman Tom Berg said.
    affiliation: person Tom Berg, organisation Norvik Corp, position chairman
Norvik Corp expects to beat Halden Inc this year, chairman Tom Berg said.
    affiliation: person Tom Berg, position chairman
The report was written by Erik Holt and Tom Berg of Norvik Corp.
    affiliation: person Erik Holt, organisation Norvik Corp
    affiliation: person Tom Berg, organisation Norvik Corp
Tom Berg, head of marketing for Norvik Corp, agreed.
    affiliation: person Tom Berg, organisation Norvik Corp, position head of marketing
"Rain" is a song by the American band Grey Harbour. It was written by guitarist Erik Holt.
    affiliation: person Erik Holt, organisation Grey Harbour, position guitarist
Tom Berg was born in Oslo, the third child of Erik Berg and his wife Anna Berg.
    birth: person Tom Berg, place Oslo
    parenthood: child Tom Berg, parent Erik Berg
    parenthood: child Tom Berg, parent Anna Berg
    marriage: spouse Erik Berg, spouse Anna Berg
Tarn Weekly is a magazine. It was first published in 1950.
    founding: organisation Tarn Weekly, time 1950
The song was covered by Tom Berg, formerly of Norvik Corp.
    affiliation former: person Tom Berg, organisation Norvik Corp
Tom Berg served on the management team of Norvik Corp.
    affiliation former: person Tom Berg, organisation Norvik Corp
Tom Berg is a writer who has worked on many shows, including The Office.
Tom Berg was Minister of Mineral Resources.
    affiliation former: person Tom Berg, position Minister of Mineral Resources
The Tarn Commission is a body. It was first appointed by President Tom Berg in 1900.
    affiliation: person Tom Berg, position President
Norvik Corp became part of the Halden Group in 2006.
    ownership: owned Norvik Corp, owner Halden Group, time 2006
Tarn Rail is a service of the Norvik Transit Administration.
    ownership: owned Tarn Rail, owner Norvik Transit Administration
Tarn United was a football club from Bergen.
    headquarters: organisation Tarn United, place Bergen
Norvik Corp is a company located in Oslo.
    headquarters: organisation Norvik Corp, place Oslo
The Tarn Festival was an annual event that began in 2011.
    founding: organisation Tarn Festival, time 2011
The Crimean War began in 1853.
The town grew after the opening of Tarn University in 1936.
    founding: organisation Tarn University, time 1936
Tom Berg married Anna Holt, with whom he had a son, Erik Berg.
    marriage: spouse Tom Berg, spouse Anna Holt
    parenthood: child Erik Berg, parent Tom Berg
    parenthood: child Erik Berg, parent Anna Holt
Anna Berg (Nîmes, 2 June 1663 — Voorburg, May 1719) was a journalist.
    birth: person Anna Berg, place Nîmes, time 2 June 1663
    death: person Anna Berg, place Voorburg, time May 1719
Anna Berg (Anna Holtová, 2 June 1663 – May 1719) was a journalist.
    birth: person Anna Berg, time 2 June 1663
    death: person Anna Berg, time May 1719
Anna Berg (born Anna Holt, 2 June 1663 – May 1719) was a journalist.
    birth: person Anna Berg, time 2 June 1663
    death: person Anna Berg, time May 1719
Anna Berg (née Holt, 2 June 1663 – May 1719) was a journalist.
    birth: person Anna Berg, time 2 June 1663
    death: person Anna Berg, time May 1719
Tom Berg graduated with a BA from Loyola University and a law degree from the Tarn School of Law.
    education: person Tom Berg, organisation Loyola University
    education: person Tom Berg, organisation Tarn School of Law
Norvik's under-fire chief executive Tom Berg spoke.
    affiliation: person Tom Berg, organisation Norvik, position chief executive
Norvik Corp has received $4 million from Halden Inc since 1968.
    payment completed: payee Norvik Corp, payer Halden Inc, amount $4 million
Norvik Corp was set up after talks with Tom Berg in 1990.
Norvik Corp received $4 million from Halden Inc and Tarn Corp.
    payment completed: payee Norvik Corp, payer Halden Inc, payer Tarn Corp, amount $4 million
Norvik Corp received $4 million in contracts from Halden Inc.
Norvik Corp is facing lawsuits and a probe by the Securities and Exchange Commission.
"""


def cases():
    found = []
    for line in CASES.strip().splitlines():
        if line.startswith(" "):
            found[-1][1].append(line.strip())
        else:
            found.append((line, []))
    return found


def shown(relation, found, text):
    def words(mention):
        is_party = mention.form == "name" or mention.antecedent is not None
        return (
            found.entities[mention.entity].label if is_party else text[mention.start : mention.end]
        )

    parts = (f"{role} {words(found.mentions[n]).rstrip('.')}" for role, n in relation.parts)
    factuality = None if relation.factuality == "Asserted" else relation.factuality
    return " ".join(filter(None, (relation.type, relation.stage, factuality))), sorted(parts)


@pytest.mark.parametrize(("text", "told"), cases())
def test_a_text_tells_these_relations_and_no_others(annotate, text, told):
    found = annotate(text)
    halves = (line.split(": ") for line in told)
    expected = [(heading, sorted(parts.split(", "))) for heading, parts in halves]
    assert sorted(shown(relation, found, text) for relation in found.relations) == sorted(expected)


def test_a_noun_and_the_office_that_it_begins_keep_their_order(annotate):
    text = "Ilse Marr, a professor of law at Tartu University, spoke."
    start = text.index("professor")
    for _ in range(20):
        words = [text[m.start : m.end] for m in annotate(text).mentions if m.start == start]
        assert words == ["professor", "professor of law"]
