import pytest

from dof_core.stories.stages import deal_stage, is_in_doubt

TITLES = {
    "rumoured": [
        "Norvantis in advanced talks to buy Pellam",
        "Norvantis Said to Weigh Sale of Rail Unit",
        "Norvantis closes in on Pellam deal",
        "Norvantis to buy Pellam, sources say",
    ],
    "agreed": [
        "Norvantis to Acquire Pellam",
        "Norvantis buys Pellam",
        "Norvantis signs Pellam deal, expected to close in March",
        "Norvantis on track to complete merger after shareholders approve takeover",
        "Regulator clears Norvantis's takeover of Pellam",
        "Norvantis agrees to buy Pellam in a deal that may reshape rail",
    ],
    "completed": [
        "Norvantis Completes Previously Announced Acquisition of Pellam",
        "Norvantis closes $2 billion Pellam purchase",
        "Norvantis and Pellam complete merger",
        "Pellam is now part of Norvantis",
    ],
    "abandoned": [
        "Orvik shares climb after scrapping its bid for Tessaly",
        "Norvantis ends talks to buy Pellam",
        "Norvantis and Pellam Mutually Terminate Merger Agreement",
        "Norvantis and Pellam agree to terminate merger",
        "Norvantis's Pellam bid falls through",
        "Norvantis is no longer planning to buy Pellam",
    ],
    None: [
        "Norvantis closes Eastmere plant",
        "Norvantis stock drops despite Pellam deal",
        "Norvantis to buy back shares",
        "Norvantis completes safety audit",
        "",
    ],
}


@pytest.mark.parametrize(("title", "stage"), [(title, stage) for stage, some in TITLES.items() for title in some])
def test_deal_stage(title, stage):
    assert deal_stage(title) == stage


@pytest.mark.parametrize(
    ("title", "is_so"),
    [
        ("Watchdog blocks Norvantis's takeover of Pellam", True),
        ("Pellam rejects sweetened Norvantis offer", True),
        ("Norvantis and Pellam merger vetoed by ministry", True),
        ("Norvantis ends talks to buy Pellam", True),
        ("Norvantis wins two exploration blocks", False),
        ("Norvantis buys offshore blocks from Pellam in $2 billion deal", False),
        ("Norvantis to buy Pellam", False),
    ],
)
def test_a_refused_deal_is_in_doubt(title, is_so):
    assert is_in_doubt(title) == is_so
