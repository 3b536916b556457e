"""What a file's name says: its role, how surely, and the problem that it belongs to."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

EITHER = "either"  # a trusted solver: the reference, unless there is a brute force to test it with
SCRAP = "scrap"
# The first word that fits decides, so that sol_brute is a brute force.
USUAL_WORDS = {
    "checker": "checker chk spj",
    "validators": "validator",
    "interactor": "interactor",
    "generators": "gen generator data rand maker",
    "reference": "brute naive slow baoli bf",
    "solvers": "fast sol solution main my",
}
OTHER_WORDS = {
    "checker": "check",
    "validators": "val validate",
    "interactor": "interact",
    "generators": "generate gener make mk mkdata makedata datamaker random shuju 数据 造数据",
    "reference": "bruteforce force bl bao stupid dumb trivial good correct right ref reference 暴力",
    EITHER: "std ac accepted ans answer standard biaoda biaocheng zhengjie editorial friend 正解 标程",
    "solvers": "soln solve code me mine wa wrong bad buggy test opt optimized optimal smart",
    SCRAP: "template tpl tmp temp tempcoderunnerfile debug lib library utils grader stub",
}
SUSPECT_WORDS = {"wa", "wrong", "bad", "buggy", "my", "me", "mine", "test"}
# Unlike `good` in good_pairs.cpp, these give a role whatever stands beside them.
PLAIN_WORDS = {"brute", "bruteforce", "naive", "baoli", "bf", "gen", "generator", "checker", "interactor"}
SEPARATORS = re.compile(r"[-_. ]+")


class Sureness(IntEnum):
    """Of two files for one role, the surer is taken."""

    NAMED_BY_USER = 0
    USUAL_NAME = 1
    OTHER_NAME = 2
    PART_OF_NAME = 3
    CONDUCT = 4


@dataclass(frozen=True)
class Name:
    role: str | None = None
    sureness: Sureness = Sureness.CONDUCT
    word: str = ""
    problem: str = ""  # as `key` spells it; empty for a file that is the whole folder's


WORDS = {
    word: Name(role, sureness, word)
    for role in OTHER_WORDS
    for sureness, words in ((Sureness.USUAL_NAME, USUAL_WORDS), (Sureness.OTHER_NAME, OTHER_WORDS))
    for word in words.get(role, "").split()
}
STARTS = tuple(WORDS)


def key(stem: str) -> str:
    """The spelling by which names are matched."""
    return SEPARATORS.sub("", stem).casefold()


def read_name(stem: str, stems: Collection[str]) -> Name:
    """`stems` are the keys of the folder's programs: without a separator, only they can be a problem."""
    whole, parts = key(stem), SEPARATORS.split(stem.casefold())
    if whole in WORDS:
        return WORDS[whole]
    if numbered := WORDS.get(whole.rstrip("0123456789")):
        return Name(numbered.role, Sureness.PART_OF_NAME, numbered.word)
    if whole.startswith(STARTS) or whole.endswith(STARTS):
        for word, name in WORDS.items():
            for rest in (whole.removesuffix(word), whole.removeprefix(word)):
                is_apart = word in (parts[0], parts[-1]) or word in ("".join(parts[:2]), "".join(parts[-2:]))
                if rest == whole or not (is_apart or rest in stems):
                    continue
                if rest in WORDS:  # my_gen
                    return Name(name.role, Sureness.PART_OF_NAME, word)
                return Name(name.role, name.sureness, word, rest)
    is_version = len(parts) > 1 and key("".join(parts[:-1])) in stems  # A_2 or A_old, beside A
    return Name(problem=key("".join(parts[:-1])) if is_version else whole)
