"""Compares a program's output with a recording.

Lines are compared token by token. Words and integers must be equal; decimals must agree within
tolerance * max(1, |expected|). The tolerance is 1e-5 until an expected line `tolerance X` sets it.
A line that the recording ends with `unsupported` must be refused too, unless a reference answers it.
"""
import re

DECIMAL = re.compile(r"[-+]?(\d+\.\d*(e[-+]?\d+)?|\d+e[-+]\d+)", re.IGNORECASE)


def agree(expected: str, actual: str, tolerance: float) -> bool:
    if expected == actual or expected.lstrip("-") == actual.lstrip("-") == "nan":
        return True
    if not (DECIMAL.fullmatch(expected) and DECIMAL.fullmatch(actual)):
        return False
    return abs(float(actual) - float(expected)) <= tolerance * max(1.0, abs(float(expected)))


def completed(recording: list[str], reference: list[str]) -> list[str]:
    """Replaces each refused line with the reference's line of the same first word."""
    answers = {line.split()[0]: line for line in reference}
    return [answers.get(line.split()[0], line) if line.endswith(" unsupported") else line for line in recording]


def differences(expected: list[str], actual: list[str]) -> list[str]:
    found = []
    tolerance = 1e-5
    for number, (wanted_line, got_line) in enumerate(zip(expected, actual), 1):
        wanted, got = wanted_line.split(), got_line.split()
        if wanted[:1] == ["tolerance"]:
            tolerance = float(wanted[1])
        if len(wanted) != len(got) or not all(agree(w, g, tolerance) for w, g in zip(wanted, got)):
            found.append(f"line {number}:\n  expected {wanted_line}\n  got      {got_line}")
    if len(expected) != len(actual):
        found.append(f"expected {len(expected)} lines, got {len(actual)}")
    return found
