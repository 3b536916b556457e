"""LeetCode files through the real command."""

import pytest
from commands import duipai, write

RUN = ("run", ".", "--cases", "200", "--jobs", "1", "--seed", "1", "--json")
KTH = {
    "brute.py": """
        class Solution:
            def kth(self, nums: List[int], k: int) -> int:
                assert nums == sorted(nums)
                return nlargest(k, nums)[k - 1]
    """,
    "fast.py": """
        class Solution:
            def kth(self, nums: List[int], k: int) -> int:
                print("debugging")
                return nums[-k] if k != 3 else nums[0]
    """,
    "samples/1.in": b"\xef\xbb\xbfnums = [1, 4, 4, 7], k = 2\r\n",
    "samples/1.ans": "4",
    "samples/2.in": "[3,8]\n1\n",
    "samples/2.ans": "8\n",
}
WITHOUT_SAMPLES = {name: text for name, text in KTH.items() if name.endswith(".py")}
SMALLEST = "[1,2,2,2]\n3\n"


def test_a_bug_is_found_from_the_samples_and_replays_on_the_users_own_file(tmp_path):
    write(tmp_path, KTH)
    assert duipai(tmp_path, "test").code == 0
    result = duipai(tmp_path, *RUN)
    assert (result.shrunk, result.finding["validity"]) == (SMALLEST, "inferred")
    (saved,) = (tmp_path / "reports/failures").glob("*/**/fast.py")
    assert saved.read_text() == (tmp_path / "fast.py").read_text()
    assert "as in the samples, nums is ascending; k <= len(nums)" in duipai(tmp_path, "repro").out
    write(
        tmp_path,
        {
            "fast.py": KTH["fast.py"]
            .replace('print("debugging")', "if k < 0:\n                    k = -k")
            .replace("k != 3", "k")
        },
    )
    assert duipai(tmp_path, "repro").code == 0
    agreed = duipai(tmp_path, *RUN[:-1])
    assert agreed.code == 0 and "every sample: nums is ascending; k <= len(nums)" in agreed.out + agreed.err
    assert "fast.py line 4" in agreed.out + agreed.err  # which no case ran


@pytest.mark.parametrize("files", [KTH, WITHOUT_SAMPLES])
def test_a_pasted_failure_is_shrunk(tmp_path, files):
    write(tmp_path, files | {"pasted.txt": f"nums =\n{[at // 2 + 500 for at in range(300)]}\nk =\n3\n"})
    assert duipai(tmp_path, "shrink", "--input", "pasted.txt", "--json").shrunk == SMALLEST


def test_a_generator_may_print_the_notation(tmp_path):
    generator = """
        import random
        nums = sorted(random.randint(1, 9) for _ in range(random.randint(1, 9)))
        print(nums, random.randint(1, len(nums)), sep="\\n")
    """
    write(tmp_path, WITHOUT_SAMPLES | {"gen.py": generator})
    assert duipai(tmp_path, *RUN).shrunk == "[1, 2, 2, 2]\n3\n"


def test_a_declaration_gives_the_true_limits(tmp_path):
    declaration = """
        from duipai import Integers, Lists, declare

        @declare
        def problem(f):
            nums = f.argument("nums", Lists(Integers(0, 10**9), 2, 10**4, order="ascending"))
            f.argument("k", Integers(1, len(nums)))
    """
    write(tmp_path, KTH | {"gen.py": declaration})
    assert duipai(tmp_path, *RUN).shrunk == "[0,1,1,1]\n3\n"


def test_a_sample_that_does_not_suit_the_signature_is_named(tmp_path):
    write(tmp_path, KTH | {"samples/3.in": "[1,2]\n"})
    result = duipai(tmp_path, *RUN[:-1])
    assert result.code == 2 and "kth takes 2 arguments" in result.err


# One design holds every type, so that each compiler runs once.
EVERY_TYPE = {
    "box.py": """
        class Box:
            def __init__(self, scale: float): self.scale = scale
            def scaled(self, values: List[int]) -> List[float]: return (x * self.scale for x in values)
            def first(self, grid: List[List[str]], keep: bool) -> str: return grid[0][0] * keep
            def words(self, words: List[str]) -> List[str]: return words[::-1]
            def mirror(self, root: Optional[TreeNode]) -> Optional[TreeNode]:
                return root and TreeNode(root.val, self.mirror(root.right), self.mirror(root.left))
            def tails(self, lists: List[Optional[ListNode]]) -> List[Optional[ListNode]]:
                return [head and head.next for head in lists]
            def odd(self, n: int) -> bool: return n % 2
            def clear(self) -> None: print("noise")
    """,
    "box.cpp": """
        struct Unused { int get() { return 0; } };  // class Other {
        class Box {
            double scale; Unused unused;
        public:
            Box(double scale) : scale(scale) {}
            vector<double> scaled(const vector<long long>& values) {
                vector<double> all; for (auto x : values) all.push_back(x * scale); return all; }
            string first(vector<vector<char>>& grid, bool keep) { return string(keep, grid[0][0]); }
            vector<string> words(vector<string> words) { return {words.rbegin(), words.rend()}; }
            TreeNode* mirror(TreeNode *root) {
                return root ? new TreeNode(root->val, mirror(root->right), mirror(root->left)) : nullptr; }
            vector<ListNode*> tails(vector<ListNode*>& lists) {
                for (auto& head : lists) if (head) head = head->next; return lists; }
            bool odd(int n) const { return n % 2; }
            void clear() { cout << "noise"; printf("}"); }
            void helper(map<int, int>& seen, Unused* other) {}
        };
    """,
    "box.java": """
        class Box {
            private final double scale;
            public Box(double scale) { this.scale = scale; }
            public double[] scaled(long[] values) { return Arrays.stream(values).mapToDouble(x -> x * scale).toArray(); }
            public String first(char[][] grid, boolean keep) { return keep ? "" + grid[0][0] : ""; }
            public List<String> words(List<String> words) { Collections.reverse(words); return words; }
            public TreeNode mirror(TreeNode root) {
                return root == null ? null : new TreeNode(root.val, mirror(root.right), mirror(root.left)); }
            public List<ListNode> tails(ListNode[] lists) {
                return Stream.of(lists).map(head -> head == null ? null : head.next).collect(Collectors.toList()); }
            public boolean odd(int n) { return new Pair<>(n, 2).getKey() % 2 != 0; }
            public void clear() { System.out.print("noise"); }
        }
    """,
    "samples/1.in": r"""
        ["Box", "scaled", "first", "words", "mirror", "mirror", "tails", "odd", "clear"]
        [[0.5], [[-3, 4000000000]], [[["x"]], true], [["a  \"b\\", "", "中,]\n"]], [[1,2,3,null,4]], [[]],
         [[[1,2], [], [3]]], [-7], []]
    """,
    "samples/1.ans": r"""
        [null, [-1.50000, 2000000000.00000], "x", ["中,]\n", "", "a  \"b\\"], [1,3,2,null,null,4], [],
         [[2], [], []], true, null]
    """,
}
IN_PLACE = {
    "a.py": """
        class Solution(object):
            def removeElement(self, nums, val):
                '''
                :type nums: List[int]
                :rtype: int
                '''
                nums.sort(key=lambda x: x == val)
                return len(nums) - nums.count(val)

        if __name__ == "__main__":
            print(Solution().removeElement([1], 1))
    """,
    "a.cpp": """
        class Solution {
        public:
            int removeElement(vector<int>& nums, int val, int at) { return remove(nums.begin() + at, nums.end(), val) - nums.begin(); }
            int removeElement(vector<int>& nums, int val) { return removeElement(nums, val, 0); }
        };
        int main() { cout << "an example"; }
    """,
    "a.java": """
        public class Solution {
            public static void main(String[] args) { System.out.println("an example"); }
            public int removeElement(int[] nums, int val) {
                int kept = 0; for (int x : nums) if (x != val) nums[kept++] = x; return kept; }
        }
    """,
    "samples/1.in": "Input: nums = [3,2,1,3], val = 3\n",
    "samples/1.ans": "Output: 2, nums = [2,1,_,_]\n",
}


@pytest.mark.parametrize("files", [EVERY_TYPE, IN_PLACE])
def test_every_language_reads_and_writes_the_same_notation(tmp_path, files):
    write(tmp_path, files)
    solvers = [word for name in files if "/" not in name for word in ("--fast", name)]
    result = duipai(tmp_path, "test", *solvers, "--json")
    assert result.code == 0, result.out + result.err
    assert len(result.json["results"]) == 3


def test_an_answer_that_the_return_type_cannot_hold_blames_nobody(tmp_path):
    files = {
        "brute.py": "class Solution:\n    def product(self, nums: List[int]) -> int: return prod(nums)\n",
        "fast.java": "class Solution { public int product(int[] a) { int p = 1; for (int x : a) p *= x; return p; } }",
        "samples/1.in": "[900,2,2,2]\n",
        "samples/1.ans": "7200\n",
    }
    result = duipai(write(tmp_path, files), *RUN[:3], "12", *RUN[4:])
    assert (result.code, result.json["leads"]) == (0, [])


def test_the_notation_does_not_count_as_compared_words(tmp_path):
    result = duipai(write(tmp_path, KTH | {"fast.py": KTH["brute.py"]}), *RUN[:-1])
    assert "integers from" in result.out and "word lengths" not in result.out
