"""agreement.py ROOT BUILD SCRATCH: prints each disagreement, and fails if there is one."""
import fnmatch
import re
import subprocess
import sys
from pathlib import Path

root, build, scratch = map(Path, sys.argv[1:])
headers = sorted((build / "include/cutover").glob("*.h"))
PUBLIC_NAME = r"\b(?:cto[A-Z]|cto(?:blas|ccl|drv|ml)[A-Z]|CTOCCL_|CTODRV_|CTOML_|CTOBLAS(?:LT)?_|CTORT_|CTO_[RC]_)\w+"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


rows = [line.split("\t") for line in run(build / "bin/cutover", "query", "*").splitlines()]
mapped = {out for _, kind, _, out, _ in rows if kind in ("API", "Type", "Enum", "Macro", "Class")}
mapped_headers = {out for _, kind, _, out, _ in rows if kind == "Header" and out}
includes = "".join(f"#include <{header}>\n" for header in sorted(mapped_headers | {"cutover/implicit.h"}))


def undeclared():
    uses = "".join(f"#ifndef {name}\nusing ::{name};\n#endif\n" for name in sorted(mapped) if name.isidentifier())
    (scratch / "uses.cpp").write_text(f"{includes}namespace check {{\n{uses}}}\n")
    result = subprocess.run(["c++", "-fsyntax-only", "-w", "-DCUTOVER_RDC", "-I", build / "include",
                             scratch / "uses.cpp"], stderr=subprocess.PIPE, text=True)
    return [line for line in result.stderr.splitlines() if "error" in line]


def undefined():
    in_c = "".join(f"#include <{header}>\n" for header in sorted(mapped_headers))
    (scratch / "all.c").write_text(in_c)
    run("gcc", "-fsyntax-only", "-aux-info", scratch / "all.aux", "-I", build / "include", scratch / "all.c")
    declared = set(re.findall(r"/cutover/.*\*/ extern [^(]*?(\w+) \(", (scratch / "all.aux").read_text()))
    assert "ctoMalloc" in declared
    for stem in ("libcutover", "libcutover-host"):
        files = [build / f"lib/{stem}{part}.so" for part in ("", "-fft", "-rand", "-solver", "-sparse")]
        exported = set(run("nm", "-D", "--defined-only", "--format=just-symbols", *files).split())
        yield from (f"{stem} lacks {name}" for name in sorted(declared - exported))


def without_per_thread_form():
    listed = (build / "include/cutover/per_thread.h").read_text()
    for header in headers:
        for name in re.findall(r"^ctoError_t (\w+)\([^;{]*\bctoStream_t \w[^;{]*;", header.read_text(), re.M):
            if f"({name}," not in listed and name != "ctoStreamDestroy":
                yield f"{header.name}: {name} takes a stream, and is not in per_thread.h"


def without_rule():
    extensions = [name for _, kind, name, _, _ in rows if kind == "Extension"]
    for header in headers:
        code = re.sub(r"/\*.*?\*/|//[^\n]*|\w+\s*##|##\s*\w+", "", header.read_text(), flags=re.S)
        for name in sorted(set(re.findall(PUBLIC_NAME, code)) - mapped):
            if not any(fnmatch.fnmatchcase(name, pattern) for pattern in extensions):
                yield f"{header.name}: {name} has no rule, and is no listed extension"


def unexplained_or_untested():
    explained = {name for _, kind, name, _, _ in rows if kind == "Diagnostic"}
    code = "".join(path.read_text() for path in (root / "tool").rglob("*.c"))
    tests = "".join(path.read_text(errors="replace") for path in (root / "tests/lit").rglob("*") if path.is_file())
    reported = re.findall(r'(?:_report|_refuse|_fail|_failure)\w*\([^";]*"([a-z]+(?:-[a-z]+)+)",', code)
    yield from (f"diagnostic {name} is not explained" for name in sorted(set(reported) - explained))
    yield from (f"diagnostic {name} is never reported" for name in sorted(explained) if f'"{name}"' not in code)
    yield from (f"diagnostic {name} has no lit test" for name in sorted(explained) if f"[{name}" not in tests)


problems = [*undeclared(), *undefined(), *without_per_thread_form(), *without_rule(), *unexplained_or_untested()]
sys.exit("\n".join(problems) or None)
