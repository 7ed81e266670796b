from datetime import date, timedelta

import numpy as np

from dof_core.model.embedding import DIMENSIONS
from dof_resources.storage.vectors import WEEKS_KEPT, keeping_vectors

MONDAY = date(2026, 3, 2)


def test_vectors_are_computed_once_unless_the_model_changes_or_the_file_is_damaged_and_old_weeks_go(tmp_path):
    def computed(texts, model="one", monday=MONDAY):
        asked = []

        def embed(some):
            asked.extend(some)
            return np.array([[len(text)] * DIMENSIONS for text in some], np.float32)

        with keeping_vectors(tmp_path, monday, embed, model) as remembering:
            assert remembering(texts)[:, 0].tolist() == list(map(len, texts))
        return asked

    assert computed([]) == []
    assert computed(["a", "bb", "a"]) == ["a", "bb"]
    assert computed(["ccc", "bb"]) == ["ccc"]
    assert computed(["a"], model="two") == ["a"]
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:200])
    assert computed(["a"]) == ["a"]
    for weeks in range(1, WEEKS_KEPT + 1):
        computed(["a"], monday=MONDAY + timedelta(weeks=weeks))
    assert len(list(tmp_path.iterdir())) == WEEKS_KEPT
    assert not file.exists()
