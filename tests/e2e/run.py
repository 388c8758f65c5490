#!/usr/bin/env python3
"""Migrates, builds and runs the end-to-end cases, and compares their output with the recordings.

With --pack, the programs are built into a folder, with a copy of this script. Run that copy on any
machine that has an OpenCL driver and Python 3.11; it needs neither the tool nor a compiler.
"""
import argparse
import collections
import concurrent.futures
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cases
import compare
from cases import Case

HERE = Path(__file__).resolve().parent
PACK_VERSION = "1"
PACK_MARK = HERE / "pack-version"
NVIDIA_PATHS = ("mma", "wgmma", "bf16x6", "dmma")
HOST_PATHS = ("", "auto", "cblas", "portable")

Result = collections.namedtuple("Result", "verdict name detail")


def execute(command: list[str | Path], timeout: int, directory: Path | None = None,
            environment: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=timeout,
                              cwd=directory, env=os.environ | (environment or {}), stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 124, "", f"stopped after {timeout} s")


def build_read_back(options: argparse.Namespace, sources: list[Path], flags: list[str], program: Path) -> str:
    """Builds a migrated tree as its owner would, with all that is derived made anew from the .cl files."""
    with tempfile.TemporaryDirectory(prefix="cutover-tree-") as folder:
        tree, build, programs = Path(folder, "tree"), Path(folder, "build"), Path(folder, "programs")
        tool = options.build / "bin/cutover"
        steps: list[list[str | Path]] = [
            [tool, "migrate", *sources, *flags, "--out-root", tree],
            ["find", tree, "-path", "*/generated/*", "!", "-name", "*.checks.clh", "-delete"],
            [tool, "refresh", tree, "--target", options.target],
            ["cmake", "-S", tree, "-B", build, f"-DCMAKE_PREFIX_PATH={options.build}",
             f"-DCUTOVER_TARGET={options.target}", f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={programs}"],
            ["cmake", "--build", build],
        ]
        for step in steps:
            if (done := execute(step, 600, sources[0].parent)).returncode:
                return f"{Path(step[0]).name} {step[1]} exited with {done.returncode}\n{done.stderr}"
        shutil.move(next(programs.iterdir()), program)
    return ""


def build_program(options: argparse.Namespace, sources: list[Path], flags: list[str], program: Path) -> str:
    """Returns what went wrong, or nothing."""
    program.parent.mkdir(parents=True, exist_ok=True)
    if options.read_back:
        return build_read_back(options, sources, flags, program)
    built = execute([options.build / "bin/cutover", "run", *sources, *flags, "--target", options.target,
                     "--output", program], 600, sources[0].parent)
    return f"cutover run exited with {built.returncode}\n{built.stderr}" if built.returncode else ""


def reason_to_skip(case: Case, options: argparse.Namespace) -> str:
    if options.target not in case.targets:
        return f"not for --target {options.target}"
    if options.oclgrind and not (case.oclgrind or options.names):
        return "not in the Oclgrind subset"
    if case.slow and not options.all:
        return "only with --all"
    if case.needs_nvidia and not (options.pack or options.is_nvidia):
        return "needs an NVIDIA GPU"
    return ""


def faults(case: Case, run: subprocess.CompletedProcess[str]) -> list[str]:
    recording = case.file(".expected").read_text(errors="replace")
    reference = case.file(".reference").read_text() if case.file(".reference").exists() else ""
    expected = compare.completed(recording.splitlines(), reference.splitlines())
    found = compare.differences(expected, run.stdout.splitlines())[:10]
    if run.returncode != case.status:
        found.append(f"exit status {run.returncode}, expected {case.status}")
    return found + [f"stderr lacks /{pattern}/" for pattern in case.stderr if not re.search(pattern, run.stderr)]


def run_program(case: Case, program: Path, path: str, options: argparse.Namespace) -> Result:
    name = f"{case.name} [{path}]" if path else case.name
    if path in NVIDIA_PATHS and not options.is_nvidia:
        return Result("SKIP", name, "needs an NVIDIA GPU")
    if path not in HOST_PATHS and options.target == "c":
        return Result("SKIP", name, f"not for --target {options.target}")
    if path in case.slow_matmul_paths and not options.all:
        return Result("SKIP", name, "only with --all")

    environment = case.environment | ({"CUTOVER_GEMM": path, "CUTOVER_LOG": "1"} if path else {})
    with tempfile.TemporaryDirectory(prefix="cutover-case-") as directory:
        report = Path(directory, "oclgrind.log")
        simulator: list[str | Path] = ["oclgrind", "--check-api", *case.oclgrind_options, "--log", report]
        prefix = simulator if options.oclgrind else []
        run = execute([*prefix, program, *case.arguments], case.timeout, Path(directory), environment)
        found = faults(case, run)
        if report.exists() and report.stat().st_size:
            found.append("Oclgrind reports:\n" + report.read_text(errors="replace")[:2000])
    if found:
        return Result("FAIL", name, "\n".join([*found, run.stderr[-2000:]]))
    if path in ("", "auto") or f"path {path}," in run.stderr:
        return Result("PASS", name, "")
    refusals = sorted(set(re.findall(f"falling back from CUTOVER_GEMM={path}: (.*)", run.stderr)))
    if refusals and all(refusal.startswith("it needs NVIDIA's driver and compute capability") for refusal in refusals):
        return Result("SKIP", name, f"the device lacks this path: {refusals[0]}")
    return Result("FAIL", name, "\n".join(["no call ran on this path", *refusals]))


def check(case: Case, programs: Path, options: argparse.Namespace) -> Iterator[Result]:
    if reason := reason_to_skip(case, options):
        yield Result("SKIP", case.name, reason)
        return
    program = programs / case.name
    if not options.packed and (fault := build_program(options, case.source_files(), case.flags, program)):
        yield Result("FAIL", case.name, fault)
    elif options.pack:
        subprocess.run(["strip", program], check=True)
        for file in filter(Path.exists, (case.file(".expected"), case.file(".reference"), case.file(".toml"))):
            shutil.copyfile(file, program.with_name(file.name))
        yield Result("PACK", case.name, "")
    else:
        for path in case.matmul_paths + case.slow_matmul_paths or [""]:
            yield run_program(case, program, path, options)


def identify_device(programs: Path, options: argparse.Namespace) -> tuple[str, bool]:
    """Gives its name, and whether its driver is NVIDIA's. Not all of NVIDIA's names say so."""
    program = programs / "device_name"
    if not options.packed and (fault := build_program(options, [HERE / "device_name.cu"], [], program)):
        sys.exit(fault)
    run = execute(["oclgrind", program] if options.oclgrind else [program], 120, environment={"CUTOVER_LOG": "1"})
    if run.returncode:
        sys.exit(run.stderr)
    return run.stdout.strip(), bool(re.search(r"device: .*\(OpenCL [\d.]+ CUDA ", run.stderr))


def check_all(programs: Path, options: argparse.Namespace) -> bool:
    selected = cases.find(HERE, options.names)
    options.device, options.is_nvidia = identify_device(programs, options)
    print(f"Device: {options.device}", flush=True)
    counts: collections.Counter[str] = collections.Counter()
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        work = [pool.submit(list, check(case, programs, options)) for case in selected]
        for finished in concurrent.futures.as_completed(work):
            for verdict, name, detail in finished.result():
                counts[verdict] += 1
                separator = "\n" if verdict == "FAIL" else ": " if detail else ""
                print(f"{verdict} {name}{separator}{detail.rstrip()[:4000]}", flush=True)
    done = f"{counts['PACK']} packed" if options.pack else f"{counts['PASS']} passed"
    print(f"{done}, {counts['FAIL']} failed, {counts['SKIP']} skipped")
    if options.names or counts["PASS"] or counts["PACK"] or counts["FAIL"]:
        return not counts["FAIL"]
    sys.exit("no case ran")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="an area, a case or a glob; slow cases run if named")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build", help="Cutover's build folder")
    parser.add_argument("--target", choices=("opencl", "c"), default="opencl")
    parser.add_argument("--all", action="store_true", help="run the slow cases and matmul paths too")
    parser.add_argument("--oclgrind", action="store_true", help="run under Oclgrind, and fail on any report")
    parser.add_argument("--read-back", action="store_true", help="derive twins and C kernels from the .cl files")
    parser.add_argument("--pack", type=Path, metavar="DIR", help="build into DIR, to run elsewhere")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    options.build = options.build.resolve()
    options.packed = PACK_MARK.exists()
    options.all = options.all or options.packed or bool(options.pack or options.names)
    if options.packed and PACK_MARK.read_text() != PACK_VERSION:
        parser.error(f"this pack is not of version {PACK_VERSION}")
    return options


def main() -> bool:
    options = parse_options()
    if options.packed:
        return check_all(HERE, options)
    if options.pack:
        options.pack.mkdir(parents=True, exist_ok=True)
        for script in HERE.glob("*.py"):
            shutil.copy(script, options.pack)
        (options.pack / PACK_MARK.name).write_text(PACK_VERSION)
        return check_all(options.pack.resolve(), options)
    with tempfile.TemporaryDirectory(prefix="cutover-e2e-") as programs:
        return check_all(Path(programs), options)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
