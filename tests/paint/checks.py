from itertools import pairwise

import pdfplumber

MARGIN = 42


def assert_well_set(path):
    """Every page has real text of 8 pt or more, inside the margins, with no word over another."""
    with pdfplumber.open(path) as pdf:
        for number, page in enumerate(pdf.pages, 1):
            assert f"Page {number} of {len(pdf.pages)}" in page.extract_text()
            letters = [char for char in page.chars if char["text"].strip()]
            assert any(char["top"] < page.height / 2 for char in letters), "a blank page"
            assert min(char["size"] for char in letters) >= 7.99
            assert min(min(char["x0"], char["top"]) for char in letters) >= MARGIN - 1
            assert max(char["x1"] for char in letters) <= page.width - MARGIN + 1
            assert max(char["bottom"] for char in letters) <= page.height - MARGIN + 1
            letters.sort(key=lambda char: (round(char["top"]), char["x0"]))
            for one, two in pairwise(letters):
                if round(one["top"]) == round(two["top"]):
                    assert two["x0"] > one["x1"] - 2, (number, one["text"], two["text"])
