"""lit's settings. docs/contributing/testing.md lists the substitutions."""
import os
import shutil
from pathlib import Path

import lit.formats

config = globals()["config"]
here = Path(__file__).resolve().parent
build = Path(globals()["lit_config"].params.get("build", here.parent.parent / "build")).resolve()

config.name = "Cutover"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs", "tools"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "tests/lit")

folders = [build / "bin", here / "tools", "/usr/lib/llvm-22/bin", os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, folders))
config.environment["CUTOVER_CACHE_DIR"] = str(build / "tests/lit/cache")
config.environment["CUTOVER_PROGRESS"] = "3600"
for name, value in os.environ.items():
    if name == "HOME" or name.startswith(("CUTOVER_", "OCL_", "POCL_")):
        config.environment[name] = value

if "CUTOVER_TEST_ALL" in os.environ:
    config.available_features.add("slow")
if shutil.which("mpiexec") and (build / "lib/libcutover-mpi.so").exists():
    config.available_features.add("mpi")

# Open MPI then runs as any user on any number of cores, and keeps to this machine.
config.environment.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                          OMPI_MCA_rmaps_base_oversubscribe="1", OMPI_MCA_btl="self,vader",
                          OMPI_MCA_pml="ob1", OMPI_MCA_oob_tcp_if_include="lo", OMPI_MCA_plm="isolated")

# The output keeps a test's comments, so a check would otherwise match its own line.
WITHOUT_CHECKS = "sed -E '/(RUN|CHECK|DIAG)[A-Z0-9-]*:/d'"

config.substitutions += [
    ("%split", "rm -rf %t && split-file %s %t && cd %t"),
    ("%migrate", "rm -rf %t && cutover migrate --out-root %t"),
    ("%refused", "rm -rf %t && exits 1 cutover migrate --out-root %t"),
    ("%quietly", "2>&1 | count 0"),
    ("%diagnostics", "FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:"),
    ("%show", WITHOUT_CHECKS),
    ("%build", str(build)),
    ("%root", str(here.parent.parent)),
]
