"""Compile flags that put a C or C++ generator's randomness under our control, with its source unchanged."""

import re
from collections.abc import Mapping
from pathlib import Path

HEADER = Path(__file__).parent / "guest" / "draws.hpp"

# A draw's site is read from the stack, so every call must leave a frame.
FRAME_FLAGS = ["-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"]

# Nor may a call be copied or merged with another.
CLANG_FLAGS = ["-fno-unroll-loops"]
GCC_FLAGS = [
    *("-fno-thread-jumps", "-fno-tree-ch", "-fno-unswitch-loops", "-fno-peel-loops", "-fno-crossjumping"),
    *("-fno-tree-tail-merge", "--param=max-completely-peel-times=0"),
]
GCC_7_FLAGS = ["-fno-split-loops", "-fno-split-paths", "-freorder-blocks-algorithm=simple"]

STANDARD_ENGINE = re.compile(rb"mt19937|minstd_rand|default_random_engine|knuth_b|ranlux|random_device")
ALL_HEADERS = re.compile(rb'^\s*#\s*include\s*[<"]bits/stdc\+\+\.h[>"]', re.MULTILINE)
INCLUDE = re.compile(rb'^\s*#\s*include\s*[<"]([^>"\r\n]+)[>"]', re.MULTILINE)

# What to put at the top of each of testlib's primitives. Bad arguments fall through to its own complaints.
TESTLIB_PROLOGUES = {
    rb"long long nextBits\(int bits\)": (
        rb"if (bits < 64) return duipai_draw(duipai_state(), duipai::raw_draw, 0, (1ULL << bits) - 1);"
    ),
    rb"(?:int next\(int|long long next\(long long) n\)": (
        rb"if (n > 0) return duipai::between<long long>(duipai_state(), 0, n - 1);"
    ),
    rb"(?:int next\(int from, int|long long next\(long long from, long long) to\)": (
        rb"if (from <= to) return duipai::between(duipai_state(), from, to);"
    ),
    rb"double next\(\)": rb"return duipai::unit<double>(duipai_state());",
    rb"void shuffle\(_RandomAccessIter __first, _RandomAccessIter __last\)": (
        rb"return duipai::rearrange(rnd.duipai_state(), __first, __last);"
    ),
}
TESTLIB_CLASS = re.compile(rb"class\s+random_t\s*\{")
TESTLIB_MEMBERS = (
    rb" unsigned long long duipai_own_state;"
    rb" public: unsigned long long *duipai_state() { return duipai::testlib_state(seed, duipai_own_state); }"
    rb" private:"
)
TESTLIB_PERM_LOOP = re.compile(
    rb"for \(T i = 1; i < size; i\+\+\)(\s+)std::swap\(p\[i\], p\[next\(i \+ 1\)\]\);"
)


def generator_flags(source: Path, text: bytes, build_dir: Path, macros: Mapping[str, str]) -> list[str]:
    """`macros` are those that the compiler defines, which say what it is."""
    if "__clang__" in macros:
        own = CLANG_FLAGS
    else:
        own = GCC_FLAGS + GCC_7_FLAGS if int(macros.get("__GNUC__", 0)) >= 7 else GCC_FLAGS
    includes = _forced_includes(source, text, build_dir) if "__cplusplus" in macros else []
    return [*FRAME_FLAGS, *own, *(flag for name in includes for flag in ("-include", name))]


def _forced_includes(source: Path, text: bytes, build_dir: Path) -> list[str]:
    headers = _local_headers(source, text)
    testlib = next((body for path, body in headers.items() if path.name == "testlib.h"), b"")
    own_code = b"\n".join([text, *(body for body in headers.values() if body is not testlib)])
    hooks_testlib = TESTLIB_CLASS.search(testlib) is not None
    if not hooks_testlib and not STANDARD_ENGINE.search(own_code):
        return []

    # A precompiled header counts only when it comes first.
    includes = ["bits/stdc++.h"] if ALL_HEADERS.search(own_code) else []
    includes.append(str(HEADER))
    if hooks_testlib:
        # Its include guard then turns the generator's own #include into nothing.
        patched = build_dir / "hooked_testlib.h"
        patched.write_bytes(_hook_testlib(testlib))
        includes.append(str(patched))
    return includes


def _local_headers(source: Path, text: bytes) -> dict[Path, bytes]:
    """The files that the source includes, directly or not, from beside it."""
    found: dict[Path, bytes] = {}
    pending = [(source, text)]
    while pending:
        includer, body = pending.pop()
        for name in INCLUDE.findall(body):
            try:
                path = (includer.parent / name.decode(errors="surrogateescape")).resolve()
                if path not in found:
                    found[path] = path.read_bytes()
                    pending.append((path, found[path]))
            except (OSError, ValueError):
                continue
    return found


def _hook_testlib(text: bytes) -> bytes:
    text = TESTLIB_CLASS.sub(rb"\g<0>" + TESTLIB_MEMBERS, text, count=1)
    for signature, prologue in TESTLIB_PROLOGUES.items():
        text = re.sub(rb"\b" + signature + rb"\s*\{", rb"\g<0> " + prologue, text)
    return TESTLIB_PERM_LOOP.sub(rb"\1duipai::rearrange(duipai_state(), p.begin(), p.end());", text)
