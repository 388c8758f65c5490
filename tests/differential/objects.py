#!/usr/bin/env python3
"""Prints a CUDA program of random kernels that make, copy, convert and destroy objects. It includes objects.h.

An expression has several parts with effects only where C++17 gives them an order. The program prints
one hash for each kernel.
"""
import argparse
import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass

from classes import Class, Classes
from generate import indented


@dataclass
class Scope:
    objects: list[tuple[str, Class]]  # lvalues that may be changed
    leave: str  # the statement that returns
    in_loop: bool = False

    def inner(self, in_loop: bool = False) -> "Scope":
        return Scope(list(self.objects), self.leave, self.in_loop or in_loop)


class Kernel(Classes):
    """One kernel, its classes and its helpers. Each method that makes a statement returns its lines."""

    def __init__(self, name: str):
        super().__init__(random.Random(name))
        self.name = name
        self.numbering = itertools.count()
        for _ in range(self.chance.randint(2, 4)):
            self.add_class()

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbering)}"

    def pick(self, forms: list[tuple[object, Callable[[], str]]]) -> str:
        """One of the forms whose condition holds."""
        return self.chance.choice([form for is_possible, form in forms if is_possible])()

    def function(self, head: str, body: str) -> str:
        """Defines a function, whose name `head` gives as a dollar sign."""
        name = self.fresh("f")
        self.definitions.append(f"{head.replace('$', name).replace('@', '__device__ ')} {{ {body} }}")
        return name

    # Expressions

    def place(self, scope: Scope, kind: Class) -> str:
        found = [name for name, held in scope.objects if held is kind]
        found += [f"{name}.{member}" for name, held in scope.objects for member, part in held.members if part is kind]
        found += [f"static_cast<{kind.name} &>({name})" for name, held in scope.objects if held.base is kind]
        return self.chance.choice(found) if found else ""

    def braces(self, scope: Scope, kind: Class, depth: int) -> str:
        if not kind.is_aggregate:
            count = self.chance.choice([0, 1, 2] if kind.has("pair") or kind.has("list") else [0, 1])
            return "{" + ", ".join(self.number(scope, depth) for _ in range(count)) + "}"
        parts = ([kind.base] if kind.base else []) + [None] + [member for _, member in kind.members]
        return "{" + ", ".join(self.argument(scope, part, depth) if part else self.number(scope, depth)
                               for part in parts[:self.chance.randint(0, len(parts))]) + "}"

    def argument(self, scope: Scope, kind: Class, depth: int) -> str:
        """What copy-initializes an object."""
        converts = not kind.is_aggregate and not kind.has("explicit")
        return self.pick([(True, lambda: self.object(scope, kind, depth))] * 3 + [
            (converts and not kind.has("real"), lambda: self.number(scope, depth)),
            (converts and not kind.source, lambda: self.braces(scope, kind, depth)),
            (kind.source, lambda: self.object(scope, kind.source, depth))])

    def prvalue(self, scope: Scope, kind: Class, depth: int) -> str:
        if depth <= 0:
            return self.either(f"{kind.name}()", f"{kind.name}{{}}", self.made(kind, str(self.chance.randrange(50))))
        depth -= 1
        name = kind.name

        def returned() -> str:
            body = self.either("return a;", f"{name} b(a); b.v = {self.note('a.v')}; return b;",
                               f"return {name}(std::move(a));", f"return {self.note('a.v')} & 1 ? a : {name}{{}};")
            callee = self.function(f"@{name} $({name} a)", body)
            return f"{callee}({self.argument(scope, kind, depth)})"

        def chosen() -> str:
            text = f"({self.test(scope, depth)} ? {self.prvalue(scope, kind, depth)} : " \
                   f"{self.object(scope, kind, depth)})"
            return name + text if "as_const" in text else text

        return self.pick([
            (True, lambda: name + self.braces(scope, kind, depth)),
            (True, lambda: self.made(kind, self.number(scope, depth) if not kind.base else "6")),
            (True, lambda: f"{name}({self.object(scope, kind, depth)})"),
            (True, returned),
            (True, chosen),
            (True, lambda: f"({self.number(scope, depth)}, {self.prvalue(scope, kind, depth)})"),
            (True, lambda: f"[&] {{ return {self.prvalue(scope, kind, depth)}; }}()"),
            (kind.has("real"), lambda: f"{name}({self.number(scope, depth)} * 0.5{self.either('', 'f')})"),
            (kind.has("pair"), lambda: f"{name}({self.number(scope, depth)}, 2, 3)"),
            (kind.has("template"), lambda: f'{name}("text")'),
            (kind.source, lambda: f"static_cast<{name}>({self.object(scope, kind.source, depth)})"),
            (kind.has("sum") and self.place(scope, kind),
             lambda: f"({self.place(scope, kind)} + {self.prvalue(scope, kind, depth)})"),
            (kind.has("step"), lambda: f"{self.prvalue(scope, kind, depth)}++")])

    def object(self, scope: Scope, kind: Class, depth: int) -> str:
        """An expression of the class, in any value category."""
        place = self.place(scope, kind)
        holders = [(whole, name) for whole in self.classes for name, part in whole.members if part is kind]
        heirs = [whole for whole in self.classes if whole.base is kind]

        def member() -> str:
            whole, name = self.chance.choice(holders)
            return f"{self.prvalue(scope, whole, depth - 1)}.{name}"

        return self.pick([
            (True, lambda: self.prvalue(scope, kind, depth)),
            (place, lambda: place),
            (place, lambda: f"std::{self.either('move', 'as_const')}({place})"),
            (place and depth > 0, lambda: f"({self.test(scope, depth - 1)} ? {place} : {self.place(scope, kind)})"),
            (holders and depth > 0, member),
            (heirs and depth > 0,
             lambda: f"static_cast<{kind.name} &&>({self.prvalue(scope, self.chance.choice(heirs), depth - 1)})")])

    def number(self, scope: Scope, depth: int) -> str:
        if depth <= 0:
            return self.either(str(self.chance.randrange(100)), self.note())
        kind = self.chance.choice(self.classes)
        name, depth = kind.name, depth - 1

        def passed() -> str:
            parameter = self.either(f"{name} a", f"const {name} &a", f"{name} a = {self.made(kind)}")
            callee = self.function(f"@int $({parameter})", f"return {self.note('a.get()')};")
            return f"{callee}({'' if '=' in parameter else self.argument(scope, kind, depth)})"

        def overloaded() -> str:
            callee = self.function(f"@int $(const {name} &a)", f"return {self.note('a.v')};")
            for parameter in self.chance.sample([f"{name} &", f"{name} &&"], self.chance.randint(1, 2)):
                self.definitions.append(f"__device__ int {callee}({parameter}a) {{ return {self.note('a.v')}; }}")
            if self.chance.random() < 0.5:
                callee = self.function("template <class T> @int $(T &&a)", f"return {callee}(std::forward<T>(a));")
            return f"{callee}({self.object(scope, kind, depth)})"

        def generic() -> str:
            callee = self.function("template <class T> @int $(T a)",
                                   f"if constexpr (std::is_trivially_copyable_v<T>) {self.note()}; "
                                   f"auto b = a; return {self.note('b.get() + sizeof(T)')};")
            return f"{callee}({self.object(scope, kind, depth)})"

        def subject() -> str:
            return self.object(scope, kind, depth)

        return self.pick([
            (True, lambda: f"{subject()}.get()"), (True, passed), (True, overloaded), (True, generic),
            (True, lambda: f"({self.test(scope, depth)} ? {self.number(scope, depth)} : {self.number(scope, depth)})"),
            (kind.has("number"), lambda: f"static_cast<int>({subject()})"),
            (kind.has("virtual"), lambda: f"{subject()}.{self.either('who', 'ask', name + '::who')}()"),
            (kind.has("call"), lambda: f"{name}(1)({subject()})"),
            (kind.has("qualified"), lambda: f"{subject()}.side()")])

    def test(self, scope: Scope, depth: int) -> str:
        kind = self.chance.choice(self.classes)
        return self.pick([
            (True, lambda: f"({self.number(scope, depth)} & 1)"),
            (depth > 0, lambda: f"({self.test(scope, depth - 1)} {self.either('&&', '||')} "
                                f"{self.test(scope, depth - 1)})"),
            (kind.has("truth"), lambda: f"bool({self.object(scope, kind, depth)})")])

    # Statements

    def declaration(self, scope: Scope) -> list[str]:
        kind, name = self.chance.choice(self.classes), self.fresh("x")
        line = self.pick([
            (True, lambda: f"{kind.name} {name}{self.either('', '{}')};"),
            (True, lambda: f"{kind.name} {name}{self.braces(scope, kind, 1)};"),
            (True, lambda: f"{kind.name} {name} = {self.argument(scope, kind, 2)};"),
            (True, lambda: f"auto {name} = {self.object(scope, kind, 2)};"),
            (True, lambda: f"{self.either('auto', kind.name)} &&{name} = {self.prvalue(scope, kind, 2)};")])
        scope.objects.append((name, kind))
        return [line]

    def extension(self, scope: Scope) -> list[str]:
        """A reference to part of a temporary keeps the whole alive."""
        whole, name = self.chance.choice(self.classes), self.fresh("x")
        parts = [(part, f".{member}") for member, part in whole.members] + [(whole.base or whole, "")]
        kind, path = self.chance.choice(parts)
        line = f"{kind.name} &&{name} = {self.made(whole, self.note())}{path};"
        scope.objects.append((name, kind))
        return [line]

    def assignment(self, scope: Scope) -> list[str]:
        place, kind = self.chance.choice(scope.objects)
        operator = "+=" if kind.has("sum") and self.chance.random() < 0.4 else "="
        if self.chance.random() < 0.2:
            return [f"{place} = {self.place(scope, kind)} = {self.prvalue(scope, kind, 1)};"]
        return [f"{place} {operator} {self.object(scope, kind, 2)};"]

    def expression(self, scope: Scope) -> list[str]:
        if self.chance.random() < 0.3:
            return [f"(void){self.object(scope, self.chance.choice(self.classes), 2)};"]
        return [self.note(self.number(scope, 3)) + ";"]

    def block(self, scope: Scope, depth: int, count: int = 3) -> list[str]:
        return indented([line for _ in range(self.chance.randint(1, count)) for line in self.statement(scope, depth)])

    def branch(self, scope: Scope, depth: int) -> list[str]:
        inner = scope.inner()
        start = self.declaration(inner)[0] + " " if self.chance.random() < 0.4 else ""
        head = f"if ({start}{self.test(inner, 1)}) {{"
        taken = self.block(inner.inner(), depth)
        if self.chance.random() < 0.3:
            taken += indented([self.either("break;", "continue;") if scope.in_loop else
                               f"if ({self.note()} % 4 == 0) {scope.leave}"])
        return [head, *taken, "} else {", *self.block(inner, depth, 1), "}"]

    def loop(self, scope: Scope, depth: int) -> list[str]:
        kind, name, item = self.chance.choice(self.classes), self.fresh("a"), self.fresh("x")
        values = ", ".join(self.object(scope, kind, 1) for _ in range(self.chance.randint(1, 2)))
        lines = self.chance.choice([
            [f"{kind.name} {name}[2] = {{{values}}};", f"for ({self.either('auto', 'auto &')} {item} : {name}) {{"],
            [f"for ({kind.name} {item} : std::initializer_list<{kind.name}>{{{values}}}) {{"],
            [f"int {name} = 0;",
             f"for (auto {item} = {self.made(kind)}; {self.made(kind)}.v, {name} < 2; {name}++, {kind.name}()) {{"]])
        inner = scope.inner(in_loop=True)
        inner.objects.append((item, kind))
        return [*lines, *self.block(inner, depth), "}"]

    def closure(self, scope: Scope, depth: int) -> list[str]:
        (place, kind), name, held = self.chance.choice(scope.objects), self.fresh("l"), self.fresh("x")
        captures, seen = self.chance.choice([
            ("&", scope.objects), (place, [(place, kind)]), (f"&{place}", [(place, kind)]),
            (f"{held} = {self.object(scope, kind, 1)}", [(held, kind)])]) if place.isalnum() else ("", [])
        given, argument = self.chance.choice(self.classes), self.fresh("x")
        parameter = self.either(given.name, "auto", "auto &&")
        inner = Scope([*seen, (argument, given)], f"return {self.note()};")
        body = self.block(inner, depth) if parameter == given.name else []
        uses = [f"    {self.note(name + '.get()')};" for name, _ in inner.objects[-3:]]
        calls = [self.note(f"{callee}({self.prvalue(scope, given, 1)})") + ";"
                 for callee in self.chance.sample([name, name, f"decltype({name})({name})"], 2)]
        return [f"auto {name} = [{captures}]({parameter} {argument}) mutable {{", *body, *uses,
                f"    {inner.leave}", "};", *calls]

    def bindings(self, scope: Scope) -> list[str]:
        kinds = [self.chance.choice(self.classes) for _ in range(2)]
        names = [self.fresh("b") for _ in kinds]
        values = ", ".join(self.object(scope, kind, 1) for kind in kinds)
        holder = self.fresh("Two")
        self.definitions.append(f"struct {holder} {{ {kinds[0].name} first; {kinds[1].name} second; }};")
        holder = self.either(holder, f"std::pair<{kinds[0].name}, {kinds[1].name}>")
        return [f"{self.either('auto', 'auto &&', 'const auto &')} [{', '.join(names)}] = {holder}{{{values}}};",
                *(self.note(f"{name}.get()") + ";" for name in names)]

    def allocation(self, scope: Scope) -> list[str]:
        kind, name = self.chance.choice(self.classes), self.fresh("p")
        seen = kind.base if kind.base and kind.base.has("virtual") and kind.base.has("destructor") else kind
        use = self.note(f"{name}->{'who' if seen.has('virtual') else 'get'}()") + ";"
        made = kind.name + self.either(self.braces(scope, kind, 1), f"({self.object(scope, kind, 1)})", "", "()")
        return self.chance.choice([
            [f"{seen.name} *{name} = new {made};", use, f"delete {name};"],
            [f"{kind.name} *{name} = new {kind.name}[2]{self.either('', '()')};", use, f"delete[] {name};"],
            [f"alignas({kind.name}) char {name}_room[sizeof({kind.name})];",
             f"{kind.name} *{name} = new ({name}_room) {made};", use, f"{name}->~{kind.name}();"]])

    def statement(self, scope: Scope, depth: int) -> list[str]:
        simple = [self.declaration, self.assignment, self.expression] * 2
        simple += [self.extension, self.bindings, self.allocation]
        if depth > 0 and self.chance.random() < 0.3:
            return self.chance.choice([self.branch, self.loop, self.closure])(scope, depth - 1)
        return self.chance.choice(simple)(scope)

    def lines(self) -> list[str]:
        scope = Scope([], "return;")
        body = self.declaration(scope) + [line for _ in range(6) for line in self.statement(scope, 2)]
        body += [self.note(f"{name}.get()") + ";" for name, _ in scope.objects]
        return [f"namespace {self.name} {{", *self.definitions, "__device__ void run() {", *indented(body), "}",
                "__global__ void kernel(unsigned *out) { marks = 0; run(); *out = marks; }", "}"]


def program(first_seed: int, count: int) -> str:
    names = [f"objects{seed}" for seed in range(first_seed, first_seed + count)]
    lines = ['#include "objects.h"', *(line for name in names for line in Kernel(name).lines())]
    lines += ["int main() {", "    unsigned *out;", "    cudaMalloc(&out, sizeof *out);",
              *(f'    LAUNCH({name}::kernel, out), report("{name}", out);' for name in names), "}"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    print(program(options.first_seed, options.count), end="")
