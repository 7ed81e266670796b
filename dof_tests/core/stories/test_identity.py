from dof_core.stories.identity import KnownEvent, identify_stories

OLD, YOUNG = KnownEvent(1, "zzz", "b"), KnownEvent(2, "aaa", "c")
KNOWN = {"zzz": OLD, "aaa": YOUNG}


def ids(stories, members, same=(), known=KNOWN):
    found = identify_stories("acme", stories, known, members, same, 3)
    return {i.stories: (i.event.event_id, [alias.event_id for alias in i.aliases]) for i in found}


def test_an_id_outlives_a_smaller_url_and_its_first_document():
    assert ids([["a", "b"]], {"b": "zzz"}) == {(0,): ("zzz", [])}
    assert ids([["x", "y"]], {"y": "zzz"}) == {(0,): ("zzz", [])}


def test_when_events_merge_the_older_id_stays():
    assert ids([["c", "b"]], {"b": "zzz", "c": "aaa"}) == {(0,): ("zzz", ["aaa"])}


def test_when_a_story_splits_the_id_follows_its_canonical_document():
    split = ids([["a"], ["b"]], {"a": "zzz", "b": "zzz"})
    assert split[1,] == ("zzz", [])
    assert split[0,][0] not in KNOWN


def test_an_analyst_can_make_two_stories_one():
    assert ids([["b"], ["c"]], {"b": "zzz", "c": "aaa"}, [("zzz", "aaa")]) == {(0, 1): ("zzz", ["aaa"])}
