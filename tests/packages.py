"""Small packages for one problem: the largest of n numbers."""

RIGHT = "input(); print(max(map(int, input().split())))"
ALSO_RIGHT = "input(); print(sorted(map(int, input().split()))[-1])"
FIRST = "input(); print(input().split()[0])"
FROM_ZERO = "input(); print(max(0, *map(int, input().split())))"  # only negative numbers catch it
VALID = """
    import re, sys
    most = int(sys.argv[1]) if sys.argv[1:] and sys.argv[1].isdigit() else 50
    found = re.fullmatch(r"([1-9]\\d*)\\n((?:0|-?[1-9]\\d?)(?: (?:0|-?[1-9]\\d?))*)\\n", sys.stdin.read())
    sys.exit(%d if found and len(found[2].split()) == int(found[1]) <= most else %d)
"""
GENERATOR = """
    import random, sys
    random.seed(" ".join(sys.argv[1:]))
    n = int(sys.argv[1])
    print(n)
    print(*(random.randint(-99, 99) for _ in range(n)))
"""
KATTIS = {
    "problem.yaml": "name: Largest",
    "data/sample/1.in": "3\n1 5 2\n",
    "data/sample/1.ans": "5\n",
    "data/secret/1.in": "5\n7 -3 4 90 8\n",
    "data/secret/1.ans": "90\n",
    "input_validators/valid.py": VALID % (42, 43),
    "submissions/accepted/a.py": RIGHT,
    "submissions/wrong_answer/first.py": FIRST,
}


def verdicts(result):
    return {(each["solver"], each["test"]): each["verdict"] for each in result.json["results"]}


def caught(result):
    return {each["solver"]: each["verdict"] for each in result.json["caught"]}


def notes(result):
    return "\n".join(result.json["problems"][0]["notes"])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
