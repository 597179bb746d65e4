import pytest
from django.db import connection


@pytest.mark.both_databases
def test_a_marked_test_runs_on_the_database_that_it_names(ann, request):
    assert request.node.name.endswith(f"[{connection.vendor}]")
    assert connection.in_atomic_block
