"""What the trained judge can say. Its weights are fitted to these lists, in this order."""

from dof_core.signals.verdict import ROLES, TIMINGS

_SUBTYPES = {
    "acquisition": "acquisition merger divestiture spin_off",
    "partnership": "alliance joint_venture contract_win licence tender contract_end",
    "leadership": "appointment departure board_change",
    "investment": "funding_round stake capital_raise",
    "expansion": "new_site new_market capacity hiring",
    "product": "launch update approval trial_result",
    "restructuring": "job_cuts closure reorganisation insolvency system_migration",
    "financial": "results guidance dividend buyback",
    "regulatory": "lawsuit fine investigation breach recall outage",
}
CATEGORY_OF = {subtype: category for category, subtypes in _SUBTYPES.items() for subtype in subtypes.split()}
SUBTYPES = tuple(CATEGORY_OF)

NOISE = (
    "stock_chatter", "rating", "fund_holding", "preview", "opinion", "round_up", "law_firm", "market_advert",
    "shopping", "award", "charity", "appearance", "essay", "notice", "incident", "bystander",
)  # fmt: skip

HEADS: dict[str, tuple[str, ...]] = {
    # A mention only refers to an event, as commentary does.
    "telling": ("none", "mention", "report"),
    "subtype": SUBTYPES,
    "noise": NOISE,
    "timing": TIMINGS,
    "role": ROLES,
    "strength": tuple("12345"),
}
SPANS = ("sum", "party", "person")

_SIDES = {
    "acquisition": ("buyer", "seller", "target"),
    "partnership": ("supplier", "customer", "partner"),
    "investment": ("investor", "raiser"),
    "regulatory": ("defendant", "plaintiff"),
}


def roles_in(category: str) -> tuple[str, ...]:
    return (*_SIDES.get(category, ()), "self")
