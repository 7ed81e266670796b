"""A newsroom's own list of releases: paged HTML in four markups, or a shell that a script fills."""

from collections.abc import Sequence
from html import escape
from textwrap import shorten

from dof_demo.truth import Markup, Publication, Site

PAGE_SIZE = 8
Q4_CATEGORY = "1cb807d2-208f-4bc3-9133-6a9ad45ac3b0"
Q4_PATH = "/feed/PressRelease.svc/GetPressReleaseList"
SCRIPT_PATH = "/api/content"

_MARKUPS: dict[Markup, tuple[str, str]] = {
    "cards": (
        '<div class="news-grid">{}</div>',
        '<article class="card"><span class="card__date">{day}</span><h3><a href="{path}">{title}</a></h3></article>',
    ),
    "list": ('<ul class="releases">{}</ul>', '<li><a href="{path}">{title}</a> <small>{day}</small></li>'),
    "table": (
        "<table><thead><tr><th>Date</th><th>Title</th></tr></thead><tbody>{}</tbody></table>",
        '<tr><td>{day}</td><td><a href="{path}">{title}</a></td></tr>',
    ),
    "teasers": (
        "<section>{}</section>",
        '<div class="teaser"><h2>{title}</h2><p class="meta">{day}</p><p>{summary}</p>'
        '<a href="{path}">Read more</a></div>',
    ),
}

_SHELL = """<div id="root"></div><noscript>You need to enable JavaScript to run this app.</noscript><script>
fetch(%s).then(reply => reply.json()).then(data => {
  const root = document.getElementById("root"), list = document.createElement("ul");
  root.appendChild(document.createElement("h1")).textContent = "News";
  for (const [title, path, day] of %s) {
    const item = list.appendChild(document.createElement("li")), link = document.createElement("a");
    item.appendChild(document.createElement("span")).textContent = day + " ";
    item.appendChild(Object.assign(link, {href: path, textContent: title}));
  }
  root.appendChild(list);
});
</script>"""
SCRIPT_SHELL = _SHELL % (f'"{SCRIPT_PATH}"', "data")
_Q4_BADGE = '<script src="http://widgets.q4cdn.example/q4.api.min.js" async></script><p>Powered By Q4 Inc.</p>'
Q4_SHELL = _Q4_BADGE + _SHELL % (
    f'"{Q4_PATH}?LanguageId=1&categoryId={Q4_CATEGORY}&pageSize=-1&year=-1"',
    "data.GetPressReleaseListResult.map(r => [r.Headline, r.LinkToDetailPage, r.PressReleaseDate.slice(0, 10)])",
)


def path_of(document: Publication) -> str:
    return "/" + document.url.split("/", 3)[3]


def summary_of(document: Publication) -> str:
    return shorten(document.paragraphs[0], 160, placeholder="…")


def day_text(document: Publication) -> str:
    site = document.company.site
    return site.date_format.format(document.day) if document.dated and site.rung != "url" else ""


def listing_html(site: Site, releases: Sequence[Publication], page: int) -> str:
    frame, row = _MARKUPS[site.markup]
    rows = "\n".join(
        row.format(
            path=path_of(release),
            title=escape(release.title),
            day=day_text(release),
            summary=escape(summary_of(release)) if site.markup == "teasers" else "",
        )
        for release in releases[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    )
    pager = _pager(site, page) if len(releases) > page * PAGE_SIZE else ""
    return f"<h1>News and press releases</h1>{frame.format(rows)}{pager}"


def _pager(site: Site, page: int) -> str:
    if site.markup == "teasers":
        return f'<div class="pagination"><a href="{site.path}page/{page + 1}/">Older posts</a></div>'
    relation = ' rel="next"' if site.markup == "cards" else ""
    return f'<div class="pager"><span>{page}</span> <a{relation} href="{site.path}?page={page + 1}">Next</a></div>'
