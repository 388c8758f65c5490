"""Finds the end-to-end cases: each AREA/NAME.expected, with its options in AREA/NAME.toml."""
import dataclasses
import fnmatch
import tomllib
from pathlib import Path


@dataclasses.dataclass
class Case:
    """The fields after `name` are the options of NAME.toml. docs/contributing/testing.md explains them."""

    root: Path
    name: str
    sources: list[str] = dataclasses.field(default_factory=list)
    flags: list[str] = dataclasses.field(default_factory=list)
    arguments: list[str] = dataclasses.field(default_factory=list)
    environment: dict[str, str] = dataclasses.field(default_factory=dict)
    targets: list[str] = dataclasses.field(default_factory=lambda: ["opencl", "c"])
    matmul_paths: list[str] = dataclasses.field(default_factory=list)
    slow_matmul_paths: list[str] = dataclasses.field(default_factory=list)
    slow: bool = False
    oclgrind: bool = False
    # The simulator lacks several of the intrinsics that LLVM's optimiser introduces.
    oclgrind_options: list[str] = dataclasses.field(
        default_factory=lambda: ["--data-races", "--build-options", "-cl-opt-disable"])
    needs_nvidia: bool = False
    status: int = 0
    stderr: list[str] = dataclasses.field(default_factory=list)
    timeout: int = 600

    def file(self, suffix: str) -> Path:
        return self.root / (self.name + suffix)

    def source_files(self) -> list[Path]:
        return [self.file(".cu").parent / source for source in self.sources] or [self.file(".cu")]

    def matches(self, pattern: str) -> bool:
        """A pattern is an area, a case, a case without its area, or a glob of any of them."""
        return any(fnmatch.fnmatch(self.name, form) for form in (pattern, f"{pattern}/*", f"*/{pattern}"))


def load(root: Path, recording: Path) -> Case:
    options = recording.with_suffix(".toml")
    try:
        values = tomllib.loads(options.read_text()) if options.exists() else {}
        return Case(root, str(recording.relative_to(root).with_suffix("")), **values)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise SystemExit(f"{options}: {error}")


def find(root: Path, patterns: list[str]) -> list[Case]:
    cases = [load(root, recording) for recording in sorted(root.rglob("*.expected"))]
    for pattern in patterns:
        if not any(case.matches(pattern) for case in cases):
            raise SystemExit(f"no case matches '{pattern}'")
    return [case for case in cases if not patterns or any(map(case.matches, patterns))]
