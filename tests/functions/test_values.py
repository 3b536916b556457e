"""Signatures, comparisons, and what is inferred from samples, all in this process."""

import json
from itertools import combinations
from random import Random

import pytest

from harness.edits.declared.mutator import DeclaredMutator
from harness.functions.inference import ArgumentsInference
from harness.functions.reading import signature_of
from harness.inputs.values.sequences import by_levels, left_to_right
from harness.judging.compare import comparison
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.rules import Rules


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "class Solution:\n  def f(self, n): return n\nprint(Solution().f(input()))"),
        ("python", "class A:\n  def f(self): return 1\nprint(A().f())"),
        ("python", "import fastio\nclass Solution:\n  def f(self, n): pass\nSolution().f(fastio.ints())"),
        ("cpp", "class Solution { public: int f(int n) { return n; } };\nint main() { int n; cin >> n; }"),
        ("python", "class A:\n  def f(self): return I()\nI = input\ndef go(): A().f()\ngo()"),
        ("cpp", "struct Tree { void add(int n) {} };\nsigned main() {}"),
        ("java", "class Solution { int f(int n) {} public static void main(String[] a) { System.in; } }"),
    ],
)
def test_a_program_with_a_class_is_left_as_it_is(language, source):
    assert signature_of(source.encode(), language) is None


@pytest.mark.parametrize(
    ("mode", "answer", "output", "is_same"),
    [
        ("values", "[1, 2.50000]", "[1,2.500001]", True),
        ("values", '"a b"', '"a  b"', False),
        ("values", "1000000001", "1000000002", False),
        ("values", "[1,2]", "[2,1]", False),
        ("values", "[[]]", "[]", False),
        ("values", "1.5", "Infinity", False),
        ("any-order", "[[1,2],[3]]", "[[3],[1,2]]", True),
        ("any-order", "[[1,2],[2,1]]", "[[1,2],[1,2]]", False),
        ("any-order", "[1,1,2]", "[1,2,2]", False),
        ("any-order-nested", '[["a","b"],[]]', '[[],["b","a"]]', True),
        ("any-order", "1 2\n3 4\n", "3 4\n1 2\n", True),
        ("any-order", "1 2\n3 4\n", "1 3\n2 4\n", False),
    ],
)
def test_answers_are_compared_as_values(mode, answer, output, is_same):
    assert comparison(Rules(mode))(answer.encode(), output.encode()) == is_same


def test_a_tree_survives_being_read_from_left_to_right():
    tree = [5, 3, 6, 2, 4, None, None, 1]
    assert [value for _, value in left_to_right(tree)] == [1, 2, 3, 4, 5, 6]
    assert by_levels(left_to_right(tree)) == tree


def inferred(source, samples):
    signature = signature_of(source.encode(), "python")
    inference = ArgumentsInference(signature, [sample.encode() for sample in samples])
    return {reading.name: reading.problem for reading in inference.readings}["likely"]


def method(parameters):
    return f"class Solution:\n  def f(self, {parameters}): return 0"


def is_queue_valid(names, _):
    return all(
        names[:at].count("push") > names[:at].count("pop") for at, name in enumerate(names) if name == "pop"
    )


PROPERTIES = {
    "search tree": (
        method("root: TreeNode"),
        ["[4,2,7,1,3]"],
        lambda root: sorted({x for x in root if x is not None}) == [x for _, x in left_to_right(root)],
    ),
    "parallel lists": (
        method("gas, cost"),
        ["[3,1,1] [2,5,1]", "[2,2] [9,1]"],
        lambda a, b: len(a) == len(b),
    ),
    "vertices, counted first": (
        method("n, edges"),
        ["4 [[1,0],[2,0],[2,3]]", "2 [[0,1]]"],
        lambda n, edges: all(0 <= u < n and 0 <= v < n and u != v for u, v in edges),
    ),
    "vertices, counted later": (
        method("times, n, k"),
        ["[[2,1,1],[2,3,9],[3,4,1]] 4 2", "[[1,2,1]] 2 1"],
        lambda times, n, k: 1 <= k <= n and all(1 <= u <= n and 1 <= v <= n and u != v for u, v, _ in times),
    ),
    "disjoint intervals": (
        method("intervals, newInterval"),
        ["[[1,3],[6,9]] [2,5]", "[[1,2],[3,5],[6,7],[8,10]] [4,8]"],
        lambda old, new: len(new) == 2 and sum(old, []) == sorted(set(sum(old, []))),  # noqa: RUF017
    ),
    "square": (method("matrix"), ["[[5,1],[2,2]]", "[[1]]"], lambda m: {len(row) for row in m} == {len(m)}),
    "digits": (method("digits"), ["[4,3,2,2]", "[9]"], lambda digits: max(digits) <= 9),
    "room to merge": (
        method("nums1, m, nums2, n"),
        ["[1,2,3,0,0,0] 3 [2,5,6] 3", "[1] 1 [] 0", "[0] 0 [1] 1"],
        lambda a, m, b, n: (len(a), len(b), a[:m], b) == (m + n, n, sorted(a[:m]), sorted(b)),
    ),
    "one pair": (
        method("nums, target"),
        ["[2,7,11,15] 9", "[3,2,4] 6", "[3,3] 6"],
        lambda nums, target: [a + b for a, b in combinations(nums, 2)].count(target) == 1,
    ),
    "triangle": (
        method("rows"),
        ["[[2],[3,3],[6,5,7]]"],
        lambda rows: all(len(row) == at for at, row in enumerate(rows, 1)),
    ),
    "no pop when empty": (
        "class Q:\n  def push(self, x): pass\n  def pop(self): return 0",
        ['["Q","push","push","pop"] [[],[1],[2],[]]'],
        is_queue_valid,
    ),
    "ranges in the array": (
        "class A:\n  def __init__(self, nums): pass\n  def total(self, left, right): return 0",
        ['["A","total","total"] [[[-2,0,3,-5]],[0,2],[3,3]]'],
        lambda _, calls: all(0 <= left <= right < len(calls[0][0]) for left, right in calls[1:]),
    ),
}


@pytest.mark.parametrize("name", PROPERTIES)
def test_generated_and_mutated_inputs_keep_what_the_samples_share(name):
    source, samples, holds = PROPERTIES[name]
    problem = inferred(source, samples)
    texts = [
        problem.generate(family, seed, problem.brute_level)
        for family in problem.families
        for seed in range(6)
    ]
    mutants = DeclaredMutator(problem).mutants(samples[0].encode(), Random(0))
    texts += [mutant for _, mutant in zip(range(40), mutants, strict=False)]
    assert len(set(texts)) > 30
    for text in texts:
        problem.validate(text)
        assert holds(*map(json.loads, text.splitlines())), text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[1,2\n", "nums: expected a value"),
        ('[1,"a"]\n1', r"line 1: nums\[1\] is 'a', but should be an integer"),
        ("[2,1]\n3", "line 2: k is 3, but should be an integer from 1 to 2"),
        ("[2,1]\n1\n1", "the input should end after k"),
        ("[" * 9999, "nested over 50 deep"),
    ],
)
def test_a_bad_input_is_refused_with_its_place(text, message):
    with pytest.raises(InvalidInput, match=message):
        inferred(method("nums, k"), ["[3,1,3,2] 2", "[7] 1"]).validate(text.encode())


def test_samples_that_cannot_be_read_are_an_error():
    with pytest.raises(DuipaiError, match="values nums"):
        inferred(method("nums"), ['[1,"a"]'])
