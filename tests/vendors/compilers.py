"""Gives a program text that disguise.c has saved to the GPU's true compiler, and reads the code."""
import dataclasses
import os
import re
import subprocess
import tempfile
from pathlib import Path

ON = Path(__file__).resolve().parent / "on"
INTEL_DEVICES = {"arc": "acm-g10", "max": "pvc"}
# The driver defines these, and ocloc does not.
INTEL_EXTENSIONS = ("cl_khr_fp64", "cl_intel_subgroup_matrix_multiply_accumulate", "cl_intel_subgroup_local_block_io")


class CompileError(Exception):
    pass


@dataclasses.dataclass
class Kernel:
    name: str
    options: str
    code: str
    local_bytes: int
    spills: bool
    group_limit: int  # 0 where the compiler states none


def has_compiler(gpu: str) -> bool:
    return gpu.startswith("gfx") or gpu in INTEL_DEVICES


def run(command: list[str | Path], environment: dict[str, str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=os.environ | environment)
    if done.returncode:
        raise CompileError((done.stderr + done.stdout)[:2000])
    return done.stdout


def number(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


def for_amd(standins: Path, gpu: str, text: Path, options: str) -> list[Kernel]:
    code = run(["clang-22", "-x", "cl", "-target", "amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-O3", *options.split(),
                "-D__OPENCL_VERSION__=200", f"--rocm-device-lib-path={standins}/amd/lib/amdgcn/bitcode",
                "-S", text, "-o", "-"], {})
    kernels = []
    for facts in re.split(r"\n  - (?=\.)", code.partition("amdhsa.kernels:")[2])[1:]:
        name = re.findall(r"\n    \.name: +(\w+)", facts)[0]
        body = code.partition(f"\n{name}:")[2].partition(".Lfunc_end")[0]
        kernels.append(Kernel(name, options, body, number(r"group_segment_fixed_size: +(\d+)", facts),
                              number(r"vgpr_spill_count: +(\d+)", facts) > 0,
                              number(r"max_flat_workgroup_size: +(\d+)", facts)))
    return kernels


def for_intel(standins: Path, gpu: str, text: Path, options: str) -> list[Kernel]:
    with tempfile.TemporaryDirectory(prefix="cutover-ocloc-") as folder:
        run([ON, standins, gpu, "ocloc", "compile", "-q", "-file", text, "-device", INTEL_DEVICES[gpu],
             "-options", options, "-internal_options", "-cl-ext=+" + ",+".join(INTEL_EXTENSIONS), "-out_dir", folder],
            {"IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": folder, "IGC_EnableDPEmulation": "1"})
        codes = [path.read_text() for path in sorted(Path(folder).glob("*.asm"))]
    return [Kernel(re.findall(r"//\.kernel (\w+)", code)[0], options, code,
                   len(re.findall(r"(load|store)\.slm", code)), number(r"\.spill size (\d+)", code) > 0, 0)
            for code in codes]


def compile_text(standins: Path, gpu: str, text: Path) -> list[Kernel]:
    """The text's first line is a comment with its options."""
    options = text.read_text(errors="replace").partition("\n")[0].removeprefix("// ")
    return (for_intel if gpu in INTEL_DEVICES else for_amd)(standins, gpu, text, options)
