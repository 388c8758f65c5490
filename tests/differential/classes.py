"""Random C++ classes whose special members, conversions and operators each leave a mark when they run.

Every class can be made from nothing and from an int in braces, copied, assigned, and read by get().
"""
import itertools
import random
from dataclasses import dataclass, field


@dataclass
class Class:
    name: str
    is_aggregate: bool = False
    base: "Class | None" = None
    members: list[tuple[str, "Class"]] = field(default_factory=list)
    features: set[str] = field(default_factory=set)
    source: "Class | None" = None  # an earlier class that converts to this one
    size: int = 1  # the objects that one of it holds

    def has(self, feature: str) -> bool:
        return feature in self.features


OPTIONAL = ["pair", "real", "list", "template", "explicit", "copy", "move", "assign", "move_assign", "destructor",
            "number", "truth", "virtual", "sum", "step", "call", "qualified", "delegates", "generic"]


class Classes:
    """The classes of one program, and the lines that define them."""

    def __init__(self, chance: random.Random):
        self.chance = chance
        self.marks = itertools.count(1)
        self.classes: list[Class] = []
        self.definitions: list[str] = []

    def note(self, value: str = "0") -> str:
        return f"note({next(self.marks)}, {value})"

    def small(self) -> "Class | None":
        candidates = [kind for kind in self.classes if kind.size <= 3]
        return self.chance.choice(candidates) if candidates and self.chance.random() < 0.5 else None

    def add_class(self) -> None:
        kind = Class(f"C{len(self.classes)}", is_aggregate=bool(self.classes) and self.chance.random() < 0.3)
        kind.base = self.small()
        kind.members = [(f"m{len(self.classes)}_{i}", member) for i in range(2) if (member := self.small())]
        if kind.is_aggregate and kind.base and (kind.base.is_aggregate or kind.base.has("virtual")):
            kind.base = None
        kind.size += sum(part.size for _, part in kind.members) + (kind.base.size if kind.base else 0)
        if not kind.is_aggregate:
            kind.features = {feature for feature in OPTIONAL if self.chance.random() < 0.45}
            if kind.has("move") or kind.has("move_assign"):
                kind.features |= {"copy", "assign"}
            if kind.base and kind.base.has("virtual"):
                kind.features.add("virtual")
            source = self.small()
            kind.source = source if source and not source.has("number") and not kind.base else None
        self.define(kind)
        self.classes.append(kind)

    def define(self, kind: Class) -> None:
        own = f"{kind.name}_of" if kind.has("generic") else kind.name
        start = self.either(" = 3" if kind.is_aggregate else "", f" = {self.note()}", "{7}")
        lines = [f"{'T' if kind.has('generic') else 'int'} v{start};"]
        for name, member in kind.members:
            lines.append(f"{member.name} {name}{self.either('', '', '{}', f' = {self.made(member)}')};")
        parts = [f"{name}.get()" for name, _ in kind.members] + ([f"{kind.base.name}::get()"] if kind.base else [])
        methods = [f"int get() const {{ return ({' + 3 * '.join(['v', *parts])}) & 1023; }}"]
        if not kind.is_aggregate:
            methods += self.constructors(kind, own) + self.special_members(kind, own) + self.operators(kind, own)
        lines += [method.replace("@", "__device__ ") if "@" in method else "__device__ " + method
                  for method in methods]
        head = "template <class T, int N> " if kind.has("generic") else ""
        self.definitions += [f"{head}struct {own}{' : ' + kind.base.name if kind.base else ''} {{",
                             *("    " + line for line in lines), "};"]
        if kind.has("generic"):
            self.definitions.append(f"using {kind.name} = {own}<{self.either('int', 'short', 'long')}, 5>;")

    def either(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def made(self, kind: Class, value: str = "4") -> str:
        """A prvalue from one int."""
        if not kind.is_aggregate:
            return f"{kind.name}({value})"
        return f"{kind.name}{{{self.made(kind.base, '2') + ', ' if kind.base else ''}{value}}}"

    def initializers(self, kind: Class, value: str) -> str:
        parts = [f"v({value})"]
        if kind.base and self.chance.random() < 0.7:
            # Not from a temporary, which nvcc copies into a base and g++ does not.
            parts.insert(0, self.made(kind.base, value) if kind.base.is_aggregate else f"{kind.base.name}({value})")
        parts += [f"{name}({self.either('', self.made(member, value))})"
                  for name, member in kind.members if self.chance.random() < 0.5]
        return ", ".join(parts)

    def constructors(self, kind: Class, own: str) -> list[str]:
        def constructor(parameters: str, value: str, head: str = "") -> str:
            return f"{head}{own}({parameters}) : {self.initializers(kind, value)} {{ {self.note('v')}; }}"

        lines = [f"{own}() : {own}(9) {{ {self.note('v')}; }}" if kind.has("delegates") else constructor("", "1"),
                 constructor("int a", "a + N" if kind.has("generic") else "a", "explicit " * kind.has("explicit"))]
        if kind.has("pair"):
            lines.append(constructor(f"int a, int b, int c = {self.note()}", "a + 2 * b + c"))
        if kind.has("real"):
            lines.append(constructor("double a", "(int)(2 * a)", "explicit "))
        if kind.has("list"):
            lines.append(constructor("std::initializer_list<int> a", "(int)a.size() + a.end()[-1]"))
        if kind.has("template"):
            lines.append(constructor("const U *a", "(int)sizeof(U) + (int)*a", "template <class U> @"))
        if kind.source:
            lines.append(constructor(f"const {kind.source.name} &a", "a.get()"))
        return lines

    def special_members(self, kind: Class, own: str) -> list[str]:
        def parts(wrap: str) -> list[tuple[str, str]]:
            base = [(kind.base.name, wrap.format(f"({self.qualifier(wrap)}{kind.base.name} &)o"))] if kind.base else []
            return base + [("v", "o.v")] + [(name, wrap.format(f"o.{name}")) for name, _ in kind.members]

        def copier(parameter: str, wrap: str, after: str) -> str:
            listed = ", ".join(f"{name}({value})" for name, value in parts(wrap))
            return f"{own}({parameter}) : {listed} {{ {self.note('v')}; {after}}}"

        def assigner(parameter: str, wrap: str, after: str) -> str:
            stores = " ".join(f"{name}::operator=({value});" if kind.base and name == kind.base.name
                              else f"{name} = {value};" for name, value in parts(wrap))
            return f"{own} &operator=({parameter}) {{ {self.note('v')}; {stores} {after}return *this; }}"

        wanted = {"copy": copier(f"const {own} &o", "{}", ""),
                  "move": copier(f"{own} &&o", "std::move({})", "o.v = 0; "),
                  "assign": assigner(f"const {own} &o", "{}", ""),
                  "move_assign": assigner(f"{own} &&o", "std::move({})", "o.v = 0; "),
                  "destructor": f"{'virtual ' * kind.has('virtual')}~{own}() {{ {self.note('v')}; }}"}
        return [line for feature, line in wanted.items() if kind.has(feature)]

    @staticmethod
    def qualifier(wrap: str) -> str:
        return "" if "move" in wrap else "const "

    def operators(self, kind: Class, own: str) -> list[str]:
        wanted = {
            "number": [f"operator int() const {{ return {self.note('v')}; }}"],
            "truth": [f"explicit operator bool() const {{ return {self.note('v')} & 1; }}"],
            "virtual": [f"virtual int who() const {{ return {self.note('v')}; }}",
                        f"int ask() const {{ return this->{self.either('', own + '::')}who(); }}"],
            "sum": [f"{own} operator+(const {own} &o) const {{ return {own}({self.note('v + o.v')}); }}",
                    f"{own} &operator+=({own} o) {{ v = {self.note('v + o.v')}; return *this; }}"],
            "step": [f"{own} operator++(int) {{ {own} old(*this); v = {self.note('v')}; return old; }}"],
            "call": ["template <class... A> @int operator()(A &&...a) const "
                     f"{{ return ({self.note('a.get()')}, ..., {self.note('v')}); }}"],
            "qualified": [f"int side() & {{ return {self.note()}; }}",
                          f"int side() const & {{ return {self.note()}; }}",
                          f"int side() && {{ return {self.note()}; }}"]}
        return [line for feature, lines in wanted.items() if kind.has(feature) for line in lines]
