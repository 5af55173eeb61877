"""Runs the tests that use Django's database on a PostgreSQL of their own: python -m tests.on_postgres [options]"""

import os
import subprocess
import sys

from tests.services import ROOT, Postgres

DATABASE_FIXTURES = {"_django_db_helper", "live_server"}


def pytest_collection_modifyitems(items):
    items[:] = [
        item for item in items if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)
    ]


if __name__ == "__main__":
    with Postgres() as postgres:
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgres", *sys.argv[1:]]
        sys.exit(subprocess.call(command, cwd=ROOT, env=os.environ | {"TEST_DATABASE_URL": postgres.database()}))
