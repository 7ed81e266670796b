"""How far a deal or a project has come, by its headline."""

import re
from typing import Literal

from dof_core.names.words import key_of

DealStage = Literal["rumoured", "agreed", "completed", "abandoned"]

_DEAL = (
    "(?:acquisitions?|merger|takeover|buyout|purchase|sale|deal|transaction|bid|offer|tie up|combination|stake"
    "|divest(?:iture|ment)|disposal|spin ?off|separation|joint venture|partnership|alliance|agreement|talks|pursuit"
    "|offering|placement|financing|funding|round|investment|ipo|listing|contract)"
)
_DEAL_VERB = (
    "(?:(?:acquir|merg|purchas|combin)(?:e|ing)|(?:buy|sell|divest)(?:ing)?|tak(?:e|ing) over|spin(?:ning)? off)"
)
_BIG_DEAL = "(?:acquisition|merger|takeover|buyout|purchase)"
_WORK = f"(?:{_DEAL}|plans?|project|construction|expansion|plant|factory|buyback|programm?e?|trial|study|review)"
_SOON = r"(?: \S+){0,7}? "
_NOT_YET = "".join(
    rf"(?<!\b{word} )" for word in ("to", "may", "could", "will", "nears", "near", "not", "be", "before", "pending")
)
_NOT_A_PRICE = r"(?<!stock )(?<!shares )(?<!year )(?<!quarter )"
_HOW_MUCH = r"(?! (?:on|as|after|in|to|at|of|up|down|higher|lower)\b)"
_EITHER_STAGE = "acquire[sd]|buys(?! back)|bought|sells|divests|snaps up|takes over|merges"

# The first that matches wins: "abandons talks to buy" is neither a rumour nor an agreement.
_STAGES = {
    "abandoned": (
        f"{_NOT_YET}(?:abandon(?:s|ed)?|terminat(?:es?|ed|ion of)|scrap(?:s|ped)?|cancel(?:s|l?ed)?|call(?:s|ed)? off"
        "|withdr(?:aws?|ew|awal of)|walk(?:s|ed)? away|pull(?:s|ed)? (?:out|the plug)|back(?:s|ed)? out|shelve[sd]?"
        f"|ditch(?:es|ed)?|gives? up|{_NOT_A_PRICE}(?:drops?|dropped|ends?|pulls){_HOW_MUCH}){_SOON}{_WORK}",
        f"{_DEAL}{_SOON}{_NOT_YET}(?:collapse[sd]?|(?:falls?|fell) (?:through|apart)|called off|terminated|abandoned"
        "|scrapped|cancell?ed|withdrawn|is off|breaks? down)",
        f"agree[sd]? to (?:terminate|end|abandon|call off){_SOON}{_WORK}",
        f"after (?:abandoning|scrapping|dropping|ending|calling off|walking away from){_HOW_MUCH}{_SOON}{_DEAL}",
        r"walks away|no longer (?:plan\w* to )?(?:pursu|buy|acquir)\w*|(?:will not|won t) (?:buy|acquire|proceed)",
    ),
    "completed": (
        f"{_NOT_YET}(?:complet(?:es|ed|ion of)|consummate[sd]|now part of)",
        rf"{_NOT_YET}(?:complete|finali[sz]e[sd]?(?! (?:\w+ )?(?:agreement|deal|terms|plans?) to)|closing of|wraps? up"
        f"|{_NOT_A_PRICE}close[sd]?(?: on)?{_HOW_MUCH}|conclude[sd]?|finish(?:es|ed)){_SOON}{_DEAL}",
        f"{_DEAL}{_SOON}{_NOT_YET}{_NOT_A_PRICE}(?:close[sd]|complete|finali[sz]ed)(?! (?:in on|to|up|down))",
    ),
    "rumoured": (
        r"in (?:\w+ )?(?:talks|discussions|negotiations)",
        "(?:near(?:s|ing)(?! complet)|close to|clos(?:es|ing) in on|weigh(?:s|ing)(?! on)|mull(?:s|ing)"
        "|prepar(?:es|ing)(?= (?:an? |to )?(?:offer|bid))"
        "|explor(?:es|ing)|consider(?:s|ing)|(?<!stock )eye(?:s|ing)"
        "|said to|reportedly|rumou?red|to (?:announce|strike))"
        f"{_SOON}(?:{_DEAL}|{_DEAL_VERB})",
        f"(?:may|might|could) (?:{_DEAL_VERB}|bid|be (?:acquired|bought|sold))",
        f"{_DEAL} (?:talks|rumou?rs?|speculation|interest)",
        f"{_DEAL_VERB}{_SOON}sources?(?: says?)?$",
    ),
    "cleared": (
        f"(?:approve[sd]?|clears|cleared|approval|clearance|green ?lights?){_SOON}(?:{_BIG_DEAL}|to {_DEAL_VERB})",
        f"{_BIG_DEAL}{_SOON}(?:approved|cleared|(?<!pending )approval|clearance)",
    ),
    "agreed": (
        f"(?<!stock )(?<!stocks )(?<!time )(?<!reasons )(?:to|will) {_DEAL_VERB}(?! back| now|$)",
        "is (?:buying|acquiring|selling)|to (?:be (?:acquired|bought|sold)|build)|definitive agreement|breaks? ground",
        f"(?:agree[sd]?|announces?|signs?|strikes?|inks?|reach(?:es)?|enters?|propose[sd]?){_SOON}(?:{_DEAL}|{_DEAL_VERB})",
    ),
    # Headlines say "buys" both when a deal is signed and when it closes.
    "agreed completed": (_EITHER_STAGE,),
}
_PATTERNS = {frozenset(names.split()): re.compile(rf"\b(?:{'|'.join(forms)})\b") for names, forms in _STAGES.items()}
_IS_DEAL = re.compile(rf"\b(?:{_DEAL}|{_DEAL_VERB}|{_EITHER_STAGE}|now part of)\b")
_PROCEDURE = re.compile(
    r"\b(?:approv\w+|clear(?:s|ed|ance)|nod|oks?|vote[sd]?|green ?lights?|antitrust review|probe[sd]?|inquiry)\b"
)
_REFUSED = re.compile(
    rf"\b(?:(?:block(?:s|ed)(?! (?:from|in|to|off|for|of)\b)|to block|reject(?:s|ed)|veto(?:es|ed)|rebuff(?:s|ed))"
    rf"{_SOON}(?:{_BIG_DEAL}|bid|offer|deal)"
    rf"|(?:{_BIG_DEAL}|bid|offer|deal){_SOON}(?:blocked|rejected|vetoed|rebuffed))\b"
)
_AS_DEAL_STAGE: dict[str, DealStage] = {
    "rumoured": "rumoured",
    "agreed": "agreed",
    "cleared": "agreed",
    "completed": "completed",
    "abandoned": "abandoned",
}


def possible_stages(key: str) -> frozenset[str]:
    """The stages that a headline's words allow; none where it says nothing of a stage."""
    return next((stages for stages, pattern in _PATTERNS.items() if pattern.search(key)), frozenset())


def deal_stage(title: str) -> DealStage | None:
    """The stage of the deal in a headline. A bare "buys" counts as agreed, the lesser claim."""
    key = key_of(title[:400])
    stages = possible_stages(key)
    return _AS_DEAL_STAGE[min(stages)] if stages and _IS_DEAL.search(key) else None


def is_in_doubt(title: str) -> bool:
    """Whether the deal is abandoned, or was refused by a regulator or the other side."""
    return deal_stage(title) == "abandoned" or bool(_REFUSED.search(key_of(title[:400])))


def is_procedural(title: str) -> bool:
    """Whether a deal's headline tells of a review, clearance or vote. A board's approval announces the deal itself."""
    key = key_of(title[:400])
    return bool(_PROCEDURE.search(key)) and not re.search(r"\bboards?\b", key)
