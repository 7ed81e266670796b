"""How far a deal or a project has come, by its headline."""

import re
from typing import Literal

from dof_core.names.words import key_of

DealStage = Literal["rumoured", "agreed", "completed", "abandoned"]

_DEAL = (
    r"(?:acquisitions?|merger|takeover|buyout|purchase|sale|deal|transaction|bid|offer|tie up|combination|stake"
    r"|divest(?:iture|ment)|disposal|spin ?off|separation|joint venture|partnership|alliance|agreement|talks|pursuit"
    r"|offering|placement|financing|funding|round|investment|ipo|listing|contract)"
)
_DEAL_VERB = r"(?:acquir(?:e|ing)|buy(?:ing)?|merg(?:e|ing)|sell(?:ing)?|divest(?:ing)?|purchas(?:e|ing)|tak(?:e|ing) over|spin(?:ning)? off|combine)"
_WORK = rf"(?:{_DEAL}|plans?|project|construction|expansion|plant|factory|buyback|programm?e?|trial|study|review)"
_SOON = r"(?: \S+){0,7}? "
_NOT_YET = r"(?<!\bto )(?<!\bmay )(?<!\bcould )(?<!\bwill )(?<!\bnears )(?<!\bnear )(?<!\bnot )(?<!\bexpected )"

# The first that matches wins: "abandons talks to buy" is neither a rumour nor an agreement.
_STAGES: tuple[tuple[tuple[str, ...], str], ...] = (
    (
        ("abandoned",),
        rf"{_NOT_YET}(?:abandon(?:s|ed)?|terminat(?:es?|ed|ion of)|scrap(?:s|ped)?|cancel(?:s|l?ed)?|call(?:s|ed)? off"
        rf"|drop(?:s|ped)(?! (?:on|as|after|\d))|withdr(?:aws?|ew|awal of)|walk(?:s|ed)? away|pull(?:s|ed)? (?:out|the plug)"
        rf"|back(?:s|ed)? out|shelve[sd]?|ditch(?:es|ed)?|(?<!year )(?<!quarter )ends?(?! (?:of|to|up|higher|lower))|gives? up){_SOON}{_WORK}"
        rf"|{_DEAL}{_SOON}(?:collapse[sd]?|(?:falls?|fell) (?:through|apart)|called off|terminated|abandoned|scrapped"
        r"|cancell?ed|withdrawn|is off|breaks? down)|walks away|no longer (?:pursu|buy|acquir)\w+|will not (?:buy|acquire|proceed)",
    ),
    (
        ("completed",),
        rf"{_NOT_YET}(?:complet(?:es|ed|ion of)|finali[sz](?:es|ed)(?! (?:\w+ )?(?:agreement|deal|terms|plans?) to)|consummate[sd]"
        rf"|(?:complete|finali[sz]e|close[sd]?(?! (?:in|to|at|up|down|higher|lower)\b)|closing of|wraps? up|conclude[sd]?|finish(?:es|ed))"
        rf"(?={_SOON}{_DEAL}\b))|{_DEAL}{_SOON}{_NOT_YET}(?:close[sd]|complete|finali[sz]ed)(?! (?:in on|to|up|down)\b)|(?:is )?now part of",
    ),
    (
        ("rumoured",),
        rf"in (?:\w+ )?(?:talks|discussions|negotiations)|(?:near(?:s|ing)|close to|clos(?:es|ing) in on|weigh(?:s|ing)(?! on)"
        rf"|mull(?:s|ing)|explor(?:es|ing)|consider(?:s|ing)|eye(?:s|ing)|said to|reportedly|rumou?red|may|might|could)"
        rf"{_SOON}(?:{_DEAL}|{_DEAL_VERB})|{_DEAL} (?:talks|rumou?rs?|speculation|interest)|{_DEAL_VERB}{_SOON}sources?(?: say)?$",
    ),
    (
        ("cleared",),
        rf"(?:approves?|approved|clears|cleared|approval|clearance|green ?lights?){_SOON}(?:acquisition|merger|takeover|buyout|to {_DEAL_VERB})"
        rf"|(?:acquisition|merger|takeover|buyout){_SOON}(?:approved|cleared|approval|clearance)",
    ),
    (
        ("agreed",),
        rf"(?<!\bstock )(?<!\bstocks )(?<!\btime )(?<!\breasons )to (?:{_DEAL_VERB}(?! back| now)|be (?:acquired|bought|sold)|build)|will {_DEAL_VERB}"
        rf"|(?:agree[sd]?|announces?|signs?|strikes?|inks?|reach(?:es)?|enters?(?: into)?|proposes?|proposed|launches){_SOON}(?:{_DEAL}|{_DEAL_VERB})"
        r"|definitive agreement|breaks? ground",
    ),
    # Headlines say "buys" both when a deal is signed and when it closes.
    (("agreed", "completed"), r"acquire[sd]|buys|bought|sells|divests|snaps up|takes over|merges"),
)
_PATTERNS = [(frozenset(stages), re.compile(rf"\b(?:{pattern})\b")) for stages, pattern in _STAGES]
_IS_DEAL = re.compile(rf"\b(?:{_DEAL}|{_DEAL_VERB}|{_STAGES[-1][1]})\b")
_AS_DEAL_STAGE: dict[str, DealStage] = {
    "rumoured": "rumoured",
    "agreed": "agreed",
    "cleared": "agreed",
    "completed": "completed",
    "abandoned": "abandoned",
}


def possible_stages(key: str) -> frozenset[str]:
    """The stages that a headline's words allow; none where it says nothing of a stage."""
    return next((stages for stages, pattern in _PATTERNS if pattern.search(key)), frozenset())


def deal_stage(title: str) -> DealStage | None:
    """The stage of the deal in a headline. A bare "buys" counts as agreed, the lesser claim."""
    key = key_of(title[:400])
    stages = possible_stages(key)
    return _AS_DEAL_STAGE[min(stages)] if stages and _IS_DEAL.search(key) else None
