import subprocess
import sys

import pytest

from kg.sources.language import is_foreign


@pytest.mark.parametrize(
    "text",
    [
        "La ville a vendu le vieux chantier naval au mois de mai, et les ouvriers craignent "
        "maintenant de perdre leur emploi avant la fin de l'année.",
        "Kaupunki myi vanhan telakan toukokuussa, ja työntekijät pelkäävät nyt menettävänsä "
        "työpaikkansa ennen vuoden loppua, kertoo paikallinen sanomalehti.",
        "市政府在五月出售了旧船厂，工人们担心在年底之前失去工作，工会要求举行会谈，但是买方至今没有答复。"
        "当地报纸说，这家船厂已经有一百多年的历史，曾经是全市最大的雇主。",
    ],
)
def test_another_language_is_told(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "Bonjour tout le monde.",
        "François Lefèvre, Jürgen Weiß, José Álvarez, Søren Bjørnstad, Łukasz Wójcik, " * 5,
        "olive oil, garlic, ripe tomatoes, fresh basil, black pepper, grated cheese, salt, dried "
        "pasta, red onions, lemon juice, pine nuts, spinach leaves",
        "la " * 500,
        "",
    ],
    ids=["short", "names", "list", "one word", "empty"],
)
def test_what_is_not_clearly_foreign_is_let_in(text):
    assert not is_foreign(text)


def test_english_prose_does_not_load_the_model():
    program = (
        "import sys; from kg.sources.language import is_foreign;"
        "is_foreign('The town sold the old yard in May, and its workers now fear for jobs. ' * 9);"
        "assert 'py3langid' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_text_in_pieces_is_not_refused():
    assert not is_foreign(
        "Ch ng ta th y g ng i m c b nh t i th nh ph v nh ng n c kh c tr n th gi i " * 4
    )
