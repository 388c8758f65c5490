#!/usr/bin/env python3
"""Migrates damaged input, and fails if the tool crashes or hangs on any of it.

A mutant depends on its kind, its seed and the undamaged files alone. Each run is capped in memory and
in time, and reaching a cap is a failure. A crash inside libclang is counted, but is not one, provided that
the tool reports the unit and ends as usual.
"""
import argparse
import collections
import random
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import mutations

HERE = Path(__file__).resolve().parent
TESTS = HERE.parent
MEMORY_BYTES, CPU_SECONDS = 2_000_000_000, 30
WAITING_SECONDS = 300  # for a run that hangs without using the CPU; a busy machine needs the margin
# What GLib says of a broken precondition, and what the tool says of a unit that failed for no stated limit.
FAULT = rb"-(CRITICAL|ERROR) \*\*|out of memory|was not migrated: (?!libclang|its brackets|its code|parsing)[^\n]*"

SOURCES = [path for path in sorted([*TESTS.glob("e2e/*/*.cu"), *TESTS.glob("lit/*/*.cu")])
           if b"__global__" in path.read_bytes() and b'#include "../' not in path.read_bytes()]
# The file in seeds/ that each kind damages, and the arguments that make the tool read it.
SEEDS = {"rules": ("rules.yaml", ["host.cpp", "--rule-file", "rules.yaml"]),
         "commands": ("compile_commands.json", ["host.cpp", "plain.c", "-p", "."]),
         "cmake": ("CMakeLists.txt", [".", "-p", "."])}
KINDS = ["sources", *SEEDS]


def write_source(folder: Path, chance: random.Random) -> list[str]:
    source = chance.choice(SOURCES)
    for header in [*source.parent.glob("*.h"), *source.parent.glob("*.cuh")]:
        shutil.copy(header, folder)
    (folder / source.name).write_bytes(mutations.damage_source(source.read_bytes(), chance))
    return [source.name, "--target", chance.choice(["opencl", "c"]),
            *chance.choices([[], ["--fast-math"], ["--host-language", "c"]], [8, 1, 1])[0]]


def write_mutant(kind: str, seed: int, folder: Path) -> list[str]:
    """Returns the arguments of `cutover migrate`, which is to run in the folder."""
    chance = random.Random(f"{kind} {seed}")
    if kind == "sources":
        return write_source(folder, chance)
    name, arguments = SEEDS[kind]
    shutil.copytree(HERE / "seeds", folder, dirs_exist_ok=True)
    damage = mutations.damage if kind == "cmake" else mutations.damage_data
    (folder / name).write_bytes(damage((folder / name).read_bytes(), chance))
    return arguments


def set_caps() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def outcome_of(command: list[str], folder: Path) -> str:
    try:
        run = subprocess.run(command, cwd=folder, capture_output=True, timeout=WAITING_SECONDS, preexec_fn=set_caps)
    except subprocess.TimeoutExpired:
        return "FAILED: hung"
    fault = re.search(FAULT, run.stderr)
    if fault or run.returncode not in (0, 1, 2):
        return f"FAILED: {fault[0].decode(errors='replace') if fault else f'status {run.returncode}'}"
    if run.returncode and not run.stderr:
        return "FAILED: refused in silence"
    if b"libclang crashed" in run.stderr:
        return "crashed libclang"
    if run.returncode == 2:
        return "refused"
    has_kernels = any(path.name.endswith((".cl", ".kernels.c")) for path in (folder.parent / "out").rglob("*"))
    parsed = "had parse errors" if b"[parse-error]" in run.stderr else "parsed"
    return parsed + " and gave kernels" * has_kernels


def try_mutant(kind: str, seed: int, options: argparse.Namespace) -> str:
    with tempfile.TemporaryDirectory(prefix="cutover-fuzz-") as scratch:
        folder = Path(scratch) / "in"
        folder.mkdir()
        command = [str(options.build.resolve() / "bin/cutover"), "migrate", *write_mutant(kind, seed, folder),
                   "--out-root", "../out", "--report", "../report.html"]
        outcome = outcome_of(command, folder)
        if outcome.startswith(("FAILED", "crashed")):
            kept = shutil.copytree(folder, options.build / f"fuzz-failures/{kind}-{seed}/in", dirs_exist_ok=True)
            print(f"{outcome}\n    cd {shlex.quote(str(kept))} && {shlex.join(command)}", flush=True)
        return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int, help="for each kind")
    parser.add_argument("--kind", action="append", choices=KINDS, help="may be repeated; default: all")
    parser.add_argument("--build", type=Path, default=TESTS.parent / "build", help="Cutover's build folder")
    options = parser.parse_args()
    has_failed = False
    for kind in options.kind or KINDS:
        seeds = range(options.first_seed, options.first_seed + options.count)
        outcomes = collections.Counter(try_mutant(kind, seed, options) for seed in seeds)
        print(f"{kind}:", "; ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()), flush=True)
        has_failed |= any(outcome.startswith("FAILED") for outcome in outcomes)
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
