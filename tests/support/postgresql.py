"""A real PostgreSQL on a scratch directory, which listens on a socket there and nowhere else."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path
from urllib.parse import quote

import psycopg

PASSWORD = "hunter2-s3cret"
_DEADLINE = 60


def find_programs():
    """Debian keeps them off the path."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


class Postgresql:
    def __init__(self, programs, durable=False):
        self._programs = programs
        self._durable = durable
        self._numbers = count(1)
        # Not under pytest's own directory, which no other user can enter.
        self.directory = Path(tempfile.mkdtemp(prefix="barrowdeep-pg-"))
        # It refuses to run as root.
        self._as = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self.directory, "nobody")
        (self.directory / "password").write_text(PASSWORD)
        options = "-D data -U host -A password --pwfile password -E UTF8 --no-locale --no-sync"
        self._run("initdb", *options.split()).wait(_DEADLINE)
        self.start()

    def _run(self, program, *arguments):
        with (self.directory / "log").open("a") as log:
            return subprocess.Popen(
                [self._programs / program, *arguments],
                cwd=self.directory,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._as,
            )

    def url(self, database="postgres"):
        return f"postgresql://host:{PASSWORD}@{quote(str(self.directory), safe='')}:5432/{database}"

    def start(self):
        options = ["-D", "data", "-k", self.directory, "-h", "", "-p", "5432"]
        self._process = self._run("postgres", *options, *([] if self._durable else ["-F"]))
        deadline = time.monotonic() + _DEADLINE
        while True:
            try:
                return psycopg.connect(self.url()).close()
            except psycopg.OperationalError:
                alive = self._process.poll() is None and time.monotonic() < deadline
                assert alive, (self.directory / "log").read_text()
                time.sleep(0.02)

    def stop(self, abruptly=False):
        """Abruptly is as a crash: the next start recovers from the log."""
        self._process.send_signal(signal.SIGQUIT if abruptly else signal.SIGINT)
        self._process.wait(_DEADLINE)

    def remove(self):
        self.stop(abruptly=True)
        shutil.rmtree(self.directory)

    def new_database(self, options=""):
        name = f"world_{next(self._numbers)}"
        sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def new_schema(self):
        """As good a place for a world as a database, which is 300 files to make and remove."""
        name = f"world_{next(self._numbers)}"
        sql(self.url(), f"CREATE SCHEMA {name}")
        return f"{self.url()}?application_name={name}&options=-csearch_path%3D{name}"


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
