from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.retry import RetryPolicy


def test_the_default_tries_are_few_seconds_apart_and_jittered():
    policy = CollectSettings().request_retries
    firsts = {policy.wait(1) for _ in range(20)}
    assert len(firsts) > 1 and min(firsts) >= 1
    assert policy.wait(4) is None
    assert policy.later().wait(1) >= policy.rest > 5
    assert policy.later().wait(2) is None


def test_a_server_may_lengthen_a_wait_up_to_a_limit():
    policy = RetryPolicy.doubling(1, tries=5, longest=6)
    assert policy.waits == [1, 2, 4, 6]
    assert (policy.wait(1, retry_after=5), policy.wait(1, retry_after=7)) == (5, None)
