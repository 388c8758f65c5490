#!/usr/bin/env python3
"""Measures how the time to migrate a generated project grows with its size, and what migrating it again costs."""
import argparse
import os
import subprocess
import tempfile
from pathlib import Path

HEADER = ("#pragma once\n#include <cuda_runtime_api.h>\n"
          "static inline int ok(cudaError_t e) { return e == cudaSuccess; }\n")
HOST_UNIT = '#include "common.h"\nint clear_N(void *p) { return ok(cudaMemset(p, 0, N)); }\n'
KERNEL_UNIT = ('#include "common.h"\n__global__ void add_N(int *p) { p[threadIdx.x] += N; }\n'
               "int run_N(int *p) { add_N<<<1, 32>>>(p); return ok(cudaGetLastError()); }\n")


def generate(folder: Path, units: int) -> None:
    """Every tenth unit has a kernel, and the rest are C that calls the runtime."""
    (folder / "include").mkdir(parents=True)
    (folder / "include/common.h").write_text(HEADER)
    for number in range(units):
        text, suffix = (KERNEL_UNIT, ".cu") if number % 10 == 0 else (HOST_UNIT, ".c")
        path = folder / f"part{number // 50}" / f"unit{number}{suffix}"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text.replace("N", str(number)))


def migrate(cutover: Path, folder: Path) -> tuple[float, int]:
    """Returns CPU seconds, workers included, and the MiB of the largest process."""
    process = subprocess.Popen([cutover, "migrate", folder, "--out-root", folder.with_suffix(".out")])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("the migration failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cutover", type=Path, default=Path(__file__).parent.parent / "build/bin/cutover")
    parser.add_argument("sizes", type=int, nargs="*", default=[100, 1000])
    options = parser.parse_args()
    for units in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) / "project"
            generate(folder, units)
            first, memory = migrate(options.cutover, folder)
            again, _ = migrate(options.cutover, folder)
            print(f"{units} units: {first:.1f} s, {memory} MiB; again {again:.2f} s ({again / first:.1%})", flush=True)


if __name__ == "__main__":
    main()
