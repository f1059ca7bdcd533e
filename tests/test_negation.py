"""The reach of denials, conditions and wishes. Asterisks mark the verbs in question."""

import re

import pytest
from statements import doing, label, told

DENIED = [
    "Norvik by no stretch of the imagination *owns* the yard.",
    "Norvik *sold* the yard to neither Halden nor Torvane.",
    "At no point did Norvik *bribe* the inspector or *forge* the permit.",
    "The court rejected the argument that Norvik *breached* the contract.",
    "Never before has Norvik *paid* a dividend.",
    "At no point did Norvik *bribe* the inspector.",
    "Norvik at no time *owned* the yard.",
    "In no way did the merger *harm* Halden Marine.",
    "Under no circumstances will Norvik *sell* the yard.",
    "On no occasion was Marr *told* of the leak.",
    "By no means has Norvik *repaid* the loan.",
    "The deal *is* by no means certain.",
    "Not once did Marr *visit* the yard.",
    "Nowhere does the report *mention* Halden.",
    "At no stage of the talks did Norvik *offer* cash.",
    "In none of the cases did Norvik *pay* a fine.",
    "Marr *spoke* to no one at Halden.",
    "Not one of the pumps has *passed* the test.",
    "Not a single worker *received* a bonus.",
    "Norvik is far from *solving* the problem.",
    "Norvik denies *bribing* the inspector, *forging* the permit or *dumping* the oil.",
    "Ilse Marr denied *taking* the money or *meeting* the inspector.",
    "Marr denies *stealing* the cash, *hiding* the books and *lying* to the police.",
    "Marr has denied ever *meeting* Berg or *receiving* any payment from him.",
    "Marr denied that she *took* the money or that she *met* the inspector.",
    "Marr denied that Norvik *dumped* the oil and that Halden *hid* the spill.",
    "Marr denied having *taken* the money.",
    "Marr was cleared of *bribing* the inspector.",
    "Marr was acquitted of *killing* Berg.",
    "Marr was found not guilty of *killing* Berg.",
    "Marr denied charges of *bribing* the inspector.",
    "Marr rejected claims that Norvik *dumped* the oil.",
    "Claims that Norvik *dumped* the oil are false.",
    "It is not true that Norvik *dumped* the oil.",
    "It is untrue that Norvik *dumped* the oil.",
    "Norvik never *bribed* the inspector, *forged* the permit or *dumped* the oil.",
    "Norvik did not *bribe* the inspector, nor did it *forge* the permit.",
    "Norvik neither *bribed* the inspector nor *forged* the permit.",
    "Norvik refused to *sell* the yard, *pay* the fine or *meet* the union.",
    "Norvik did not explain its refusal to *pay* the fine.",
    "Norvik's failure to *pay* the fine did not surprise Marr.",
    "Norvik denied any plan to *sell* the yard.",
    "Brandel leased the yard rather than *buy* the crane.",
    "Brandel leased the yard rather than *buying* the crane.",
    "Norvik decided not to *sell* the yard.",
    "Norvik promised not to *sell* the yard.",
    "At no time *was* Ostby Holdings a shareholder in the mine.",
    "The ministry said that at no point had it *approved* the licence.",
    "The payments were in no way *linked* to the contract.",
    "Under no circumstance did the mayor *authorise* the raid.",
    "On no account will the club *sell* its captain.",
    "At no time during the voyage did the captain *consult* the charts.",
    "Not for a moment did Marr *suspect* her partner.",
    "Nor has the regulator *fined* the bank.",
    "Never has the company *dumped* waste in the river.",
    "No way did Berg *sign* that cheque.",
    "The company has yet to *pay* the fine.",
    "Neither the mayor nor his deputy *attended* the hearing.",
    "None of the directors *read* the report or *questioned* the auditor.",
    "The senator denies *accepting* gifts, *lobbying* for the firm or *misleading* the committee.",
    "The club denied *approaching* the player or *offering* him a contract.",
    "Kestrel strongly denies that it *fixed* prices, *rigged* bids or *shared* data with rivals.",
    "Berg, 45, denies *murdering* his wife, *hiding* her body, or *lying* to detectives.",
    "The army denied *shelling* the village or *killing* civilians.",
    "A spokesman denied the firm had *polluted* the river or that it had *concealed* test results.",
    "She has always denied *being* a spy or *passing* secrets to Moscow.",
    "Officials dismissed as nonsense reports that the president had *fled* the country.",
    "The bank dismissed suggestions it had *misled* investors.",
    "The minister rejected accusations that he *lied* to parliament and *covered* up the report.",
    "Norvik denied a newspaper report that it was *planning* to close the yard.",
    "Norvik denied reports it will *close* the yard.",
    "Rumours that the singer had *died* were quickly denied by her agent.",
    "It is not the case that Norvik *owns* the yard.",
    "Marr insisted she had not *taken* the money and had never *met* Berg.",
    "Marr denied that her decision to sell the shares was *based* on inside information.",
    "Norvik denied *polluting* the bay, *bribing* officials, and *hiding* the reports.",
    "The former mayor denies *stealing* funds, *rigging* the vote and *threatening* witnesses.",
    "Torvane has repeatedly denied *supplying* weapons to the rebels or *training* their fighters.",
    "He denies *assaulting* a police officer, *resisting* arrest, or *damaging* the car.",
    "They deny *kidnapping* the banker, *holding* him for ransom and *killing* his driver.",
    "Marr denies having *met* Berg, having *taken* his money or having *lied*.",
    "The company denied that it had *dumped* oil, *forged* permits or *bribed* anyone.",
    "Marr denies fraud and *stealing* from clients.",
    "Norvik has not been able to *sell* the yard.",
    "The court found that Norvik had not *dumped* the oil.",
    "Norvik was prevented from *selling* the yard or *leasing* the dock.",
    "Marr left without *paying* the bill or *thanking* the host.",
    "Norvik failed to *inspect* the pump and to *report* the leak.",
    "Norvik no longer *owns* the yard or *runs* the dock.",
    "Norvik failed to *file* its accounts and *pay* its tax.",
]
TAKEN_FOR_GRANTED = [
    "The strike was an event that *changed* the yard.",
    "Marr has a condition that *affects* her lungs.",
    "Marr woke up to *find* the door open.",
    "Norvik *repaired* the crane in no time.",
    "Norvik *repaired* the crane at no cost.",
    "Marr *appealed* to no avail.",
    "Norvik *fired* Marr for no reason.",
    "Marr *left* the firm with no money.",
    "No sooner had Marr *arrived* than the crane fell.",
    "Not until May did Norvik *pay* the fine.",
    "Norvik *sold* no fewer than 40 ships.",
    "Norvik *bought* nothing but scrap.",
    "No one but Marr *signed* the deal.",
    "Ships are being *built* as never before.",
    "Marr could not help *laughing* at the offer.",
    "Marr pleaded guilty to *bribing* the inspector.",
    "Marr did not know that Norvik had *sold* the yard.",
    "Marr does not regret *selling* the yard.",
    "Marr regrets that Norvik *sold* the yard.",
    "Marr was not aware that Norvik had *sold* the yard.",
    "Marr was not surprised that Norvik *sold* the yard.",
    "Marr did not explain why Norvik *sold* the yard.",
    "Marr denied taking the money when she *ran* the port.",
    "Marr denied lying after Norvik *sold* the yard.",
    "Norvik did not pay the fine before it *sold* the yard.",
    "Norvik did not consult the union before *closing* the yard.",
    "Marr denied taking bribes while *running* the port.",
    "Marr did not mention the fact that Norvik *sold* the yard.",
    "Norvik did not apologise for *dumping* the oil.",
    "Marr went on to *write* eleven books.",
    "Investors did not realise that Norvik had *lost* the contract.",
    "Marr never forgot that Berg had *saved* her life.",
    "Nobody noticed that the pump had *failed*.",
    "Marr failed to notice that the pump had *leaked* oil.",
    "Norvik has not paid a dividend since it *bought* the yard.",
    "Marr did not resign until the board *published* the report.",
    "Norvik denied cutting corners before the rig *exploded*.",
    "The union did not oppose the closure of Tarn Works, which *employed* 300 people.",
    "Berg was jailed for *killing* a guard.",
    "Marr did not resign, because Norvik *raised* her pay.",
    "Marr denied taking the money, *calling* the claim absurd.",
    "Marr denied the theft and said Berg *took* the money.",
    "Norvik did not break the law when it *closed* the yard.",
    "Norvik failed to inspect the pump and was *fined* $2 million.",
    "Norvik refused to pay the fine and *closed* the yard.",
    "Norvik did not pay the fine and *closed* the yard.",
    "Norvik has not paid the fine and has *closed* the yard.",
    "Norvik did not pay the fine but *sold* the yard.",
    "Norvik had not paid the fine and *faced* a lawsuit.",
    "Norvik never paid the fine and *closed* the yard in May.",
    "Norvik not only *sold* the yard but also *closed* the dock.",
    "Not only did Norvik *sell* the yard, it also *closed* the dock.",
    "Not surprisingly, Norvik *sold* the yard.",
    "Not long after the fire, Norvik *sold* the yard.",
    "Not far from Oslo, Norvik *built* a yard.",
    "Not for the first time, Norvik *missed* a payment.",
    "Norvik *earned* no less than $4 million.",
    "With no warning, Norvik *closed* the yard.",
    "Norvik *closed* the yard for no apparent reason.",
    "Norvik *sold* the yard at no profit.",
    "Norvik *won* the case in no small part thanks to Marr.",
    "Marr *told* Berg in no uncertain terms to leave.",
    "Marr, who denies the charges, *ran* the port until May.",
    "It wasn't until May that Norvik *paid* the fine.",
    "It was not long before Norvik *sold* the yard.",
    "It is no secret that Norvik *sold* the yard.",
    "There is no doubt that Norvik *dumped* the oil.",
]
LEFT_OPEN = [
    "The ban ends when Norvik is no longer *dumping* oil.",
    "Why has Norvik not *paid* the fine.",
    "Where the Buyer fails to *pay* the price, the Seller may terminate this Agreement.",
    "In the event the Company *breaches* this clause, the Bank may seize the yard.",
    "To the extent that Norvik *owns* the patent, it grants a licence.",
    "Legend has it that the king *poisoned* his brother.",
    "Rumour has it that Marr *left* the firm.",
    "Had Norvik *paid* the fine, it would have *kept* its licence.",
    "We tested the hypothesis that the drug *lowers* blood pressure.",
    "Norvik has ten weeks before it *repays* the loan.",
    "Marr said the answer would have to wait until Norvik *finished* its inquiry.",
    "Marr said the port faced ruin unless Norvik *paid* the fine.",
    "Marr wants to make sure that Norvik *pays* the fine.",
    "Marr urged that Norvik *sell* the yard.",
    "Marr is accused of *bribing* the inspector, *forging* the permit and *dumping* the oil.",
    "Marr did not deny that Norvik *dumped* the oil.",
    "Marr neither confirmed nor denied that Norvik *dumped* the oil.",
    "Marr did not know whether Norvik had *sold* the yard.",
    "The report does not prove that Norvik *dumped* the oil.",
    "Parents are appealing to the council not to *close* the school.",
    "Parents urged the council not to *close* the school.",
    "Parents called on the council not to *close* the school.",
    "The judge ordered Norvik not to *sell* the yard.",
    "The union demanded that Norvik not *close* the yard.",
    "Marr warned Norvik against *selling* the yard.",
    "Parents begged the council to *stop* *closing* schools.",
    "Parents lobbied the council to *keep* the school.",
    "Parents signed a petition asking the council not to *close* the school.",
    "Do not *open* the valve.",
    "Marr hopes that Norvik will not *close* the yard.",
    "The minister will lift the ban once Norvik is no longer *dumping* oil.",
    "The minister will lift the ban as soon as Norvik *pays* the fine.",
    "The minister will lift the ban as long as Norvik does not *dump* oil.",
    "The minister will lift the ban on condition that Norvik *pays* the fine.",
    "The minister will lift the ban provided that Norvik *pays* the fine.",
    "The minister will lift the ban after Norvik has *paid* the fine.",
    "The minister will not lift the ban until Norvik *pays* the fine.",
    "The minister said he would lift the ban when Norvik *paid* the fine.",
    "The ban stays until Norvik *pays* the fine.",
    "Norvik keeps a spare pump in case the crane *fails*.",
    "In the event that Norvik *sells* the yard, Marr will resign.",
    "If Norvik could not *pay* the fine, Marr would resign.",
    "If Norvik had *paid* the fine, Marr would not have *resigned*.",
    "If Norvik fails to *pay* the fine, Marr will resign.",
    "If Norvik sells the yard, Marr will not *stay* and Berg will *leave* the firm.",
    "Marr acted as if she *owned* the yard.",
    "The deal depends on Norvik *paying* the fine.",
    "Norvik plans to hire Marr once it *buys* the yard.",
    "Norvik moved the crane so that Halden could *use* the dock.",
    "It is unlikely that Norvik will *sell* the yard.",
    "It is possible that Norvik *dumped* the oil.",
    "The danger is that Norvik *sells* the yard.",
    "Norvik wants to build a ship that *runs* on hydrogen.",
    "Norvik found it difficult to *sell* the yard.",
    "Campaigners are pleading with ministers not to *cut* the grant.",
    "Doctors have appealed for people not to *visit* the hospital.",
    "Residents have written to the mayor asking him not to *sell* the park.",
    "The UN has called for Israel not to *attack* the city.",
    "Unions are pressing the government not to *raise* the pension age.",
    "Police warned drivers not to *use* the bridge.",
    "Marr made an appeal to the kidnappers not to *harm* her son.",
    "Fans are campaigning for the club not to *sell* the ground.",
    "The charity asked that donors not *send* clothes.",
    "The report recommends that the council *closes* the school.",
    "Protesters demanded the government *release* the prisoners.",
    "The committee insisted that Marr *repay* the money.",
    "Marr advised against *buying* Halden.",
    "Sanctions will be lifted only after Tarnia has *withdrawn* its troops.",
    "Aid will continue so long as the regime does not *attack* civilians.",
    "Workers can return once inspectors have *cleared* the site.",
    "The deal will close provided regulators do not *object*.",
    "The deal will go ahead, assuming shareholders *approve* it.",
    "Should Norvik *miss* the payment, the bank will *seize* the yard.",
    "Were Marr to *resign*, Berg would *take* over the firm.",
    "The offer is conditional on Tarn not *selling* its pipeline.",
    "The bank agreed to lend the money on the understanding that Norvik *sells* the yard.",
    "Unless Norvik *pays* the fine, it will *lose* its licence.",
    "Marr will be freed the moment she *pays* the fine.",
    "Marr promised to resign as soon as the board *found* a successor.",
    "Suppose Norvik *sold* the yard.",
    "Imagine that Norvik *owns* the port.",
    "Marr wishes she had never *sold* the yard.",
    "Marr feared that Berg had *stolen* the money.",
    "Police are investigating whether Berg *stole* the money.",
    "Police are investigating claims Berg *stole* the money.",
    "Berg is suspected of having *stolen* the money.",
    "Berg was arrested on suspicion of *stealing* the money.",
    "Berg is on trial for *killing* his wife.",
    "Berg faces charges of *stealing* the money and *forging* cheques.",
    "Berg is wanted for *killing* a guard.",
    "Berg is alleged to have *stolen* the money, and to have *forged* the cheques.",
    "Berg allegedly *stole* the money and *forged* the cheques.",
    "Berg reportedly *stole* the money before *fleeing* to Spain.",
    "Berg may have stolen the money, *hidden* it in Spain and *bribed* a guard.",
    "The suit alleges Norvik *dumped* the oil and then *lied* about it.",
    "It seems that Berg *stole* the money.",
    "It looks like Berg *stole* the money.",
    "It remains unclear if Berg *stole* the money.",
    "Marr is hopeful that Norvik has *found* a buyer.",
    "What if Norvik *sells* the yard?",
    "Let the council *close* the school.",
    "Norvik nearly *went* bankrupt.",
    "Marr either *sold* the yard or *leased* it.",
    "Marr is not a woman who *takes* bribes.",
    "A tax *levied* on all ships would hurt Norvik.",
    "Berg is charged with fraud and *forging* cheques.",
    "Marr never admitted *taking* the money.",
    "Marr did not say that Berg *took* the money.",
    "Marr does not believe that Berg *took* the money.",
    "Few doubt that Berg *took* the money.",
]


def factualities(annotate, marked):
    """Of each marked verb, in order. One that gave no fact, or two that differ, fails."""
    facts = annotate(marked.replace("*", "")).facts
    found = []
    for verb in re.findall(r"\*(\w+)\*", marked):
        (factuality,) = {fact.factuality for fact in facts if fact.words.split()[0] == verb}
        found.append(factuality)
    return found


@pytest.mark.parametrize("text", DENIED)
def test_what_is_denied(annotate, text):
    assert set(factualities(annotate, text)) == {"Denied"}


@pytest.mark.parametrize("text", TAKEN_FOR_GRANTED)
def test_what_a_negative_word_leaves_standing(annotate, text):
    assert set(factualities(annotate, text)) == {"Asserted"}


@pytest.mark.parametrize("text", LEFT_OPEN)
def test_what_is_alleged_asked_for_or_a_condition(annotate, text):
    assert set(factualities(annotate, text)) == {"Possible"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Marr denied *taking* the money, *saying* that Berg *had* it.",
            ["Denied", "Asserted", "Asserted"],
        ),
        ("Marr denied *taking* the money and *left* the court.", ["Denied", "Asserted"]),
        (
            "Marr denied *taking* the money but admitted *meeting* the inspector.",
            ["Denied", "Asserted"],
        ),
        ("Norvik's plan to *buy* the yard has not pleased the union.", ["Planned"]),
        ("The union does not support Norvik's plan to *close* the yard.", ["Planned"]),
        (
            "The minister denied that the plant, which *opened* in 2019, had *leaked*.",
            ["Asserted", "Denied"],
        ),
        ("Marr denied *knowing* the man who *robbed* the bank.", ["Denied", "Asserted"]),
        ("Marr denied she *was* drunk when she *crashed* the car.", ["Denied", "Asserted"]),
        ("Marr denied she *resigned* because Norvik *bribed* her.", ["Denied", "Possible"]),
        (
            "The company denies it *dumped* oil and says it will *sue* the paper.",
            ["Denied", "Planned"],
        ),
        (
            "Marr denied *stealing* the money and insisted that Berg *took* it.",
            ["Denied", "Asserted"],
        ),
        ("Halden Marine is 100 pct *owned* by Norvik Shipping.", ["Asserted"]),
        ("The yard was not *sold* but *leased* to Halden.", ["Denied", "Asserted"]),
        ("Norvik, which has never *paid* a dividend, *bought* the yard.", ["Denied", "Asserted"]),
    ],
)
def test_each_verb_has_its_own_factuality(annotate, text, expected):
    assert factualities(annotate, text) == expected


def test_a_denial_leaves_a_decision_alone(annotate):
    found = annotate(
        "Norvale Inc said its decision to file for bankruptcy protection will not affect the "
        "majority of its businesses."
    )
    assert [fact.factuality for fact in doing(found, "file")] == ["Planned"]
    assert [fact.factuality for fact in doing(found, "affect")] == ["Denied"]


def test_only_what_is_denied_is_denied(annotate):
    found = annotate(
        "Norvale has denied its board was split over its decision to back Kestrel's plans to "
        "introduce a levy."
    )
    assert [fact.words for fact in found.facts if fact.factuality == "Denied"] == ["split"]
    assert [fact.factuality for fact in doing(found, "introduce")] == ["Planned"]


@pytest.mark.parametrize(
    ("text", "kept", "denied"),
    [
        ("Brandel Corp sells the pump but not to Torvane Ltd.", "pump", "Torvane Ltd."),
        ("Brandel sells pumps to Halden but not to Torvane.", "Halden", "Torvane"),
        ("Brandel sold the yard not to Torvane but to Halden.", "Halden", "Torvane"),
        ("Brandel sells pumps in Norway, but not in Sweden.", "Norway", "Sweden"),
        ("Brandel bought the yard, not the crane.", "yard", "crane"),
        ("Brandel bought not the yard but the crane.", "crane", "yard"),
        ("Brandel, not Torvane, bought the yard.", "Brandel", "Torvane"),
        ("Brandel hired Marr rather than Berg.", "Marr", "Berg"),
        ("Norvik hired Marr instead of Berg.", "Marr", "Berg"),
        ("Marr spoke to the police but not the press.", "police", "press"),
        ("The fire was caused by a fault, not by arson.", "fault", "arson"),
    ],
)
def test_a_contrast_gives_a_fact_and_a_denial(annotate, text, kept, denied):
    found = annotate(text)
    parts = {
        f.factuality: {label(found, n).rstrip(".") for n in f.participants} for f in found.facts
    }
    assert len(found.facts) == 2
    assert kept in parts["Asserted"]
    assert denied.rstrip(".") in parts["Denied"] - parts["Asserted"]


def test_an_addition_is_no_contrast(annotate):
    found = annotate("Brandel sells not only to Halden but also to Torvane.")
    assert {fact.factuality for fact in found.facts} == {"Asserted"}


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (
            "After not bidding in May, Norvik bought the yard.",
            "Norvik | bought | the yard after not bidding in May",
        ),
        ("Norvik at no time owned the yard.", "Norvik | at no time owned | the yard"),
        (
            "Not one of the pumps has passed the test.",
            "Not one of the pumps | has passed | the test",
        ),
        ("Marr was found not guilty.", "Marr | was found not | guilty"),
    ],
)
def test_a_statement_keeps_its_negative_words(annotate, text, statement):
    assert statement in told(annotate(text), text)


def test_an_alleged_failure_is_neither_so_nor_done(annotate):
    (fact,) = doing(annotate("Marr criticised Norvik's alleged failure to pay the fine."), "pay")
    assert (fact.factuality, fact.negated) == ("Possible", True)


@pytest.mark.parametrize(
    ("text", "action", "factuality"),
    [
        ("Marr beat Berg to win the title.", "win", "Asserted"),
        ("Norvik cut its prices to win the contract.", "win", "Planned"),
        ("Norvik stopped pumping oil.", "pump", "Cancelled"),
        ("Norvik will stop pumping oil.", "pump", "Possible"),
    ],
)
def test_outcomes_purposes_and_endings(annotate, text, action, factuality):
    assert [fact.factuality for fact in doing(annotate(text), action)] == [factuality]


@pytest.mark.parametrize(
    ("text", "negated", "modality"),
    [
        ("Marr does not think that Norvik sold the yard.", True, "think"),
        ("Norvik does not want to sell the yard.", True, "want"),
        ("The report does not mean that Norvik sold the yard.", False, "not mean"),
        ("There is no evidence that Norvik sold the yard.", False, "no evidence"),
    ],
)
def test_what_a_denied_governor_leaves_open_says_so(annotate, text, negated, modality):
    (fact,) = doing(annotate(text), "sell")
    assert (fact.factuality, fact.negated, fact.modality) == ("Possible", negated, modality)


def test_a_condition_is_one_fact(annotate):
    text = "The minister will lift the ban once Norvik is no longer dumping oil."
    assert {
        statement: fact.factuality for statement, fact in told(annotate(text), text).items()
    } == {
        "The minister | will lift | the ban once Norvik is no longer dumping oil": "Planned",
        "Norvik | is no longer dumping | oil": "Possible",
    }
