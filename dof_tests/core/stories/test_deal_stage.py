import pytest

from dof_core.stories.stages import deal_stage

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
