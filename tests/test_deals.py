"""Acquisitions, lawsuits and payments, as single documents tell them."""

import pytest

N, H, T = "Norvik Corp", "Halden Inc", "Tarn Industries Inc"


@pytest.fixture(scope="module")
def tellings(annotate):
    def tellings(text, kind="acquisition", title=""):
        """Each as its stage or else its factuality, with its parts."""
        found = annotate(text, title)
        return [
            (
                relation.stage or relation.factuality,
                {role: _label(found, number) for role, number in reversed(relation.parts)},
                relation,
            )
            for relation in found.relations
            if relation.type == kind
        ]

    return tellings


def _label(found, number):
    entity = found.mentions[number].entity
    return None if entity is None else found.entities[entity].label.rstrip(".")


def _parties(parts):
    return parts.get("buyer"), parts.get("target")


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        (f"{N} said it acquired {H}.", "completed"),
        (f"{N} said it has completed the previously announced acquisition of {H}.", "completed"),
        (f"{H} was taken over by {N}.", "completed"),
        (f"{N} said it bought all the outstanding stock of privately held {H}.", "completed"),
        (f"{N} paid $40 million for {H}.", "completed"),
        (f"{N} spent $40 million to buy {H}.", "completed"),
        (f"{N}'s 2019 purchase of {H} doubled its sales.", "completed"),
        (f"{H} became a wholly owned subsidiary of {N}.", "completed"),
        (f"{N} said it completed its tender offer for {H}.", "completed"),
        (f"{N} said it signed a letter of intent to acquire {H}.", "agreed"),
        (f"{N} said it agreed in principle to buy the assets of {H}.", "agreed"),
        (f"{H} said it has agreed to be acquired by {N}.", "agreed"),
        (f"{N} said {H} has agreed to be acquired for $69 a share.", "agreed"),
        (f"{H} said it reached an agreement covering its acquisition by {N}.", "agreed"),
        (f"Under the agreement, {N} will acquire {H}.", "agreed"),
        (f"{H} agreed to accept a merger proposal from {N}.", "agreed"),
        (f"{N} said {H} has accepted its acquisition offer.", "agreed"),
        (f"{H} said it signed a letter of intent to merge into {N}.", "agreed"),
        (f"Regulators approved the acquisition of {H} by {N}.", "approved"),
        (f"{N} began a tender offer for all shares of {H} at $25 a share.", "offered"),
        (f"{N} said it received Federal Reserve Board approval to acquire {H}.", "approved"),
        (f"Regulators allowed the takeover of {H} by {N}.", "approved"),
        (f"{N} borrowed $9 million to fund its 2019 acquisition of {H}.", "completed"),
        (f"A joint venture controlled by {N} bought {H}.", "completed"),
        (f"{N} agreed to buy the group of companies comprising {H}.", "agreed"),
        (f"{N} said a review of its pending tender offer for {H} is over.", "offered"),
        (f"{H} said its board will consider {N}'s $2 billion takeover offer.", "offered"),
        (f"The firms agreed to a merger under which {N} will purchase {H}.", "agreed"),
        (f"{N} will acquire {H} under an arrangement approved by both boards.", "agreed"),
        (f"{N} said it made a 30 percent investment in {H}.", "completed"),
        (f"{N} said it subscribed for 30 million shares in {H}.", "completed"),
        (f"{N} said it purchased one-third of the outstanding stock of {H}.", "completed"),
        (f"{N} said {H} became a wholly-owned subsidiary on March 7.", "completed"),
        (
            f"{N} said its owners approved at a late meeting the company's purchase of {H}.",
            "approved",
        ),
        (f"Shareholders approved at a special meeting {N}'s acquisition of {H}.", "approved"),
        (f"{N} offered to buy {H}.", "offered"),
        (f"{H} said it received a takeover proposal from {N}.", "offered"),
        (f"{H} said it is studying an offer from {N} to buy {H}.", "offered"),
        (f"{N} may raise its bid for {H}.", "offered"),
        (f"{N} could withdraw its offer for {H}.", "offered"),
        (f"{N} raised its offer for {H} to $35 a share from $30.", "raised"),
        (f"{N} said it will increase its takeover offer for {H}.", "raised"),
        (f"{N} made a sweetened bid for {H}.", "raised"),
        (f"{H} said its board rejected {N}'s tender offer.", "rejected"),
        (f"{H} rebuffed a takeover approach from {N}.", "rejected"),
        (f"{N} said it is in talks to acquire {H}.", "talks"),
        (f"{N} withdrew its offer to acquire {H}.", "called off"),
        (f"{N} said it terminated negotiations for the acquisition of {H}.", "called off"),
        (f"{N} failed in its bid for {H}.", "called off"),
        (f"{N} sought unsuccessfully to take over {H}.", "called off"),
        (f"{N}'s bid for {H}, which was withdrawn, lifted the shares.", "called off"),
        (f"{N} said it will not proceed with the acquisition of {H}.", "called off"),
        (f"{N} said it decided not to pursue its bid for {H}.", "called off"),
        (f"{N} and {H} said they agreed to terminate their merger agreement.", "called off"),
        (f"{N} said its tender offer for {H} expired.", "offered"),
        (f"Shareholders voted to approve the acquisition of {H} by {N}.", "approved"),
        (f"{N} said it exercised its option to buy {H}.", "completed"),
        (f"{N} said its board approved the acquisition of {H}.", "agreed"),
        (f"{N}'s takeover of {H} received approval on Monday.", "approved"),
        (f"{N} said it has decided not to buy {H}.", "called off"),
        (f"{N} unsuccessfully bid for {H}.", "called off"),
        (f"{H} rejected the bid from {N}.", "rejected"),
        (f"{N} is negotiating for the possible acquisition of {H}.", "talks"),
        (f"The regulator gave final approval to {N}'s acquisition of {H}.", "approved"),
        (f"{N} denied that it had agreed to buy {H}.", "Denied"),
        (f"{N} denied that it is in talks to buy {H}.", "Denied"),
        (f"{N} said it is not interested in acquiring {H}.", "Denied"),
        (f"{N} denied a report saying it was discussing a takeover of {H}.", "Denied"),
        (f"{N} said it has suspended talks to buy {H}.", "called off"),
        (f"{H} said it considered the takeover offer announced by {N} too low.", "offered"),
        (f"A judge lifted an injunction blocking {N}'s planned takeover of {H}.", "Planned"),
        (f"{N} is buying {H}.", "Planned"),
        (f"{N} said it was buying {H}.", "Planned"),
        (f"{N} expects to complete its acquisition of {H} in May.", "Planned"),
        (f"{N} has not completed its acquisition of {H}.", "Planned"),
        (f"Completion of {N}'s acquisition of {H} is subject to approval.", "Planned"),
        (f"{N} may bid for {H}.", "Possible"),
        (f"{N} spent $3 million on its attempted takeover of {H}.", "Possible"),
        (f"{N} denied that it had bought {H}.", "Denied"),
        (f"{N} agreed not to acquire {H}.", "Denied"),
    ],
)
def test_stage_of_a_deal(tellings, text, stage):
    assert {(told, _parties(parts)) for told, parts, _ in tellings(text)} == {(stage, (N, H))}


@pytest.mark.parametrize(
    "text",
    [
        f"{T} said it sold its {H} subsidiary to {N}.",
        f"{T} said it sold its shipping unit, {H}, to {N}.",
        f"{T} said it completed the sale of {H} to {N}.",
        f"{N} said it bought {H} from {T}.",
        f"{N} said it bought {T}'s {H} unit.",
        f"{N} said it acquired the {H} division of {T}.",
        f"{T} said it sold {H} to an investor group led by {N}.",
        f"{T} said it signed an agreement with {N} to sell its {H} unit.",
    ],
)
def test_three_parties(tellings, text):
    assert [parts for _, parts, _ in tellings(text)] == [{"buyer": N, "target": H, "seller": T}]


@pytest.mark.parametrize(
    "text",
    [
        f"{N} bought 6,000 tonnes of palm oil from {H}.",
        f"{N} said it will buy 40 aircraft from {H}.",
        f"{N} sold $100 million of bonds to {H}.",
        f"{N} said it bought 500,000 of its own shares.",
        f"{N} began a tender offer for up to 10 million of its common shares.",
        f"Profits fell.\n\n{N} said it sold its spirits division.",
        f"{N} said it sold certain assets.",
        f"{N} said it sold the unit.",
        f"{N} said it sold a wholly owned subsidiary to {H}.",
        f"{N} said it bought a spirits business.",
        f"{N} purchased {H}'s newest line of software tools.",
        f"{N} said it will buy 600 telephone lines from {H}.",
        f"{N} said it bought a {H} computer.",
        f"{N} said sales of {H} rose.",
        f"{N} rejected the pay offer of {H}.",
        f"{N} and {H} may take part in a merger of two rival firms.",
        f"{N} said it hired Tarn Bank to sell its {H} unit.",
        f"{N} said it will buy the bedding interests of {H}.",
        f"{N} advised on the sale of a shipping firm.",
    ],
)
def test_no_deal(tellings, text):
    assert tellings(text) == []


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        (f"{H} said it sold its spirits division to {N}.", "spirits division"),
        (f"{N} said it acquired the oil and gas assets of {H}.", "oil and gas assets"),
        (f"{N} agreed to buy {H}'s plant in Ohio.", "plant in Ohio"),
        (f"{N} agreed to buy three savings branches from {H}.", "three savings branches"),
        (f"{H} completed the sale of its packaging business to {N}.", "packaging business"),
        (f"{H} sold 40 percent of its shipping arm to {N}.", "shipping arm"),
        (f"{H} agreed to sell part of its valves division to {N}.", "valves division"),
        (f"{N} agreed to acquire the routes of {H}.", "routes"),
        (f"{N} bought the mining assets of its main shareholder, {H}.", "mining assets"),
        (f"{N} agreed to buy {H}'s Bus and Parts business.", "Bus and Parts business"),
    ],
)
def test_a_unit_with_no_name_is_known_by_its_owner(annotate, text, unit):
    found = annotate(text)
    (deal,) = (relation for relation in found.relations if relation.type == "acquisition")
    parts = dict(deal.parts)
    target = found.mentions[parts["target"]]
    assert (text[target.start : target.end], target.entity) == (unit, None)
    assert (_label(found, parts["buyer"]), _label(found, parts["seller"])) == (N, H)


@pytest.mark.parametrize(
    ("text", "parties"),
    [
        (f"{T} sold 2 million {H} shares to a group of underwriters led by {N}.", [(None, H)]),
        (f"{N} acquired Halden Marine yesterday for 275 million euros.", [(N, "Halden Marine")]),
        (f"{T} said it sold {H} to {N}, Midland, Texas.", [(N, H)]),
        (f"{N} said it bought a portion of the assets of {H}.", [(N, H)]),
        (f"Tarn Bank, acting for {N}, offered to buy {H}.", [(N, H)]),
        (f"{H} said it sold 2 million of its common shares to {N}.", [(N, H)]),
        (f"{T} said its {N} unit bought {H}. Tarn said it paid $4m for Halden.", [(N, H)] * 2),
        (f"{N} said the Federal Bankruptcy Court approved its bid for {H}.", [(N, H)]),
        (f"{H} said {N} has increased its stake to 15 pct from 14 pct.", [(N, H)]),
        (f"{H} said {N} has extended its $70 a share tender offer.", [(N, H)]),
        (f"{N} said it completed the acquisition of {H} and its {T} unit.", [(N, H), (N, T)]),
        (f"{N} and {H} said they completed a merger of the two companies.", [(N, H)]),
        (f"{N} said it acquired <Marr, Rell and Holt Ltd>.", [(N, "Marr, Rell and Holt Ltd")]),
        (f"Marr and Rell Group said it acquired {H}.", [("Marr and Rell Group", H)]),
    ],
)
def test_who_buys_whom(tellings, text, parties):
    assert [_parties(parts) for _, parts, _ in tellings(text)] == parties


@pytest.mark.parametrize(
    ("text", "stake", "is_partial"),
    [
        (f"{N} bought a 20 pct stake in {H}.", "20 pct", True),
        (f"{N} raised its stake in {H} to 9,000 shares, or 6.9 pct, from 5 pct.", "6.9 pct", True),
        (f"{N} bought 43,000 {H} common shares.", None, True),
        (f"{N} bought 80 pct of {H}.", "80 pct", False),
        (f"{N} offered to buy the 45 pct of {H} that it does not already own.", "45 pct", False),
        (f"{N} took a controlling interest in {H}.", None, False),
    ],
)
def test_stake(tellings, text, stake, is_partial):
    ((_, parts, relation),) = tellings(text)
    assert (_parties(parts), parts.get("stake"), relation.is_partial) == ((N, H), stake, is_partial)


@pytest.mark.parametrize(
    ("text", "price"),
    [
        (f"{N} bought {H}, which makes pumps, for about $40 million in cash.", "$40 million"),
        (f"{N} bought {H} in a deal valued at $40 million.", "$40 million"),
        (f"{N} made a $40 million bid for {H}.", "$40 million"),
        (f"{N} raised its offer for {H} to $35 from $30.", "$35"),
        (f"{T} sold {H} to {N} for a gain of $17 million.", None),
        (f"{N} bought {H}, with assets totaling $130 million.", None),
    ],
)
def test_price(tellings, text, price):
    assert [parts.get("price") for _, parts, _ in tellings(text)] == [price]


def test_later_sentences_go_on_with_the_deal(tellings):
    text = (
        f"{N} said it offered to buy {H}. The deal is worth $40 million. "
        "Halden rejected the offer. The offer was withdrawn on Tuesday."
    )
    told = tellings(text)
    assert {_parties(parts) for _, parts, _ in told} == {(N, H)}
    assert [(stage, parts.get("price")) for stage, parts, _ in told] == [
        ("offered", None),
        ("Planned", "$40 million"),
        ("rejected", None),
        ("called off", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{N} agreed to buy {H}. {N} also agreed to buy {T}. The deal is worth $40 million.",
        f"{T} agreed to sell a plant to Rell Ltd. {N} bought {H}. The deal is worth $40 million.",
        f"{N} agreed to buy {H}. The acquisition of a warehouse for $40 million was completed.",
    ],
)
def test_a_price_is_not_given_to_a_deal_that_may_be_another(tellings, text):
    told = tellings(text)
    assert told
    assert not any("price" in parts for _, parts, _ in told)


@pytest.mark.parametrize(
    "later",
    [
        "The purchase price was $30 million.",
        "It will pay $30 million in cash.",
        "Terms call for a price of $30 million.",
        "The transaction is valued at about $30 million.",
    ],
)
def test_a_price_in_a_later_sentence(tellings, later):
    *_, (stage, parts, _) = tellings(f"{N} said it agreed to buy {H} in May. {later}")
    assert (stage, _parties(parts), parts.get("price")) == ("Planned", (N, H), "$30 million")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        (f"On March 4, {N} withdrew its bid for {H}.", "2024-03-04"),
        (f"{N} agreed on March 4 to buy {H} in June.", "2024-03-04"),
        (f"{N} agreed to buy {H} in June.", None),
    ],
)
def test_the_time_is_that_of_the_stage(tellings, text, day):
    assert [parts.get("time") for _, parts, _ in tellings(text)] == [day]


def test_a_joint_bid_ends_for_both_bidders(tellings):
    told = tellings(f"{N} and {T} offered to buy {H} in May. The offer was withdrawn.")
    assert {parts["buyer"] for stage, parts, _ in told if stage == "called off"} == {N, T}


def test_a_merger_is_mutual_until_the_text_says_who_is_bought(tellings):
    merger = f"{N} said it agreed to merge with {H} in May."
    assert [relation.is_mutual for *_, relation in tellings(merger)] == [True]
    told = tellings(f"{merger} Halden shareholders will receive $12 for each share.")
    assert [(_parties(parts), r.is_mutual) for _, parts, r in told] == [((N, H), False)] * 2


def test_talks_that_never_opened_call_nothing_off(tellings):
    told = tellings(f"{N} bid for {H}. It tried unsuccessfully to open merger talks with {H}.")
    assert {stage for stage, *_ in told} & {"offered", "called off"} == {"offered"}


def test_an_earlier_purchase_from_the_same_seller_is_of_another_unit(annotate):
    text = f"{N} agreed to buy the mining assets of {H}.\n\n{N} bought {H}'s rail assets in 2019."
    found = annotate(text)
    targets = [found.mentions[dict(r.parts)["target"]] for r in found.relations]
    assert [text[m.start : m.end] for m in targets] == ["mining assets", "rail assets"]


def test_a_headline_does_not_complete_what_the_body_has_as_agreed(tellings):
    told = tellings(f"{N} said it agreed to acquire {H}.", title="NORVIK BUYS HALDEN")
    assert [stage for stage, *_ in told] == ["agreed"]


def test_a_deal_has_its_speaker_and_is_marked_as_background(annotate):
    found = annotate(f"{T} said that {N} bought {H}. {T} opposes Rell Ltd's bid for Osk Corp.")
    news, aside = (r for r in found.relations if r.type == "acquisition")
    assert (_label(found, news.speaker), news.is_background) == (T, False)
    assert (aside.speaker, aside.is_background) == (None, True)


@pytest.mark.parametrize(
    ("text", "stage", "amount"),
    [
        (f"{N} is suing {H} for $28 million in damages.", "filed", "$28 million"),
        (f"{H} was sued for libel by {N}.", "filed", None),
        (f"{N} said it filed suit in a Delaware court against {H}.", "filed", None),
        (f"{N} filed a lawsuit charging {H} with fraud.", "filed", None),
        (f"{N} has launched legal action against {H}.", "filed", None),
        (f"{N} took {H} to court.", "filed", None),
        (f"{H} faces a $5 million lawsuit from {N}.", "filed", "$5 million"),
        (f"{H} settled a suit brought by {N}.", "settled", None),
        (f"{H} agreed to pay $4m to settle a lawsuit filed by {N}.", "settled", None),
        (f"A judge dismissed {N}'s lawsuit against {H}.", "dismissed", None),
        (f"{N} won its libel case against {H}.", "won", None),
        (f"{N} dropped its suit against {H}.", "called off", None),
        (f"{N} threatened to sue {H}.", "Possible", None),
    ],
)
def test_lawsuit(tellings, text, stage, amount):
    expected = {"plaintiff": N, "defendant": H} | ({"amount": amount} if amount else {})
    assert [told[:2] for told in tellings(text, "lawsuit")] == [(stage, expected)]


def test_a_suit_is_settled_in_a_later_sentence(tellings):
    told = tellings(f"{N} sued {H}. The lawsuit was settled on Monday.", "lawsuit")
    assert [(stage, parts["defendant"]) for stage, parts, _ in told] == [
        ("filed", H),
        ("settled", H),
    ]


@pytest.mark.parametrize(
    ("text", "stage", "payer", "payee"),
    [
        (f"{N} paid {H} $5 million.", "completed", N, H),
        (f"{N} lent $5 million to {H}.", "completed", N, H),
        (f"{H} received a $5 million loan from {N}.", "completed", N, H),
        (f"{N} made a $5 million donation to {H}.", "completed", N, H),
        (f"{N} approved a $5 million loan to {H}.", "agreed", N, H),
        (f"{N} agreed to pay a $5 million fine.", "agreed", N, None),
        (f"{N} was fined $5 million.", "ordered", N, None),
        (f"{T} fined {N} $5 million.", "ordered", N, T),
        (f"A jury ordered {N} to pay $5 million in damages.", "ordered", N, None),
        (f"{H} was awarded $5 million in damages.", "ordered", None, H),
        (f"{N} will pay {H} $5 million.", "Planned", N, H),
    ],
)
def test_payment(tellings, text, stage, payer, payee):
    ((told, parts, _),) = tellings(text, "payment")
    assert (told, parts.get("payer"), parts.get("payee")) == (stage, payer, payee)
    assert parts["amount"] == "$5 million"


@pytest.mark.parametrize(
    "text",
    [
        f"{N} will pay a dividend of 10 cents a share.",
        f"{N} received a $5 million contract from {H}.",
        f"{N} paid $65 million for {H}, according to the Daily Ledger.",
        f"{N} gave {H} two weeks to reply.",
        f"{N} may follow suit against {H}.",
    ],
)
def test_no_payment_or_lawsuit(tellings, text):
    assert tellings(text, "payment") + tellings(text, "lawsuit") == []


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        (f"{N} said it acquired for $12 million in cash, certain assets of {H}.", "completed"),
        (f"{N} said it agreed to buy the major assets, patents and trade name of {H}.", "agreed"),
        (f"{N} said shareholders approved the acquisition of {H}.", "approved"),
        (f"{N} and {H} said the Federal Trade Board approved their proposed merger.", "approved"),
        (f"{H} said its board rejected as inadequate the unsolicited offer by {N}.", "rejected"),
        (f"{T} said it sold {H} to a group consisting of {N} and managers.", "completed"),
        (f"{N} said it was unable to complete negotiations to acquire {H}.", "called off"),
        (f"{N} said it had not yet completed taking over {H}.", "Planned"),
        (f"{N} bid for {T}. {H} said it had agreed a $9 million takeover by {N}.", "agreed"),
        (f"{N} said it exercised an option to buy all of the stock of {H}.", "completed"),
        (f"Under terms of the agreement, {N} would buy all shares of {H}.", "agreed"),
        (f"{N} said its unit, NV Acquisition Corp, ended its tender offer for {H}.", "called off"),
        (f"The listing would not take place until a year after {N} acquired {H}.", "Planned"),
        (f"{N} sought control of {H}.", "Planned"),
        (f"{H} said {N} has agreed to acquire Halden's business.", "agreed"),
        (f"{N} and {H} said they signed an agreement to combine the two companies.", "agreed"),
        (f"{H} said it agreed to a buyout from {N} at $24 per share.", "agreed"),
        (f"{N} said it acquired {H} for $4 million, subject to regulatory approvals.", "agreed"),
    ],
)
def test_deals_in_roundabout_words(tellings, text, stage):
    found = [(told, _parties(parts)) for told, parts, _ in tellings(text)]
    assert (stage, (N, H)) in found
    assert (stage, (H, N)) not in found


@pytest.mark.parametrize(
    ("text", "no_target"),
    [
        (f"{N} said it acquired {H}, Tucson, Ariz., and {T}.", "Tucson"),
        (f"{H} said {N} will buy its Halden line of telephones.", H),
        (f"{N} said it bought the publishing group of {H}.", H),
        (f"{H} said it dropped a plan to float a fund and would instead sell it to {N}.", H),
        (f"{N} said it bought {H}.\n\n{N} had bid for Rell when it was sold by {T}.", N),
        (f"Fitch Inc cut the debt. Fitch cited the bid by {N} for the company.", "Fitch Inc"),
    ],
)
def test_an_address_or_an_owner_is_not_what_is_bought(tellings, text, no_target):
    assert no_target not in [parts.get("target") for _, parts, _ in tellings(text)]


def test_a_stake_in_the_firm_that_tells_of_it_is_partial(tellings):
    ((_, parts, relation),) = tellings(f"{H} said {N} acquired an equity position in the company.")
    assert (_parties(parts), relation.is_partial) == ((N, H), True)


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        (f"The boards approved an agreement that calls for {N} to acquire {H}.", "agreed"),
        (f"{N} said it reached an understanding to purchase {H}.", "agreed"),
        (f"Under the merger terms, {N} will pay $15 a share for {H}.", "agreed"),
        (f"{N} will buy the shares of {H} it does not own under an agreement.", "agreed"),
        (f"Analysts regret the abandoned acquisition of {H} by {N}.", "called off"),
        (f"{N} will exercise an option to acquire {H}.", "Planned"),
        (f"{N} said it agreed to buy a maker of pumps.\n\nThe company is {H}.", "agreed"),
        (f"{N} said it acquired two companies.\n\nThey are {H} and {T}.", "completed"),
        (f"{N} said it agreed to buy two subsidiaries.\n\n{N} plans to acquire {H}.", "agreed"),
        (f"A majority of {H} shareholders approved a merger agreement with {N}.", "approved"),
        (f"{N} said it offered to buy all outstanding units of {H}.", "offered"),
    ],
)
def test_terms_and_later_sentences_fill_a_deal_in(tellings, text, stage):
    assert (stage, (N, H)) in [(told, _parties(parts)) for told, parts, _ in tellings(text)]


@pytest.mark.parametrize(
    ("sentence", "stage"),
    [
        ("If it performs but the transaction collapses, it could be liable.", "called off"),
        ("Norvik said its offer improves over the offer of $9 a share made by Tarn.", "raised"),
    ],
)
def test_a_condition_or_a_comparison_is_no_step(tellings, sentence, stage):
    found = tellings(f"{N} said it offered to buy {H}.\n\n{sentence}")
    assert not any(told == stage or "price" in parts for told, parts, _ in found)


def test_a_family_bids(tellings):
    ((_, parts, _),) = tellings(f"The Ilse Marr family said it made a bid to acquire {H}.")
    assert _parties(parts) == ("Ilse Marr", H)


def test_a_brand_is_no_seller(tellings):
    assert not tellings(f"{N} said it plans to buy 53 existing Marlow's restaurant properties.")


def test_the_sale_that_opens_a_story_needs_no_named_buyer(tellings):
    text = f"{N} said it agreed to sell its spirits division.\n\nIt did not name the buyer."
    ((told, parts, _),) = tellings(text)
    assert (told, parts["seller"], "target" in parts) == ("agreed", N, True)


def test_a_singular_relative_clause_is_of_the_last_firm_listed(tellings):
    text = f"The ruling was challenged by {T} and {H}, which is due to merge with {N}."
    assert [_parties(parts) for _, parts, _ in tellings(text)] == [(N, H)]
