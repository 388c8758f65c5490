"""Compares a program's output with a recording.

Lines are compared token by token. Words and integers must be equal; decimals must agree within
tolerance * max(1, |expected|). The tolerance is 1e-5 until an expected line `tolerance X` sets it.
Where the recording ends a line with `unsupported`, any answer to that line is accepted.
"""
import re

DECIMAL = re.compile(r"[-+]?(\d+\.\d*(e[-+]?\d+)?|\d+e[-+]\d+)", re.IGNORECASE)


def agree(expected: str, actual: str, tolerance: float) -> bool:
    if expected == actual or expected.lstrip("-") == actual.lstrip("-") == "nan":
        return True
    if not (DECIMAL.fullmatch(expected) and DECIMAL.fullmatch(actual)):
        return False
    return abs(float(actual) - float(expected)) <= tolerance * max(1.0, abs(float(expected)))


def differences(expected: list[str], actual: list[str]) -> list[str]:
    found = []
    tolerance = 1e-5
    for number, (wanted_line, got_line) in enumerate(zip(expected, actual), 1):
        wanted, got = wanted_line.split(), got_line.split()
        if wanted[:1] == ["tolerance"]:
            tolerance = float(wanted[1])
        if wanted[-1:] == ["unsupported"] and wanted[:1] == got[:1]:
            continue
        if len(wanted) != len(got) or not all(agree(w, g, tolerance) for w, g in zip(wanted, got)):
            found.append(f"line {number}:\n  expected {wanted_line}\n  got      {got_line}")
    if len(expected) != len(actual):
        found.append(f"expected {len(expected)} lines, got {len(actual)}")
    return found
