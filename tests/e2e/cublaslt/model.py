#!/usr/bin/env python3
"""A double-precision model of epilogues.cu, layouts.cu, types.cu and transform.cu, apart from the runtime's code.

It must agree with every line that cuBLASLt computed. Its answers to the lines that cuBLASLt refused are written to
NAME.reference, or with --check are compared with that file.
"""
import dataclasses
import itertools
import math
import operator
import struct
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
import compare  # noqa: E402

INTEGER_BITS = {"i8": 8, "i32": 32}
E4M3 = [m / 512 for m in range(8)] + [(8 + m) * 2.0 ** (e - 10) for e in range(1, 16) for m in range(8)][:-1]


def mix(x: int) -> int:
    x = ((x ^ x >> 16) * 0x45D9F3B + 0x9E3779B9) % 2**32
    x = (x ^ x >> 15) * 0x2C1B3C6D % 2**32
    return x ^ x >> 16


def rounded(kind: str, value: float) -> float:
    if kind in INTEGER_BITS:
        limit: int = 2 ** (INTEGER_BITS[kind] - 1)
        return max(-limit, min(limit - 1, round(value)))
    if kind == "bf16" and math.isfinite(value):
        fraction, exponent = math.frexp(value)
        return math.ldexp(round(fraction * 256), exponent - 8)
    if kind == "e4m3":
        nearest = min(range(len(E4M3)), key=lambda code: (abs(E4M3[code] - abs(value)), code % 2))
        return math.copysign(E4M3[nearest], value)
    form = {"f32": "f", "f16": "e"}.get(kind, "d")
    return float(struct.unpack(form, struct.pack(form, value))[0])


def buffer(kind: str, count: int, seed: int, step: float = 0.25) -> list[float]:
    """As buffer.h fills one."""
    values = [rounded(kind, (i - 4) * (1 if kind in INTEGER_BITS else step)) for i in range(9)]
    randoms = [mix(seed * 1000003 + i) for i in range(count)]
    return [random & 255 if kind == "u8" else values[random % 9] for random in randoms]


def digest(label: str, values: list[float]) -> str:
    signs = [mix(i + 77) >> 8 for i in range(len(values))]
    sums = [sum(v if sign >> bit & 1 else -v for v, sign in zip(values, signs)) for bit in range(4)]
    return f" {label} " + " ".join(f"{v:.6f}" for v in values[:2] + [s / math.sqrt(len(values)) for s in sums])


def gelu(x: float) -> tuple[float, float]:
    """The tanh form, and its slope."""
    scale = math.sqrt(2 / math.pi)
    tanh = math.tanh(scale * (x + 0.044715 * x**3))
    return x * (1 + tanh) / 2, (1 + tanh + x * (1 - tanh**2) * scale * (1 + 3 * 0.044715 * x**2)) / 2


# Where cuBLASLt refuses one of these, the runtime must too.
LEFT_OUT = ("complex", "int8_to_int32/GELU")

# The types of A and B, of C and of D.
PRECISIONS = {
    **dict.fromkeys(["fp32", "tf32", "fp32_fast_fp16", "fp32_fast_bf16", "fp32_pedantic"], "f32 f32 f32"),
    "fp16": "f16 f16 f16", "fp16_compute16": "f16 f16 f16", "bf16": "bf16 bf16 bf16", "fp64": "f64 f64 f64",
    "fp16_to_fp32": "f16 f32 f32", "bf16_to_fp32": "bf16 f32 f32", "int8_to_int32": "i8 i32 i32",
    "int8_to_int8": "i8 i8 i8", "int8_to_fp32": "i8 f32 f32", "e4m3_to_bf16": "e4m3 bf16 bf16",
    "e5m2_e4m3_to_fp16": "e4m3 f16 f16", "e4m3_to_fp32": "e4m3 f32 f32", "e4m3_to_e4m3": "e4m3 bf16 e4m3",
}


@dataclasses.dataclass
class Problem:
    """As in problem.h. The bits of `order` make A, B and D row-major."""

    precision: str
    epilogue: str
    transposes: str
    m: int = 32
    n: int = 16
    k: int = 32
    batch: int = 1
    padding: int = 0
    offset: int = 0
    order: int = 0
    pointer_mode: int = 0
    alpha: float = 0.5
    beta: float = 0
    step: float = 0.25
    in_place: bool = False
    broadcast_a: bool = False
    scaled: bool = False


def problem_of(case: str, name: str) -> Problem:
    precision, epilogue, transposes, variant = name.split("/")
    p = Problem(precision, epilogue, transposes)
    word = variant.rstrip("0123456789")
    number = int(variant[len(word):] or 0)
    if case == "types":
        p.alpha = {"int8_to_int32": 1, "int8_to_int8": 1.5}.get(precision, 0.5)
        p.beta, p.scaled = 1, variant == "scaled"
    elif variant[0].isdigit():
        p.m, p.n, p.k = map(int, variant.split("x"))
        p.beta = 1
    else:
        changes: dict[str, dict[str, float]] = {
            "plain": {}, "beta0_ignores_nan": {}, "addend": {"beta": -1.5}, "pad": {"padding": number, "beta": 1},
            "offset": {"offset": number}, "in_place": {"in_place": True, "beta": 2}, "alpha": {"alpha": 0, "beta": 2},
            "batch": {"batch": 3, "padding": 8, "beta": 1}, "batch3_broadcast": {"batch": 3, "broadcast_a": True},
            "order": {"order": number, "beta": 1}, "pointer_mode": {"pointer_mode": number, "beta": 1},
            "no_inner_dimension": {"k": 0, "beta": 2}, "full_mantissa": {"m": number, "n": number, "step": 0.2506103}}
        vars(p).update(changes[word])
    return p


class Matrix:
    def __init__(self, p: Problem, kind: str, shape: tuple[int, int], transpose: str, by_row: int, seed: int):
        rows, columns = shape[::-1] if transpose == "T" else shape
        self.ld = max(1, columns if by_row else rows) + p.padding
        self.stride = self.ld * (rows if by_row else columns)
        self.offset, self.is_swapped = p.offset, bool(by_row) != (transpose == "T")
        self.values = buffer(kind, p.offset + self.stride * p.batch + 8, seed, p.step)

    def place(self, batch: int, row: int, column: int) -> int:
        within = row * self.ld + column if self.is_swapped else column * self.ld + row
        return self.offset + batch * self.stride + within

    def at(self, batch: int, row: int, column: int) -> float:
        return self.values[self.place(batch, row, column)]


def factors(p: Problem) -> tuple[list[float], list[float]]:
    """Alpha and beta for each row, by the pointer mode."""
    alphas, betas = buffer("f32", p.m, 7), buffer("f32", p.m, 8)
    return ([[p.alpha] * p.m, alphas[:1] * p.m, alphas, alphas, alphas][p.pointer_mode],
            [[p.beta] * p.m, betas[:1] * p.m, betas, [0.0] * p.m, [p.beta] * p.m][p.pointer_mode])


def matmul(p: Problem) -> str:
    inputs, c_kind, d_kind = PRECISIONS[p.precision].split()
    a = Matrix(p, inputs, (p.m, p.k), p.transposes[0], p.order & 1, 1)
    b = Matrix(p, inputs, (p.k, p.n), p.transposes[1], p.order & 2, 2)
    d = Matrix(p, d_kind, (p.m, p.n), "N", p.order & 4, 4)
    c = d if p.in_place else Matrix(p, c_kind, (p.m, p.n), "N", p.order & 4, 3)
    activation = p.epilogue.split("_")[0]
    has_aux = "AUX" in p.epilogue or activation in ("DRELU", "DGELU")
    has_mask = has_aux and "RELU" in activation
    aux_ld = -(-p.m // 128) * 128 if has_mask else -(-p.m // 8) * 8 + 8
    aux = buffer("u8" if has_mask else d_kind, aux_ld * p.n * p.batch // (8 if has_mask else 1) + 8, 5, 0.5)
    mask = [int(byte) >> bit & 1 for byte in aux for bit in range(8)] if has_mask else []
    bias_stride = -(-max(p.m, p.n) // 8) * 8
    bias_kind = "f32" if d_kind == "i8" else d_kind
    bias = buffer(bias_kind, bias_stride * p.batch + 8, 6)
    alphas, betas = factors(p)
    has_amax, amax = p.scaled and d_kind == "e4m3", 0.0
    for batch in range(p.batch):
        rows = [[a.at(0 if p.broadcast_a else batch, i, j) for j in range(p.k)] for i in range(p.m)]
        columns = [[b.at(batch, i, j) for i in range(p.k)] for j in range(p.n)]
        row_sums = [0.0] * p.m
        for i, j in itertools.product(range(p.m), range(p.n)):
            x = alphas[i] * (0.5 if p.scaled else 1) * sum(map(operator.mul, rows[i], columns[j]))
            x += betas[i] * c.at(batch, i, j) + (bias[batch * bias_stride + i] if "BIAS" in p.epilogue else 0)
            place = (batch * p.n + j) * aux_ld + i
            if activation == "RELU" and has_aux:
                mask[place] = x >= 0
            if activation == "GELU" and has_aux:
                aux[place] = rounded(d_kind, x)
            if activation in ("RELU", "GELU"):
                x = max(x, 0) if activation == "RELU" else gelu(x)[0]
            if activation in ("DRELU", "DGELU"):
                x *= mask[place] if has_mask else gelu(aux[place])[1]
            row_sums[i] += x
            amax = max(amax, abs(x))
            d.values[d.place(batch, i, j)] = rounded(d_kind, x * 4 if has_amax else x)
        if "BGRAD" in p.epilogue:
            gradient = {"BGRADA": [*map(sum, rows)], "BGRADB": [*map(sum, columns)]}.get(p.epilogue, row_sums)
            for i, value in enumerate(gradient):
                bias[batch * bias_stride + i] = rounded(bias_kind, value)
    mask_hash = 0
    for column, row in itertools.product(range(p.n * p.batch if has_mask else 0), range(p.m)):
        mask_hash = mix((mask_hash + mask[column * aux_ld + row]) % 2**32)
    return (digest("D", d.values) + (digest("gradient", bias) if "BGRAD" in p.epilogue else "")
            + (digest("aux", aux) if has_aux and not has_mask else "") + (digest("amax", [amax]) if has_amax else "")
            + (f" mask {mask_hash}" if has_mask else ""))


def places(order: str, rows: int, columns: int) -> Callable[[int, int], int]:
    """Where each element lies, with the leading dimensions of transform.cu."""
    def tiled(height: int, within: Callable[[int, int], int]) -> Callable[[int, int], int]:
        ld = 32 * -(-rows // height) * height
        return lambda r, c: c // 32 * ld + r // height * 32 * height + within(r % height, c % 32)
    orders: dict[str, Callable[[int, int], int]] = {
        "COL": lambda r, c: c * rows + r,
        "ROW": lambda r, c: r * columns + c,
        "COL32": tiled(1, lambda r, c: c),
        "COL4_4R2_8C": tiled(8, lambda r, c: r % 2 * 128 + c // 4 * 16 + r // 2 * 4 + c % 4),
        "COL32_2R_4R4": tiled(32, lambda r, c: ((r % 8 // 2 * 4 + r // 8) * 2 + r % 2) * 32 + c)}
    return orders[order]


def transform(name: str) -> str:
    family, *words = name.split("/")
    size = 96 * 96
    if family == "convert":
        source, target = ({"0": "f32", "2": "f16", "3": "i8", "10": "i32"}[word] for word in words)
        a, b, result = buffer(source, size, 6), buffer(source, size, 7), buffer(target, size, 8)
        for r, c in itertools.product(range(20), range(24)):
            x = 42.5 * a[r * 24 + c] - 2 * b[r * 24 + c]
            # Within one integer type, the recording shows a C cast. The conversions that it lacks round and saturate.
            casts = {"i8": (int(x) + 128) % 256 - 128, "i32": int(x)}
            result[c * 20 + r] = casts[target] if source == target and target in casts else rounded(target, x)
        return digest("C", result)
    is_trip = family == "round_trip"
    source, target, transpose = ["COL", "COL", "T"] if is_trip else words
    rows, columns = (19, 45) if is_trip else (32, 64)
    a, result = buffer("i8", size, 3 if is_trip else 1), buffer("i8", size, 5 if is_trip else 2)
    read = places(source, columns, rows) if transpose == "T" else places(source, rows, columns)
    write = places(target, rows, columns)
    for r, c in itertools.product(range(rows), range(columns)):
        result[write(r, c)] = a[read(c, r) if transpose == "T" else read(r, c)]
    return digest("C", result)


def answers(case: str, recording: list[str]) -> Iterator[str]:
    for line in recording:
        name = line.split()[0]
        if name == "tolerance" or name.startswith(LEFT_OUT):
            yield line
        else:
            yield f"{name} status 0" + (transform(name) if case == "transform" else matmul(problem_of(case, name)))


def faults(case: str, only_checks: bool) -> Iterator[str]:
    recording = (HERE / f"{case}.expected").read_text().splitlines()
    modelled = list(answers(case, recording))
    extra = [answer for line, answer in zip(recording, modelled) if line.endswith(" unsupported") and answer != line]
    yield from (f"{case}: {found}" for found in compare.differences(compare.completed(recording, extra), modelled))
    reference = HERE / f"{case}.reference"
    if not only_checks:
        reference.write_text("".join(f"{line}\n" for line in extra))
    elif compare.differences(reference.read_text().splitlines(), extra):
        yield f"{reference.name} is stale"


if __name__ == "__main__":
    cases = ("epilogues", "layouts", "types", "transform")
    sys.exit("\n".join(fault for case in cases for fault in faults(case, "--check" in sys.argv)) or None)
