"""The peer: Scrapy and trafilatura, one process per core. It fetches, extracts and dates, and does nothing else.

    python -m benchmarks.speed.peer NEWSROOMS.json OUTPUT_FOLDER

Its selectors were written for the fictional sites, and it is told which of them have Q4's API.
"""

import json
import multiprocessing
import os
import re
import sys
from datetime import date
from pathlib import Path

import pymupdf
import scrapy
import trafilatura
from dateutil import parser
from scrapy.crawler import AsyncCrawlerProcess

CORES = os.cpu_count() or 1
_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d\d[./]\d\d[./]\d{4}|\d\d? [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d\d?, \d{4}")
_ROWS = "//main//*[self::article or self::li or self::tr or @class='teaser'][.//a]"
_NEXT = "//main//div[@class='pager' or @class='pagination']/a/@href"


def day_in(text: str) -> str | None:
    for found in _DAY.findall(text):
        try:
            return parser.parse(found, dayfirst="." in found).date().isoformat()
        except ValueError:
            continue
    return None


class Newsrooms(scrapy.Spider):
    name = "newsrooms"

    async def start(self):
        for room in self.rooms:
            yield scrapy.Request(room["url"], self.q4 if room["q4"] else self.listing)

    def listing(self, response):
        for row in response.xpath(_ROWS):
            day = day_in(" | ".join(row.xpath(".//text()").getall()))
            yield response.follow(row.xpath(".//a/@href").get(), self.article, cb_kwargs={"day": day})
        yield from response.follow_all(response.xpath(_NEXT).getall(), self.listing)

    def q4(self, response):
        for row in response.json()["GetPressReleaseListResult"]:
            yield response.follow(
                row["LinkToDetailPage"], self.article, cb_kwargs={"day": day_in(row["PressReleaseDate"])}
            )

    def article(self, response, day):
        if response.body.startswith(b"%PDF"):
            with pymupdf.open(stream=response.body) as pdf:
                text = "\n".join(page.get_text() for page in pdf)
            yield {"url": response.url, "text": text, "day": day or day_in(text)}
            return
        dating = {"original_date": True, "extensive_search": False, "max_date": date.max.isoformat()}
        page = trafilatura.bare_extraction(
            response.text,
            url=response.url,
            fast=True,
            include_comments=False,
            with_metadata=True,
            date_extraction_params=dating,
        )
        if page:
            yield {"url": response.url, "title": page.title, "text": page.text, "day": day or page.date}


def crawl(rooms: list[dict], limits: dict, output: Path) -> None:
    process = AsyncCrawlerProcess(
        {
            "ASYNCIO_EVENT_LOOP": "uvloop.Loop",
            "CONCURRENT_REQUESTS": limits["tasks_at_once"],
            "CONCURRENT_REQUESTS_PER_DOMAIN": limits["host_requests"],
            "DOWNLOAD_DELAY": limits["host_gap_seconds"],
            "DOWNLOAD_DELAY_JITTER": 0,
            "DOWNLOAD_TIMEOUT": limits["request_seconds"],
            "RESPONSE_MAX_ACTIVE_SIZE": 100_000_000,
            "RETRY_TIMES": len(limits["request_retry_seconds"]),
            "ROBOTSTXT_OBEY": True,
            "COOKIES_ENABLED": False,
            "REFERER_ENABLED": False,
            "METAREFRESH_ENABLED": False,
            "TELNETCONSOLE_ENABLED": False,
            "LOG_LEVEL": "ERROR",
            "FEEDS": {output: {"format": "jsonlines"}},
        }
    )
    process.crawl(Newsrooms, rooms=rooms)
    process.start()


if __name__ == "__main__":
    given, folder = json.loads(Path(sys.argv[1]).read_bytes()), Path(sys.argv[2])
    shares = [(given["rooms"][core::CORES], given["limits"], folder / f"{core}.jsonl") for core in range(CORES)]
    crawlers = [multiprocessing.Process(target=crawl, args=share) for share in shares]
    for crawler in crawlers:
        crawler.start()
    for crawler in crawlers:
        crawler.join()
    sys.exit(any(crawler.exitcode for crawler in crawlers))
