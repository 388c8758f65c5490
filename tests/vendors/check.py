#!/usr/bin/env python3
"""Runs end-to-end cases on the stand-ins for AMD and Intel GPUs.

Under a like-GPU disguise, each program text that the cases built then goes to that GPU's own compiler.
"""
import argparse
import concurrent.futures
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import compilers
from compilers import Kernel

TESTS = Path(__file__).resolve().parent.parent
GPUS = ("gfx942", "gfx1100", "gfx1201", "arc", "max")
STANDINS = (*(f"like-{gpu}" for gpu in (*GPUS, "wide")), "intel-cpu", "pocl6", "pocl7")
SAMPLE = "warps/sub_groups"

MATRIX = r"v_mfma|v_wmma|\bdpas"
# For a kernel of SAMPLE: what its code must have, and what it must not.
CODE: dict[str, tuple[list[str], list[str]]] = {
    "shuffle_sum": ([], [r"s_barrier|sync\.bar"]),
    "device_wide": ([r"global_atomic_add_f32|atomic_fadd", r"v_dot4|dp4a",
                     r"buffer_wbl2|gl1_inv|global_inv|fence\.ugm"], []),
    "multiply_matrix": ([MATRIX], []),
}


def faults_in_sample(gpu: str, kernels: list[Kernel]) -> Iterator[str]:
    for name, (needed, banned) in CODE.items():
        codes = [kernel.code for kernel in kernels if kernel.name == name]
        if not codes:
            yield f"{name} was not built"
        yield from (f"{name} lacks /{it}/" for it in needed if not any(re.search(it, code) for code in codes))
        yield from (f"{name} has /{it}/" for it in banned if any(re.search(it, code) for code in codes))
    for kernel in kernels:
        if kernel.name == "shuffle_sum" and kernel.local_bytes:
            yield "shuffle_sum uses local memory"
        if kernel.name == "multiply_matrix" and kernel.spills:
            yield f"multiply_matrix spills with {kernel.options}"
    if gpu.startswith("gfx"):
        if not any(kernel.name == "warp_matrices" and re.search(MATRIX, kernel.code) for kernel in kernels):
            yield "warp_matrices has no matrix instruction"
        if not any(kernel.name == "large_block" and kernel.group_limit == 1024 for kernel in kernels):
            yield "large_block takes no 1,024 work-items"


# For --short: the sub-group's size, the matrix unit and the options that the runtime gives each GPU.
SHORT_BUILDS = {"gfx942": (64, 2, "-DCTO_AMD=0x942"), "gfx1100": (32, 3, "-DCTO_AMD=0x1100"),
                "gfx1201": (32, 4, "-DCTO_AMD=0x1201"), "arc": (32, 5, "-DCTO_INTEL=1"),
                "max": (32, 6, "-DCTO_INTEL=1")}
GELU_AUX_BIAS = ("-DCTO_ARITHMETIC=0 -DCTO_FIXED_STEPS=2,0,1,1,0,0,0 "
                 "-DCTO_FIXED_C=14,2,0,0,0,0,0 -DCTO_FIXED_D=14,2,0,0,0,0,0 "
                 "-DCTO_FIXED_AUX=14,2,0,0,0,0,0 -DCTO_FIXED_BIAS=14,2,0,0,0,0,0 "
                 "-DTILE_ROWS=128 -DTILE_COLUMNS=128 -DA_TYPE=14 -DB_TYPE=14 -DINPUT_SIZE=2 -DA_K_MAJOR=1 "
                 "-DB_K_MAJOR=1 -DWHOLE_RUNS=1 -DSTREAMS_OUTPUT=0 -DCOARSE_TANH=1 -DSTEP=cto_unit_bfloat16")


def write_short_texts(gpu: str, kernels: Path, folder: Path) -> None:
    size, unit, compiler = SHORT_BUILDS[gpu]
    start = f"// -w {compiler} -I{TESTS.parent}/runtime-helpers"
    warps = f"-DCTO_SUB_GROUP={size} -DCTO_GROUP_LIMIT=1024 -DCTO_FLOAT_ATOMICS=1 -DCTO_DOT_PRODUCTS=1"
    warps += f" -DCTO_MATRIX_UNIT={unit}" if gpu.startswith("gfx") else ""
    matmul = f"{GELU_AUX_BIAS} -DRUN={4 if size == 64 else 8} -DCTO_MATRIX_UNIT={unit}"
    matmul += "" if gpu.startswith("gfx") else " -cl-intel-256-GRF-per-thread"
    files = ("device/declarations.h", "device/launch.h", "device/markers.h", kernels)
    includes = "".join(f'#include "{file}"\n' for file in files)
    folder.mkdir()
    (folder / "sample.cl").write_text(f"{start} -cl-std=CL1.2 {warps}\n{includes}")
    (folder / "matmul.cl").write_text(f"{start} {matmul}\n" '#include "blaslt/opencl/tiled/matrix.cl"\n')


def check_shortly(scratch: Path, options: argparse.Namespace) -> bool:
    source = TESTS / "e2e" / f"{SAMPLE}.cu"
    # A migrated file is for the runtime's expander. This text is plain OpenCL C.
    kernels = scratch / "kernels.cl"
    with kernels.open("w") as text:
        subprocess.run([TESTS.parent / "build/bin/cutover", "analyze", source], check=True, stdout=subprocess.DEVNULL,
                       stderr=text, env=os.environ | {"CUTOVER_DUMP": "printing", "CUTOVER_PROGRESS": "3600"})
    options.names = [SAMPLE]
    for gpu in GPUS:
        write_short_texts(gpu, kernels, scratch / gpu)
    return all([compile_texts(gpu, scratch / gpu, options) for gpu in GPUS])


def compile_texts(gpu: str, folder: Path, options: argparse.Namespace) -> bool:
    # Only the runtime's own builds start so. CLBlast's are left out.
    texts = {text: path for path in folder.iterdir() if (text := path.read_bytes()).startswith(b"// -w")}
    kernels: list[Kernel] = []
    faults = []
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        work = {path: pool.submit(compilers.compile_text, options.folder, gpu, path) for path in texts.values()}
        for path, result in work.items():
            try:
                kernels += result.result()
            except compilers.CompileError as error:
                faults.append(f"{path} does not compile:\n{error}")
    if options.names == [SAMPLE]:
        faults += faults_in_sample(gpu, kernels)
    for fault in faults:
        print(f"FAIL {gpu}: {fault}")
    spilling = sorted({kernel.name for kernel in kernels if kernel.spills})
    print(f"{len(texts)} texts for {gpu}, {len(faults)} faults; spills in: {' '.join(spilling) or 'none'}")
    return not faults


def check_on(name: str, command: list[str | Path], scratch: Path, options: argparse.Namespace) -> bool:
    print(f"== {name}", flush=True)
    texts = scratch / name / "texts"
    texts.mkdir(parents=True)
    environment = os.environ | {"CUTOVER_CACHE_DIR": str(scratch / name / "cache"), "DISGUISE_TEXTS": str(texts)}
    has_passed = subprocess.run([compilers.ON, options.folder, name, *command], env=environment).returncode == 0
    gpu = name.removeprefix("like-")
    if name != gpu and compilers.has_compiler(gpu) and not options.no_compile:
        has_passed &= compile_texts(gpu, texts, options)
    return has_passed


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where tests/vendors/install has put the stand-ins")
    parser.add_argument("names", nargs="*", metavar="NAME", help="as for tests/e2e/run.py; default: every case")
    parser.add_argument("--on", action="append", metavar="STANDIN", help=f"default: {', '.join(STANDINS)}")
    parser.add_argument("--short", action="store_true", help=f"only compile {SAMPLE} and one matmul, and read the code")
    parser.add_argument("--no-compile", action="store_true", help="only run")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder, for the programs and their texts")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--command", nargs=argparse.REMAINDER, help="run this migrated program in place of cases")
    options = parser.parse_intermixed_args() if "--command" not in sys.argv else parser.parse_args()
    options.folder = options.folder.resolve()
    return options


def main() -> bool:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="cutover-vendors-") as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        if options.short:
            return check_shortly(scratch, options)
        command = options.command or [scratch / "pack/run.py", f"-j{options.jobs}"]
        if not options.command:
            packed = subprocess.run([TESTS / "e2e/run.py", "--pack", scratch / "pack", f"-j{options.jobs}",
                                     *options.names], stdout=subprocess.PIPE, text=True)
            if packed.returncode:
                sys.exit(packed.stdout)
        failed = [name for name in options.on or STANDINS if not check_on(name, command, scratch, options)]
    if failed:
        print("Failed on:", *failed)
    return not failed


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
