"""Writes the source that makes a program of a LeetCode file. The parts that never vary are in guest/."""

import ast
import re
from pathlib import Path

from harness.functions.signature import NODES, Function, Signature
from harness.model.errors import DuipaiError
from harness.model.python_syntax import parse

GUEST = Path(__file__).parent / "guest"
CPP_WORDS = frozenset(
    """ListNode TreeNode bool char const double float int int32_t int64_t long short size_t std string
    uint32_t uint64_t unsigned vector void""".split()  # noqa: SIM905
)
CPP_ALIAS = re.compile(r"\busing\s+(\w+)\s*=|\btypedef\b[^;]*?(\w+)\s*;|#\s*define\s+(\w+)")
UNSUPPORTED = re.compile(r"\b(Node|NestedInteger|Employee|MountainArray)\b")
JAVA_IMPORTS = "".join(f"import java.{name}.*; " for name in ("util", "util.function", "util.stream", "math"))


def driver_source(signature: Signature, path: Path, text: bytes, language: str) -> str:
    for function in [] if signature.is_design else signature.methods:
        for name, kind in (*function.parameters, ("its result", function.returns)):
            if UNSUPPORTED.search(kind):
                raise DuipaiError(
                    f"{path.name}: {function.name} has the type {kind} for {name}, which cannot be tested"
                )
    source = text.decode("utf-8-sig", "replace")
    if language == "python":
        return _python(signature, path, source)
    return _java(signature, source) if language == "java" else _cpp(signature, path, source)


def _python(signature: Signature, path: Path, source: str) -> str:
    functions = (signature.constructor, *signature.methods)
    types = {each.name: ([kind for _, kind in each.parameters], each.returns) for each in functions}
    entry = None if signature.is_design else (signature.methods[0].name, signature.methods[0].answer)
    tree = parse(source.encode(), path)
    tree.body = [node for node in tree.body if getattr(node, "module", None) != "__future__"]
    return "\n".join([
        source.partition("\n")[0] if source.startswith("#!") else "",
        "import harness.functions.guest.driver as driver",
        f"driver.main({str(path)!r}, {signature.name!r}, {types!r}, {entry!r})",
        "# The driver runs the file itself. This copy shows the builder what it imports and uses.",
        ast.unparse(ast.If(ast.Constant(False), tree.body, [])),
    ])  # fmt: skip


def _defines(source: str, name: str) -> bool:
    """The site shows the definitions of its nodes in a comment."""
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", source)
    return bool(re.search(rf"\b(class|struct|record)\s+{name}\b[^;]*?[{{(]", code))


def _cpp(signature: Signature, path: Path, source: str) -> str:
    known = CPP_WORDS.union(*CPP_ALIAS.findall(source))

    def is_callable(function: Function) -> bool:
        kinds = " ".join([function.returns, *(kind for _, kind in function.parameters)])
        return set(re.findall(r"\w+", kinds)) <= known and "*" not in re.sub(r"Node\s*\*", "", kinds)

    def arguments(function: Function) -> tuple[str, str]:
        """Statements that read them, and their names."""
        reads = [f"auto a{at} = in.read<{kind}>(); " for at, (_, kind) in enumerate(function.parameters)]
        return "".join(reads), ", ".join(f"a{at}" for at in range(len(reads)))

    def call(function: Function, answer: str) -> str:
        reads, names = arguments(function)
        made = f"it->{function.name}({names})"
        if answer == "prefix":
            return (
                f'{reads}int kept = {made}; a0.resize(kept); out.write(kept); out.text += ","; out.write(a0);'
            )
        if function.returns != "void":
            return f"{reads}out.write({made});"
        return f"{reads}{made}; " + ("out.write(a0);" if answer == "argument" else 'out.text += "null";')

    reads, names = arguments(signature.constructor)
    if signature.is_design:
        cases = [
            f'if (name == "{each.name}") {{ {call(each, "result")} }} else'
            for each in signature.methods
            if is_callable(each)
        ]
        body = [
            "auto names = in.read<vector<string>>();",
            f"in.open(); in.open(); {reads}in.close();",
            f'auto it = new {signature.name}({names}); out.text += "[null";',
            "for (size_t at = 1; at < names.size(); at++) {",
            'const string& name = names[at]; out.text += ","; in.open();',
            *cases,
            'duipai::fail("there is no public method " + name);',
            "in.close(); }",
            'out.text += "]";',
        ]
    else:
        body = [f"auto it = new {signature.name}();", call(signature.methods[0], signature.methods[0].answer)]
    own = [f"#define DUIPAI_OWN_{name.upper()}" for name in NODES if _defines(source, name)]
    return "\n".join([
        "#include <bits/stdc++.h>",
        *own,
        f'#include "{(GUEST / "driver.hpp").as_posix()}"',
        "#define main own_main",
        f'#include "{path.as_posix()}"',
        "#undef main",
        "#undef int",
        "int main() { duipai::Reader in; duipai::Writer out;",
        *body,
        "out.finish(); }\n",
    ])  # fmt: skip


def _java(signature: Signature, source: str) -> str:
    """One file, whose first lines are the user's, so that line numbers hold."""
    source = re.sub(r"(?m)^\s*package\s+[\w.]+\s*;", "", source)
    source = re.sub(r"\bmain(?=\s*\()", "ownMain", source)
    if not re.search(r"(?m)^public\s", source):  # a stack trace then names the file after that class
        source = re.sub(rf"(?m)^class {signature.name}\b", r"public \g<0>", source, count=1)
    entry = signature.methods[0]
    settings = {
        "CLASS": signature.name,
        "METHOD": "" if signature.is_design else entry.name,
        "ANSWER": entry.answer,
        "COUNT": str(len(entry.parameters)),
    }
    driver = re.sub(r"\$(\w+)", lambda found: settings[found[1]], (GUEST / "Driver.java").read_text("utf-8"))
    # Each class of the driver's starts a line with a comment, after a blank one.
    classes = [
        each
        for each in re.split(r"\n\n(?=/\*\*)", driver)
        if not _defines(source, re.findall(r"class (\w+)", each)[0])
    ]
    return "\n".join([JAVA_IMPORTS + source, *classes])
