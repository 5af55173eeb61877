import pytest

from tests.browser import PHONE, check_page
from tests.compose.letters import as_page, one_of_each

KINDS = {"invitation", "turn", "receipt", "problem", "reminder", "news", "result", "account"}


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("fr", "dark")])
def test_every_kind_of_mail_fits_a_phone_and_is_accessible(db, chromium, language, scheme):
    letters = one_of_each(language)
    page = chromium.new_page(viewport=PHONE, color_scheme=scheme)

    assert {letter.kind for letter in letters.values()} == KINDS
    for name, letter in letters.items():
        page.set_content(as_page(letter))
        assert page.locator("html").get_attribute("lang") == language
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name
        if name in ("invitation", "market", "receipt", "news"):  # between them, every style
            check_page(page, f"mail-{name}-{language}")
    page.close()
