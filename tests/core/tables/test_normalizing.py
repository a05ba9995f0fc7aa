import unicodedata

import pytest

from oddie._messages import wording


@pytest.mark.parametrize("form", ["NFC", "NFKD"])
@pytest.mark.parametrize("word", ["e\u0301\u0323", "\u1112\u1161\u11ab", "か\u3099", "Café ﬁn"])
def test_real_text_comes_out_as_if_normalized_whole(form, word):
    for offset in range(4):
        text = "é" * offset + word * 300
        assert wording.normalized(form, text) == unicodedata.normalize(form, text)


def test_a_long_run_of_accents_is_never_sorted_whole(monkeypatch):
    lengths = []
    with monkeypatch.context() as patch:
        patch.setattr(unicodedata, "normalize", lambda _, text: lengths.append(len(text)) or text)
        wording.normalized("NFC", "x" + "\u0301\u0316" * 5_000)
    assert sum(lengths) == 10_001
    assert max(lengths) < 300
