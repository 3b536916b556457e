from commands import duipai, write

FILES = {
    "gen.py": "import random; print(random.randint(1, 10**6))",
    "brute.py": "print(2 * int(input()))",
    "fast.py": "import time; time.sleep(0.05); print(int(input()) << 1)",
}


def test_a_timed_search_ends_although_its_start_is_given_back(tmp_path):
    result = duipai(write(tmp_path, FILES), "run", "--json", "--time", "1s", "--jobs", "1")
    assert result.code == 0 and result.json["cases"] > 0
