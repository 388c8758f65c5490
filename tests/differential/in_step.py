#!/usr/bin/env python3
"""Writes a CUDA program of random one-warp kernels that use shared memory with few barriers. It checks each
against a warp that runs in step, which is modelled here, and prints those that differ.

    in_step.py SEED COUNT
"""
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass

CELLS, MASK = 4096, 2**32 - 1
Lane = dict[str, int]


@dataclass
class Code:
    """A statement as CUDA, and what it does to the active lanes and the shared array."""
    text: str
    run: Callable[[list[Lane], list[int]], None]


class Race(Exception):
    """Two lanes of one store give a cell different values, so any may win."""


def value(text: str, lane: Lane) -> int:
    """The expressions below mean the same in both languages, once they are spelled alike."""
    for cuda, python in (("blockDim.x", "32"), ("t-1u<8u", "0<t<9"), ("/", "//"), ("&&", " and "), ("||", " or ")):
        text = text.replace(cuda, python)
    return int(eval(text, {}, lane))


def index(counters: list[str]) -> str:
    text = random.choice("t t t 2*t t/2 t%8 (t>>2) (t&15) t*n (t+1)%32 31-t 3*t (t^1) 0 5 t/8*16+t%8".split())
    for counter in counters:
        text += random.choice(["", ""] + [f"+{counter}*{step}" for step in "1 2 16 32 n blockDim.x".split()])
    return text + random.choice(["", "", "", "+1", "+16", "+32", "+n", "+64"])


def load(counters: list[str]) -> Code:
    source = index(counters)

    def run(lanes: list[Lane], cells: list[int]) -> None:
        for lane in lanes:
            lane["a"] = (3 * lane["a"] + cells[value(source, lane)]) & MASK
    return Code(f"a = 3 * a + s[{source}];", run)


def store(counters: list[str]) -> Code:
    target, source, adds = index(counters), random.choice([index(counters), ""]), random.random() < 0.5

    def run(lanes: list[Lane], cells: list[int]) -> None:
        stored: dict[int, int] = {}
        for lane in lanes:
            cell = value(target, lane)
            new = ((cells[value(source, lane)] + 1 if source else lane["a"]) + adds * cells[cell]) & MASK
            if stored.setdefault(cell, new) != new:
                raise Race
        for cell, new in stored.items():
            cells[cell] = new
    return Code(f"s[{target}] {'+' * adds}= {f's[{source}] + 1' if source else 'a'};", run)


def branch(depth: int, counters: list[str]) -> Code:
    tests = "t<16 t>=16 t==0 t==7 t%2==0 t%2!=0 t<n t>=n t%(2*n)==0 t>3&&t<9 t<2||t>29 t-1u<8u t".split()
    test, body = random.choice(tests + [f"t<{counter}*8" for counter in counters]), block(depth - 1, counters)
    return Code(f"if ({test}) {body.text}",
                lambda lanes, cells: body.run([lane for lane in lanes if value(test, lane)], cells))


def loop(depth: int, counters: list[str]) -> Code:
    i = f"i{depth}"
    headers = [("0", "3", 1), ("t", "70", 32), ("t", "40", 16), ("1", "n+1", 1), ("t%3", "3", 1)]
    first, end, step = random.choice(headers)
    skip, body = random.choice(["0", "0", f"(t+{i})%4==0"]), block(depth - 1, counters + [i])

    def run(lanes: list[Lane], cells: list[int]) -> None:
        for lane in lanes:
            lane[i] = value(first, lane)
        while lanes := [lane for lane in lanes if lane[i] < value(end, lane)]:
            body.run([lane for lane in lanes if not value(skip, lane)], cells)
            for lane in lanes:
                lane[i] += step
    guard = "" if skip == "0" else f"if ({skip}) continue; "
    return Code(f"for (int {i} = {first}; {i} < {end}; {i} += {step}) {{ {guard}{body.text} }}", run)


def block(depth: int, counters: list[str]) -> Code:
    makers: list[Callable[[], Code]] = [lambda: load(counters), lambda: store(counters)] * 2
    if depth:
        makers += [lambda: branch(depth, counters), lambda: loop(depth, counters)]
    parts = [random.choice(makers)() for _ in range(random.choice([1, 2, 2]))]

    def run(lanes: list[Lane], cells: list[int]) -> None:
        for part in parts:
            part.run(lanes, cells)
    return Code("{ " + " ".join(part.text for part in parts) + " }", run)


def kernel(number: int) -> str:
    """Prints the kernel, and returns its row of the table. The goto makes every second one run in turns."""
    while True:
        code, n, cells = block(2, []), random.choice([1, 2, 4]), list(range(CELLS))
        lanes = [{"t": t, "n": n, "a": t + 100} for t in range(32)]
        try:
            code.run(lanes, cells)
            break
        except Race:
            continue
    digest = 0
    for cell in cells + [lane["a"] for lane in lanes]:
        digest = (digest * 31 + cell) & MASK
    print(f"""__global__ void kernel{number}(unsigned *out, int n) {{
    __shared__ unsigned s[{CELLS}];
    int t = threadIdx.x;
    unsigned a = t + 100;
    {"again: if (out[0] == 1 && a++ == 0) goto again; a = t + 100;" * (number % 2)}
    for (int i = t; i < {CELLS}; i += 32) s[i] = i;
    __syncthreads();
    {code.text}
    __syncthreads();
    for (int i = t; i < {CELLS}; i += 32) out[i] = s[i];
    out[{CELLS} + t] = a;
}}""")
    return f"{{kernel{number}, {n}, {digest}u}}"


def main() -> None:
    random.seed(int(sys.argv[1]))
    print("#include <cstdio>")
    rows = ", ".join([kernel(number) for number in range(int(sys.argv[2]))])
    print(f"""struct {{ void (*kernel)(unsigned *, int); int n; unsigned digest; }} rows[] = {{{rows}}};
int main() {{
    unsigned *out, host[{CELLS} + 32], wrong = 0;
    cudaMalloc(&out, sizeof host);
    cudaMemset(out, 0, sizeof host);
    for (auto &row : rows) {{
        row.kernel<<<1, 32>>>(out, row.n);
        cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
        unsigned digest = 0;
        for (unsigned cell : host) digest = digest * 31 + cell;
        if (digest != row.digest) printf("kernel%d differs\\n", int(&row - rows)), wrong++;
    }}
    printf("%u of {sys.argv[2]} differ\\n", wrong);
}}""")


if __name__ == "__main__":
    main()
