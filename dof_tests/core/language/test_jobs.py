import pytest

from dof_core.language.jobs import jobs_in


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("to cut 4,000 jobs", 4000),
        ("axes 250 head office roles", 250),
        ("lays off 300 in Ohio", 300),
        ("thousands of workers", 3000),
        ("in 2026 jobs will go", None),
        ("closes 40 stores", None),
    ],
)
def test_jobs(text, count):
    jobs = jobs_in(text)
    assert (jobs and jobs.size) == count
