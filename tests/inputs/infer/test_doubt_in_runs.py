"""With samples alone, the failing input decides between a finding and a lead."""

from commands import duipai, write

READ = "s = input()\n"
# The depth of balanced brackets, in two ways that differ on unbalanced ones.
BRUTE = READ + "print(max(s[:i].count('(') - s[:i].count(')') for i in range(len(s) + 1)))"
RIGHT = READ + "print(max(s[i:].count(')') - s[i:].count('(') for i in range(len(s) + 1)))"
SAMPLES = {"(())": 2, "()()": 1, "(()())": 2}


def search(folder, solution):
    for number, (text, answer) in enumerate(SAMPLES.items()):
        write(folder, {f"samples/{number}.in": f"{text}\n", f"samples/{number}.ans": f"{answer}\n"})
    write(folder, {"brute.py": BRUTE, "fast.py": solution})
    return duipai(folder, "run", "--json", "--seed", 1, "--cases", 300)


def test_a_difference_only_on_bold_inputs_is_a_lead(tmp_path):
    result = search(tmp_path, RIGHT)
    (lead,) = result.json["leads"]
    assert (result.code, result.json["findings"]) == (0, [])
    assert "unbalanced brackets" in lead["remarks"][0]


def test_a_failure_moves_to_a_likely_input_and_is_a_finding(tmp_path):
    result = search(tmp_path, READ + "print(min(2, s.count('(')) - (s == '()()'))")
    text = result.shrunk.strip()
    for _ in text:
        text = text.replace("()", "")
    assert (result.finding["validity"], text) == ("inferred", "")
