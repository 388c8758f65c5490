#!/usr/bin/env python3
"""Prints a CUDA program of random kernels that have no undefined behaviour. It includes common.h.

They mix integer conversions, control flow, structs, pointers into every kind of memory, barriers,
early returns, and warp operations under divergence. The program prints one hash for each kernel.
"""
import argparse
import itertools
import random

from expressions import BIT_FIELDS, BOOL, INT, TYPES, UINT, Expressions, Scope, Value, common, promoted, whole

THREAD = Value("t", INT, 6)
FINISH = "digest(hash, mine), digest(hash, near), digest(hash, far), far.hash = hash;"


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


class Kernel(Expressions):
    """One kernel and its helpers. Each method that makes a statement returns its lines."""

    def __init__(self, name: str):
        super().__init__(random.Random(name))
        self.name = name
        self.numbering = itertools.count()
        self.helpers: list[str] = []
        self.uses_warps = self.chance.random() < 0.5
        self.uses_barriers = self.chance.random() < 0.6
        self.uses_goto = self.chance.random() < 0.4  # else destructors; Cutover refuses the two together

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbering)}"

    def declaration(self, scope: Scope) -> list[str]:
        name, kind = self.fresh("v"), self.chance.choice(TYPES)
        line = f"{kind.name} {name} = {self.number(scope, 3).text};"
        scope.numbers.append(whole(name, kind))
        return [line]

    def assignment(self, scope: Scope) -> list[str]:
        place, value = self.place(scope, 2), self.number(scope, 2)
        operator = self.chance.choice(["=", "=", "^=", "|=", "+=", "-=", "*=", "/=", ">>=", "++"])
        if operator == "++":
            may_step = place.type != BOOL and (place.type.width < 32 or not place.type.signed)
            return [f"{self.chance.choice(['++', '--'])}{place.text};" if may_step else f"{place.text} ^= 1;"]
        if operator in ("/=", ">>="):
            return [f"{place.text} {operator} ({value.text} & 3) + 1;"]
        if operator in ("+=", "-=", "*="):
            kind = common(place.type, value.type)
            if kind.signed and place.bits + value.bits >= kind.width - 2:
                value = whole(f"(unsigned long long){value.text}", UINT)
        return [f"{place.text} {operator} {value.text};"]

    def effect(self, scope: Scope) -> list[str]:
        """Side effects inside an expression, each where C++17 gives it an order."""
        first, second = (self.chance.choice(scope.numbers).text for _ in range(2))
        value, test = self.number(scope, 1).text, self.test(scope, 0)
        return [self.either(
            lambda: f"(void)({test} {self.chance.choice(['&&', '||'])} ({first} = {value}, {second} ^= t));",
            lambda: f"{test} ? (void)({first} ^= {value}) : mix(hash, {second} = {value});",
            lambda: f"{first} = {second} = {value};",
            lambda: f"{first} = ({test} ? hash++ : --hash);",
            lambda: f"({test} ? {self.cells(scope, 0)}[1] : {self.cells(scope, 0)}[2]) = {value};",
            lambda: f"{self.record(scope, 1)}->{self.chance.choice(list(BIT_FIELDS))} "
                    f"{self.chance.choice(['=', '^=', '+='])} (short){value};",
            lambda: f"for (int &cell : {self.record(scope, 1)}->cells) cell ^= {value};",
            lambda: f"{'mix' if self.uses_goto else 'Guard ' + self.fresh('guard')}(hash, {value});")]

    def pointer(self, scope: Scope) -> list[str]:
        cells, name = self.cells(scope, 2), self.fresh("p")
        form = self.chance.randrange(6)
        if form == 0 and scope.pointers:
            return [f"aim(&{self.chance.choice(scope.pointers)}, {cells});"]
        if form == 1 and scope.views:
            return [f"{self.chance.choice(scope.views)}.cells = {cells};"]
        if form == 2:
            source = self.record(scope, 1)
            copy = self.chance.choice([f"Record(*{source})", f"turned(*{source}, t & 3)"])
            return [f"*{self.record(scope, 1)} = {copy};"]
        if form == 3:
            line = f"View {name} = {{{cells}, {self.record(scope, 1)}}};"
            scope.views.append(name)
            return [line]
        scope.pointers.append(name)
        return [f"int *{name} = {cells};"]

    def jump(self, scope: Scope) -> list[str]:
        if scope.may_break:
            return [f"if ({self.test(scope, 1)}) {self.chance.choice(['break', 'continue'])};"]
        if scope.may_return:
            return [f"if ({self.test(scope, 1)}) return {self.number(scope, 1).text};"]
        return self.assignment(scope)

    def call(self, scope: Scope, depth: int) -> list[str]:
        name, kinds = self.fresh(f"{self.name}_helper"), self.chance.choices(TYPES, k=2)
        may_meet = (scope.mask is not None or scope.is_uniform) and self.chance.random() < 0.6
        inner = Scope([whole("number", kinds[0])], [THREAD], ["owned"], ["cells"], ["view"],
                      mask="lanes" if may_meet and scope.mask else None, is_uniform=may_meet and scope.is_uniform,
                      may_return=not may_meet)
        body = self.statements(inner, depth - 1) + [f"return {self.number(inner, 2).text};"]
        self.helpers += [f"__device__ {kinds[1].name} {name}(int t, unsigned lanes, unsigned &hash, Owned &owned,",
                         f"    int *cells, View view, {kinds[0].name} number) {{", *indented(body), "}", ""]
        return [f"{self.chance.choice(scope.numbers).text} = {name}(t, {scope.mask or 0}, hash, "
                f"{self.chance.choice(scope.owned)}, {self.cells(scope, 1)}, "
                f"View{{{self.cells(scope, 1)}, {self.record(scope, 1)}}}, {self.number(scope, 1).text});"]

    def closure(self, scope: Scope, depth: int) -> list[str]:
        name, inner = self.fresh("f"), scope.inner(may_break=False, may_return=False, is_in_closure=True)
        parameter = self.fresh("p")
        inner.pointers.append(parameter)
        return [f"auto {name} = [&](int *{parameter}) {{", *indented(self.statements(inner, depth - 1)), "};",
                *(f"{name}({self.cells(scope, 1)});" for _ in range(2))]

    def branch(self, scope: Scope, depth: int) -> list[str]:
        test, before, masks = self.test(scope, 1), [], [None, None]
        if scope.mask:
            taken, lanes = self.fresh("taken"), self.fresh("lanes")
            before = [f"const bool {taken} = {test};",
                      f"const unsigned {lanes} = __ballot_sync({scope.mask}, {taken});"]
            test, masks = taken, [lanes, f"({scope.mask} & ~{lanes})"]
        arms = [indented(self.statements(scope.inner(mask=mask, is_uniform=False), depth - 1)) for mask in masks]
        return [*before, f"if ({test}) {{", *arms[0], "} else {", *arms[1], "}"]

    def meeting_across(self, scope: Scope) -> list[str]:
        """The same lanes meet from both sides of a branch."""
        target = self.chance.choice(scope.numbers).text
        arms = [f"    {target} = __shfl_sync({scope.mask}, (int){self.number(scope, 1).text}, __ffs({scope.mask}) - 1);"
                for _ in range(2)]
        return [f"if ({self.test(scope, 0)}) {{", arms[0], "} else {", "    hash += 5;", arms[1], "}"]

    def skip(self, scope: Scope, depth: int) -> list[str]:
        label, inner = self.fresh("after"), scope.inner(mask=None, is_uniform=False)
        body = self.statements(inner, depth - 2) + [f"if ({self.test(inner, 1)}) goto {label};"]
        return ["{", *indented(body + self.statements(inner, depth - 2)), "}", f"{label}:;"]

    def selection(self, scope: Scope, depth: int) -> list[str]:
        lines = [f"switch ({self.number(scope, 1).text} & 3) {{"]
        for label in self.chance.sample(["case 0", "case 1", "case 3", "default"], 3):
            inner = scope.inner(mask=None, is_uniform=False)
            ending = self.chance.choice(["}", "} break;"])
            lines += [f"{label}: {{", *indented(self.statements(inner, depth - 2)), ending]
        return lines + ["}"]

    def loop(self, scope: Scope, depth: int) -> list[str]:
        index, count, lanes = self.fresh("i"), self.fresh("n"), self.fresh("lanes")
        is_uniform = (scope.mask is not None or scope.is_uniform) and self.chance.random() < 0.3
        limit = "blockIdx.x + 2" if is_uniform else f"{self.number(scope, 1).text} & 3"
        lines = [f"const int {count} = {limit};"]
        if is_uniform:
            inner, head, tail = scope.inner(), [f"for (int {index} = 0; {index} < {count}; {index}++) {{"], "}"
        elif scope.mask and self.chance.random() < 0.6:
            inner, tail = scope.inner(mask=lanes, is_uniform=False), "}"
            head = [f"unsigned {lanes} = {scope.mask};", f"for (int {index} = 0;; {index}++) {{",
                    f"    {lanes} = __ballot_sync({lanes}, {index} < {count});", f"    if ({index} >= {count}) break;"]
        else:
            inner = scope.inner(mask=None, is_uniform=False, may_break=True)
            head, tail = self.chance.choice([
                ([f"for (int {index} = 0; {index} < {count}; ++{index}) {{"], "}"),
                ([f"int {index} = 0;", f"while ({index}++ < {count}) {{"], "}"),
                ([f"int {index} = 0;", "do {"], f"}} while (++{index} < {count});")])
        inner.readable.append(Value(index, INT, 3))
        return lines + head + indented(self.statements(inner, depth - 1)) + [tail]

    def warp_operation(self, scope: Scope) -> list[str]:
        mask, target, value = scope.mask, self.chance.choice(scope.numbers).text, self.number(scope, 1)
        partner = f"(t % 32 ^ {self.chance.randrange(1, 32)})"
        lane = self.chance.choice([f"__ffs({mask}) - 1", f"{mask} >> {partner} & 1 ? {partner} : t % 32"])
        vote = self.chance.choice(["__ballot_sync", "__any_sync", "__all_sync"])
        shuffle = f"{target} = __shfl_sync({mask}, ({promoted(value.type).name}){value.text}, {lane});"
        return [self.chance.choice([shuffle, shuffle, f"{target} = {vote}({mask}, {self.test(scope, 1)} != 0) != 0;"])]

    def relative_shuffle(self, scope: Scope) -> list[str]:
        """The value from a lane that is absent is undefined, so it is dropped."""
        width = self.chance.choice([4, 16, 32, 32])
        step, name, value = self.chance.randrange(1, width), self.fresh("got"), self.number(scope, 1)
        kind, lane = self.chance.choice([("xor", f"t ^ {step}"),
                                         ("up", f"t % {width} >= {step} ? t - {step} : t"),
                                         ("down", f"t % {width} + {step} < {width} ? t + {step} : t")])
        return [f"const auto {name} = __shfl_{kind}_sync({scope.mask}, +{value.text}, {step}, {width});",
                f"if ({scope.mask} >> ({lane}) % 32 & 1) mix(hash, {name});"]

    def warp_exchange(self, scope: Scope) -> list[str]:
        cells, mask = f"{self.name}_warp_mail", scope.mask
        return [f"{cells}[t] = {self.number(scope, 1).text};", f"__syncwarp({mask});",
                f"mix(hash, {cells}[t / 32 * 32 + __ffs({mask}) - 1]);", f"__syncwarp({mask});"]

    def tally(self, scope: Scope) -> list[str]:
        """Thread 0 never returns early."""
        total = f"{self.name}_total"
        return [f"if (t == 0) {total} = 1;", "__syncthreads();",
                f"if ({self.test(scope, 0)}) atomicAdd(&{total}, (unsigned){self.number(scope, 1).text});",
                f"mix(hash, __syncthreads_or({self.test(scope, 0)} != 0) != 0);", f"mix(hash, {total});",
                "__syncthreads();"]

    def exchange(self, scope: Scope) -> list[str]:
        """Threads that have returned left their cell as it was before the first barrier."""
        return [f"{self.name}_mail[t] = {self.number(scope, 1).text};", "__syncthreads();",
                f"mix(hash, {self.name}_mail[(t + {self.chance.randrange(1, 64)}) % THREADS]);", "__syncthreads();"]

    def statements(self, scope: Scope, depth: int) -> list[str]:
        known, lines = len(scope.numbers), []
        for _ in range(self.chance.randrange(1, 4)):
            simple = [self.declaration, self.assignment, self.assignment, self.pointer, self.jump, self.effect]
            simple += [self.warp_operation, self.relative_shuffle] * bool(scope.mask)
            simple += [self.warp_exchange, self.meeting_across] * (bool(scope.mask) and self.chance.random() < 0.3)
            simple += [self.exchange, self.tally] * scope.is_uniform
            if depth > 0 and self.chance.random() < 0.5:
                compound = [self.branch, self.branch, self.loop, self.loop, self.selection, self.call, self.closure]
                compound += [self.skip] * self.uses_goto
                lines += self.chance.choice(compound)(scope, depth)
            else:
                lines += self.chance.choice(simple)(scope)
        return lines + [f"mix(hash, {value.text});" for value in scope.numbers[known - 1:]]

    def early_return(self, scope: Scope) -> list[str]:
        leaves = self.fresh("leaves")
        vote = [f"lanes = __ballot_sync(lanes, !{leaves});"] if scope.mask else []
        return [f"const bool {leaves} = t % 4 == 3 && {self.test(scope, 1)};", *vote,
                f"if ({leaves}) {{", f"    {FINISH}", "    return;", "}"]

    def text(self) -> list[str]:
        scope = Scope([whole("first", INT), whole("second", UINT)], [THREAD], ["mine", "near", "far"],
                      mask="lanes" if self.uses_warps else None, is_uniform=self.uses_barriers)
        body = ["const int t = threadIdx.x;", "__shared__ Owned shared[THREADS];",
                "Owned mine, &near = shared[t], &far = all[blockIdx.x * THREADS + t];",
                "prepare(mine, t), prepare(near, t + 100), prepare(far, blockIdx.x - t);",
                "unsigned hash = 0, lanes = ~0u, second = t * 2654435761u;", "int first = t * 37 - 1000;"]
        if self.uses_barriers:
            body += [f"{self.name}_mail[t] = t;"]
        for _ in range(3):
            body += self.statements(scope, 3)
            if self.chance.random() < 0.2:
                body += self.early_return(scope)
        body += [f"mix(hash, {value.text});" for value in scope.numbers] + [FINISH]
        return [f"__shared__ int {self.name}_mail[THREADS], {self.name}_warp_mail[THREADS];",
                f"__shared__ unsigned {self.name}_total;", "", *self.helpers,
                f"__global__ void {self.name}(Owned *all) {{", *indented(body), "}", ""]


def program(first_seed: int, count: int) -> str:
    """A kernel depends on its seed alone, so one that fails can be generated by itself."""
    names = [f"kernel{seed}" for seed in range(first_seed, first_seed + count)]
    main = ["Owned *all;", "cudaMalloc(&all, BLOCKS * THREADS * sizeof *all);",
            *(f'LAUNCH({name}, all);\n    report("{name}", all);' for name in names), "cudaFree(all);"]
    kernels = [line for name in names for line in Kernel(name).text()]
    return "\n".join(['#include "common.h"', "", *kernels, "int main() {", *indented(main), "}", ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    print(program(options.first_seed, options.count), end="")
