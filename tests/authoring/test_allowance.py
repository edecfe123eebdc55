import pytest

from bot.authoring.allowance import Allowance
from bot.core.errors import RefusedError


def test_a_member_has_one_proof_at_a_time_and_a_failed_one_frees_the_turn():
    allowance = Allowance()
    with pytest.raises(RefusedError, match="still proving"), allowance.proof(1, 0):
        allowance.proof(1, 0).__enter__()
    with allowance.proof(1, 0), allowance.proof(2, 0):
        pass
