"""EDGAR: the list of tickers, each company's filings, and a filing's index and form."""

import re
from functools import cached_property
from typing import Any

from dof_demo.exchange import NOT_FOUND, Extension, HttpReply, HttpRequest
from dof_demo.truth import FILINGS_HOST, Company, Publication

DATA_HOST = "data.sec.example"
FORM = "form8-k.htm"

_UNDECLARED = HttpReply.error(403, "Your Request Originates from an Undeclared Automated Tool", kind="refused")
_COVER = f"<p>{'The registrant gives this current report under the rules on disclosing material events. ' * 6}</p>"


class Edgar(Extension):
    def settings(self) -> dict[str, Any]:
        return {
            "sources": {"sec": {"url": f"http://{FILINGS_HOST}", "data_url": f"http://{DATA_HOST}", "gap_seconds": 0}}
        }

    @cached_property
    def _listed(self) -> dict[int, Company]:
        return {company.cik: company for company in self.world.companies if company.ticker}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if request.host not in {FILINGS_HOST, DATA_HOST}:
            return None
        if not re.fullmatch(r"[\w ]+ \S+@[\w.-]+", request.headers.get("user-agent", "")):
            return _UNDECLARED
        listed = self._listed
        if request.path == "/files/company_tickers.json":
            rows = ({"cik_str": cik, "ticker": one.ticker, "title": one.name.upper()} for cik, one in listed.items())
            return HttpReply.json(dict(enumerate(rows)), kind="sec_list")
        if asked := re.fullmatch(r"/submissions/CIK(\d{10})\.json", request.path):
            return self._submissions(listed[int(asked[1])]) if int(asked[1]) in listed else NOT_FOUND
        folder, _, name = request.url.rpartition("/")
        if not (filing := self.world.document_at(f"{folder}/ex99-1.htm")):
            return None
        if name == f"{filing.accession}-index.htm":
            return _index(filing)
        form = f"<title>8-K</title>{_COVER}<p>Item {filing.story.filing_item}. {filing.paragraphs[0]}</p>"
        return HttpReply(form, kind="article") if name == FORM else None

    def _submissions(self, company: Company) -> HttpReply:
        filings = self.world.documents(company, kinds=["filing"])
        recent = {
            "accessionNumber": [filing.accession for filing in filings],
            "form": ["8-K"] * len(filings),
            "filingDate": [str(filing.day) for filing in filings],
            "items": [f"{filing.story.filing_item},9.01" for filing in filings],
            "primaryDocument": [FORM] * len(filings),
        }
        return HttpReply.json({"name": company.name, "filings": {"recent": recent, "files": []}}, kind="sec_list")


def _index(filing: Publication) -> HttpReply:
    folder = filing.url.removeprefix(f"http://{FILINGS_HOST}").rpartition("/")[0]
    files = (
        ("8-K", f"/ix?doc={folder}/{FORM}"),
        ("EX-99.1", f"{folder}/ex99-1.htm"),
        ("GRAPHIC", f"{folder}/logo.jpg"),
    )
    rows = "".join(
        f'<tr>\n<td>{kind}</td>\n<td><a href="{link}">{link.rpartition("/")[2]}</a></td>\n<td>{kind}</td>\n</tr>'
        for kind, link in files
    )
    return HttpReply(f'<html><body><table class="tableFile">{rows}</table></body></html>', kind="sec_index")
