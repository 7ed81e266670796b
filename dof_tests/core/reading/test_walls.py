import pytest

from dof_core.reading.listings.listing import read_listing
from dof_core.reading.page import read_page

URL = "https://velmora.example/news/depot"
MENU = "<nav>" + "".join(f'<a href="/{n}">Section number {n}</a>' for n in range(80)) + "</nav>"
FOOTER = "<footer><p>© 2026 Velmora Logistics. All rights reserved. Registered in Port Ansel.</p></footer>"
BUTTONS = "<button>Alle akzeptieren</button><button>Ablehnen</button>"


@pytest.mark.parametrize(("name", "kind"), [("consent.html", "consent"), ("bot-check.html", "bot_check")])
def test_a_wall_has_no_text(case, name, kind):
    page = read_page(case(f"consent-page/{name}"), URL)
    assert (page.problem.kind, page.markdown, page.stamps) == (kind, "", ())
    assert read_listing(case(f"consent-page/{name}"), URL).problem.kind == kind


def test_an_article_under_a_banner_is_kept_without_it(case):
    page = read_page(case("consent-page/article-with-banner.html"), URL)
    assert page.markdown.startswith("Orbrook Energy has sold")
    assert "cookies" not in page.markdown
    assert str(page.stamps[0].day) == "2026-12-16"


@pytest.mark.parametrize(
    ("kind", "html"),
    [
        ("bot_check", "<title>Just a moment...</title><h1>velmora.example</h1><p>Verifying you are human.</p>"),
        ("bot_check", "<h1>Access Denied</h1>You don't have permission to access this address. Reference #18.2f"),
        (
            "bot_check",
            "<h1>Please help us keep this site safe</h1><p>Complete the challenge below to go on to the page you"
            " asked for. It takes a few seconds and shows us that you are not a robot.</p>"
            "<p>This check protects the site against automated traffic and other abuse. If you keep seeing it,"
            " write to our support team and quote the reference below.</p>",
        ),
        ("bot_check", "<h1>Sicherheitsabfrage</h1><p>Bitte bestätigen Sie, dass Sie ein Mensch sind.</p>"),
        ("bot_check", "<h1>Vérification</h1><p>Merci de confirmer que vous n’êtes pas un robot.</p>"),
        ("bot_check", "<h1>Hold on</h1><p>Our systems have detected unusual activity coming from your network.</p>"),
        ("bot_check", "<h1>Quick check</h1><p>Tick the box to go on.</p><div class='g-recaptcha'></div>"),
        ("bot_check", '<iframe src="https://geo.captcha-delivery.example/c"></iframe>'),
        (
            "consent",
            "<h1>Willkommen</h1><p>Wir und unsere Partner speichern Cookies auf Ihrem Gerät, um Werbung zu"
            f" messen.</p>{BUTTONS}",
        ),
        (
            "consent",
            '<div class="consent-dialog"><p>We use cookies to tailor what you see and to measure visits.</p>'
            "<button>I agree</button></div>",
        ),
        (
            "consent",
            "<h1>Cookies on the Velmora Logistics website</h1><p>We use cookies to remember your settings and to"
            " learn how you use the site, so that we can make it better.</p><p>With your consent our partners also"
            " set cookies, which choose the adverts that you see here and on other sites.</p>"
            "<button>Accept</button>",
        ),
        (
            "consent",
            "<h1>Avant de continuer</h1><p>Nous et nos partenaires utilisons des cookies pour mesurer"
            " l’audience.</p><button>Tout accepter</button>",
        ),
        ("soft_404", f"<title>Page not found | Velmora</title>{MENU}<h1>Oops!</h1><p>Try the search.</p>{FOOTER}"),
        ("soft_404", f"{MENU}<h1>Sorry</h1><p>The page you are looking for has been moved.</p>{FOOTER}"),
        ("soft_404", f"{MENU}<h1>Sorry, we couldn’t find that page</h1>{FOOTER}"),
        ("soft_404", "<h1>404 – Seite nicht gefunden</h1>"),
        ("script_shell", '<div id="root"></div><noscript>Turn on JavaScript.</noscript><script src="/a.js"></script>'),
        ("script_shell", f'{MENU}<main><p>Loading…</p></main>{FOOTER}<script src="/a.js"></script>'),
        ("script_shell", f'{MENU}<main><h1>News</h1><div id="app"></div></main>{FOOTER}<script src="/a.js"></script>'),
        (
            "script_shell",
            f'{MENU}<div id="app"></div>{FOOTER}<div class="cookie-bar"><p>We use cookies to improve your visit to'
            ' this site.</p><button>Accept</button></div><script src="/a.js"></script>',
        ),
    ],
)
def test_further_walls(kind, html):
    page = read_page(html.encode(), URL)
    assert (page.problem and page.problem.kind, page.markdown) == (kind, "")


@pytest.mark.parametrize(
    ("headline", "sentence"),
    [
        ("Velmora retires its CAPTCHA for all customers", "Nobody will be asked to verify you are human again. "),
        ("Access denied: court keeps Velmora out of the port", "The notice read “access denied”. "),
        ("Regulator fines Velmora over its cookie consent banner", "You could accept cookies but not refuse them. "),
        ("Page not found", "Our study of dead links follows. " * 30),
        ("404 jobs go at Velmora", "Drivers were told “the page you requested was not found”. "),
        ("Velmora buys Captcha", ""),
    ],
)
def test_an_article_that_mentions_a_wall_is_kept(release, headline, sentence):
    page = read_page(
        release(headline=headline, opening=sentence, after=BUTTONS + '<div class="g-recaptcha"></div>'), URL
    )
    assert page.problem is None
    assert "18,000 pallets" in page.markdown
