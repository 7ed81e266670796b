import pytest

from dof_core.watch.extract.names import person_name
from dof_tests.support.watch_pages import read

TEAM = [
    ("Hanna Brisco", "Chief Executive Officer"),
    ("Leo de Marchetto", "Co-Founder & CTO"),
    ("Sunita K. Aldray", "SVP, Global Sales"),
    ("Zoë O'Strand-Price", "General Counsel"),
]
BIO = "{first} joined in 2014 and leads the work of several hundred colleagues. Previously she ran a shipping line."
AROUND = (
    "<h1>Our Leadership</h1><h2>Built To Last</h2><p>We put customers first, every day of the year.</p>{}"
    "<h2>Our Values</h2><div class=v><h3>Think Big</h3><p>Aim high.</p></div><div class=v>"
    "<h3>Stay Curious</h3><p>Ask.</p></div>"
    "<div><p>“It changed how we work.”</p><p>Tomas Quill</p><p>CFO, Ardent Foods</p></div>"
)
MARKUPS = {
    "cards": "<div class=card><img src=a.png><h3>{name}</h3><p>{title}</p><a href=/x>Read Bio</a></div>",
    "flat": "<h3>{name}</h3><h4>{title}</h4><p>" + BIO + "</p>",
    "title first": "<div class=c><p class=eyebrow>{title}</p><h3>{name}</h3><p>" + BIO + "</p></div>",
    "flat, title first": "<h5>{title}</h5><h3>{name}</h3>",
    "comma": "<li>{name}, {title}</li>",
    "dash": "<p>{name} – {title}</p>",
    "bar": "<h4>{name} | {title}</h4>",
    "brackets": "<li>{name} ({title})</li>",
    "colon": "<p>{title}: {name}</p>",
    "break": "<p><strong>{name}</strong><br>{title}</p>",
    "bold then plain": "<p><b>{name}</b> {title}</p>",
    "glued spans": "<a href=/p><span class=n>{name}</span><span class=t>{title}</span></a>",
    "small": "<h3>{name} <small>{title}</small></h3>",
    "table": "<table><tr><td>{name}</td><td>{title}</td><td>2019</td></tr></table>",
    "definitions": "<dl><dt>{name}</dt><dd>{title}</dd></dl>",
    "figure": "<figure><img alt=''><figcaption><div>{name}</div><div>{title}</div></figcaption></figure>",
    "degrees": "<div><h3>Dr. {name}, Ph.D., MBA</h3><em>{title}</em></div>",
    "pronouns": "<div><h3>{name} (she/her)</h3><div>{title}</div></div>",
    "split spans": "<div><h3><span>{first}</span> <span>{last}</span></h3><p>{title}</p></div>",
    "page builder": "<div class='col el-{first}'><div class=widget><div class=wrap>"
    "<h2 class=heading-title>{name}</h2></div></div>"
    "<div class=widget><div class=wrap><p>{title}</p></div></div></div>",
    "hashed classes": "<div class=x{first}><div class=f-{first}><p class=t>{name}</p></div>"
    "<div class=g><p class=t>{title}</p></div></div>",
    "buttons": "<button class=person><span class=block>{name}</span><span class=block>{title}</span></button>",
    "card header": "<article><header><h3><a href=/p>{name}</a></h3><p>{title}</p></header><footer>"
    "<a href=/in>LinkedIn</a></footer></article>",
    "with dialog": "<div class=m><h4>{name}</h4><span>{title}</span></div><div class=modal><h2>{name}</h2><p>"
    + BIO
    + "</p></div>",
    "slider": "<div class='swiper-slide carousel-item'><div class=name>{name}</div><div class=role>{title}</div></div>",
    "accordion": "<details><summary>{name} — {title}</summary><p>" + BIO + "</p></details>",
    "firm beneath": "<div><h4>{name}</h4><p>{title}</p><p>Harlow Finch</p></div>",
    "own quotation": "<div><h3>{name}</h3><p>{title}</p><blockquote>“I love it here.”</blockquote></div>",
    "quotation first": "<div class=team-member><p>“Work is better together.”</p><h3>{name}</h3><p>{title}</p></div>",
    "links between": "<div><h3>{name}</h3><a href=/in>LinkedIn</a><p>{title}</p></div>",
    "popup link": "<a class='popup-link team-modal' href=#p><h3>{name}</h3><p>{title}</p></a>",
    "caps": "<div><h3>{upper}</h3><p>{title}</p></div>",
}


def team_page(markup, team=TEAM):
    entries = (
        markup.format(name=n, upper=n.upper(), title=t, first=n.split()[0], last=n.split(maxsplit=1)[1])
        for n, t in team
    )
    return AROUND.format(f"<section>{''.join(entries)}</section>")


@pytest.mark.parametrize("markup", MARKUPS)
def test_people_are_read_from_any_markup(markup):
    people = read("leadership", team_page(MARKUPS[markup])).people
    assert [(p.name.lower(), p.title) for p in people] == [(name.lower(), title) for name, title in TEAM]


@pytest.mark.parametrize(
    "markup",
    [
        "<div><h3>{name}</h3><p>" + BIO + "</p></div>",
        "<div class=team-member><img alt='Photo of {name}'><h3>{name}</h3></div>",
        "<div class=team-member><h3>{name}</h3></div>",
        "<p><strong>{name}</strong> joined in 2014 and leads the work of several hundred colleagues worldwide.</p>",
        "<div><h3>{first}<br>{last}</h3><p>{title}</p></div>",
        "<div><div class=first-name>{first}</div><div class=last-name>{last}</div><p>{title}</p></div>",
    ],
)
def test_names_without_titles_or_in_parts(markup):
    assert [p.name for p in read("leadership", team_page(markup)).people] == [name for name, _ in TEAM]


def test_a_board_listed_by_name_alone_under_its_heading():
    main = team_page(MARKUPS["cards"]) + "<h2>Board of Directors</h2><ul><li>Ivo Tarn</li><li>Mara Voss</li></ul>"
    assert [p.name for p in read("leadership", main).people][-2:] == ["Ivo Tarn", "Mara Voss"]


def test_a_featured_chief_and_playful_titles():
    team = [*TEAM[1:], ("Ola Berg", "Happiness Wizard"), ("Kim Day", "Harlow Finch")]
    main = "<div><h2>Hanna Brisco</h2><p>Founder</p></div>" + team_page(MARKUPS["cards"], team)
    assert [p.name for p in read("leadership", main).people] == ["Hanna Brisco", *(name for name, _ in team)]


def test_given_names_alone():
    team = [("Ana x", "Founder"), ("Bo x", "Designer"), ("Cleo x", "Engineer")]
    people = read("leadership", team_page("<div class=team><h3>{first}</h3><p>{title}</p></div>", team)).people
    assert [p.name for p in people] == ["Ana", "Bo", "Cleo"]


def test_titles_in_other_languages():
    team = [
        ("Jörg Übel", "Geschäftsführer"),
        ("Élise Côté", "Directrice financière"),
        ("Iñigo Ruiz", "Vertriebsleiter"),
    ]
    assert [(p.name, p.title) for p in read("leadership", team_page(MARKUPS["flat"], team)).people] == team


def test_a_page_of_values_offices_and_quotations_has_no_people():
    offices = "".join(
        f"<div><h3>{city}</h3><p>Head Office</p></div>" for city in ("New York", "San Francisco", "Hong Kong")
    )
    assert read("about", AROUND.format(offices)).people == ()


@pytest.mark.parametrize("text", ["Read More", "Executive Team", "Chief Counsel", "hanna brisco", "Q3 Results"])
def test_what_is_no_name(text):
    assert person_name(text) == ""


@pytest.mark.parametrize(
    "name", ["Dean Martin", "Grace To", "Min Ma", "Will Young", "An Nguyen", "J.P. van der Berg Jr.", "Sarah Street"]
)
def test_names_that_look_like_words(name):
    people = read("leadership", team_page(MARKUPS["cards"], [*TEAM, (name, "Treasurer")])).people
    assert people[-1].name == name


@pytest.mark.parametrize("name", ["box-21ad9d8d7a", "docs-d08b9b64-ad12-5525-6a9d-b0e14152574e"])
def test_a_generated_id_that_spells_a_word_of_furniture_hides_nobody(name):
    card = "<div id={}><h3>{}</h3><p>Chief Financial Officer</p></div>"
    cards = card.format("first", "Dana Wexcombe") + card.format(name, "Omar Fenwright")
    assert [person.name for person in read("leadership", f"<h1>Team</h1>{cards}").people][1:] == ["Omar Fenwright"]
