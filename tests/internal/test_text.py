import subprocess
import sys

import pytest

from battleodds.internal.text import decoded

WESTERN = ["", "A-B", "B-Köln", "Zürich-B", "Éire;Århus\r\n", "Côte d’Ivoire – São Paulo"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_even_a_few_words_are_read_right(encoding):
    others = [] if encoding == "cp1252" else ["Market→Old Town\r\n", "A→B", "Москва,東京"]
    for text in (*WESTERN, *others):
        assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x81\x8d", b"GIF89a\1\0\1\0\x80\0\0"])
def test_what_is_not_text(data):
    assert decoded(data) is None


def test_editions_and_look_ups_do_without_the_library():
    script = (
        "import sys; sys.modules['charset_normalizer'] = None;"
        "import battleodds_allies as allies, battleodds.risk as risk;"
        "[allies.load_ruleset(name) for name in (*allies.editions(), 'G40')]; risk.load()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
