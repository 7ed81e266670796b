from datetime import date

from dof_core.catalog import COVERAGE
from dof_core.model.rows import Coverage
from dof_resources.storage.tables import Tables


def test_columns_come_in_the_order_asked_for_and_an_unknown_one_is_left_out(tmp_path):
    tables, monday = Tables(tmp_path), date(2026, 3, 2)
    tables.write(COVERAGE, monday, [Coverage(subject_id="a", company="Acme", source="newsroom", state="quiet")])
    assert tables.frame(COVERAGE, monday, ["state", "added_later", "company"]).rows() == [("quiet", "Acme")]
