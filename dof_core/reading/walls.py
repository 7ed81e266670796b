"""Pages that stand in front of the content."""

import re

from dof_core.reading.html import Tree
from dof_core.reading.problems import Problem


def find_wall(tree: Tree) -> Problem | None:
    text = " ".join(node.text() for node in tree.css("h1, p"))
    if len(text) < 600 and re.search(r"you are (a )?human|access denied|checking your browser", text, re.IGNORECASE):
        return Problem("bot_check", "the site answered with a bot check")
    return None
