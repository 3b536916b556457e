"""Runs a night, and reads what it left."""

import sqlite3
from contextlib import closing
from xml.etree import ElementTree

from commands import duipai


def night(folder, *words, cases=200):
    return duipai(folder, "nightly", "--json", "--jobs", 1, *(["--cases", cases] if cases else []), *words)


def states(result):
    return {finding["id"]: finding["state"] for finding in result.json["findings"]}


def statuses(result):
    return {problem["name"]: problem["status"] for problem in result.json["problems"]}


def saved(folder):
    return sorted(path.name for path in (folder / "reports/failures").glob("[!.]*"))


def report(folder, name="summary.md"):
    return (folder / "reports" / name).read_text()


def junit(folder):
    return ElementTree.parse(folder / "reports/junit.xml").getroot()


def query(folder, statement):
    with closing(sqlite3.connect(folder / "reports/nightly.sqlite", timeout=60)) as db, db:
        return db.execute(statement).fetchall()
