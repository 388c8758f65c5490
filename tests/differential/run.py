#!/usr/bin/env python3
"""Runs random kernels migrated and under simulator.h, and fails unless they agree.

The simulator is built with UBSan, so a generated kernel with undefined behaviour fails too.
"""
import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import generate
import objects

HERE = Path(__file__).resolve().parent
KERNELS_IN_PROGRAM = 25


def output_of(*command: str | Path) -> list[str]:
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=900)
    if run.returncode:
        sys.exit(f"{' '.join(map(str, command))} ended with status {run.returncode}")
    return run.stdout.splitlines()


def run_on(target: str, source: Path, build: Path) -> list[str]:
    if target != "nvcc":
        return output_of(build / "bin/cutover", "run", source, "--target", target)
    output_of("nvcc", "-std=c++17", "-arch=native", "-w", source, "-o", source.with_suffix(""))
    return output_of(source.with_suffix(""))


def count_differences(folder: Path, first: int, count: int, options: argparse.Namespace) -> int:
    source, simulated = folder / f"kernels{first}.cu", folder / "simulated"
    source.write_text((objects if options.objects else generate).program(first, count))
    output_of("c++", "-std=c++17", "-w", "-fsanitize=undefined", "-fno-sanitize-recover", "-include",
              HERE / "simulator.h", "-x", "c++", source, "-o", simulated)
    expected, differences = output_of(simulated), 0
    for target in options.target or ["opencl"]:
        for wanted, got in zip(expected, run_on(target, source, options.build), strict=True):
            if wanted != got:
                print(f"{target}: expected {wanted}, got {got}", flush=True)
                differences += 1
    return differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--target", action="append", choices=("opencl", "c", "nvcc"), help="may be repeated")
    parser.add_argument("--objects", action="store_true", help="kernels of C++ objects, from objects.py")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build", help="Cutover's build folder")
    options = parser.parse_args()
    end = options.first_seed + options.count
    with tempfile.TemporaryDirectory(prefix="cutover-differential-") as folder:
        shutil.copy(HERE / ("objects.h" if options.objects else "common.h"), folder)
        differences = sum(count_differences(Path(folder), first, min(KERNELS_IN_PROGRAM, end - first), options)
                          for first in range(options.first_seed, end, KERNELS_IN_PROGRAM))
    print(f"{options.count} kernels, {differences} differences")
    return differences != 0


if __name__ == "__main__":
    sys.exit(main())
