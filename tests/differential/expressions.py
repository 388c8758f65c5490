"""Random expressions with no side effects and no undefined behaviour.

Each value carries its C++ type and a bound on its magnitude, so that signed arithmetic is used only
where it cannot overflow. Conversions are left implicit wherever C++ allows.
"""
import dataclasses
import random
from typing import NamedTuple


class Type(NamedTuple):
    name: str
    width: int
    signed: bool


BOOL, INT, UINT = Type("bool", 1, False), Type("int", 32, True), Type("unsigned", 32, False)
LONG, ULONG = Type("long long", 64, True), Type("unsigned long long", 64, False)
CHAR, UCHAR = Type("signed char", 8, True), Type("unsigned char", 8, False)
SHORT, USHORT = Type("short", 16, True), Type("unsigned short", 16, False)
TYPES = [BOOL, CHAR, UCHAR, SHORT, USHORT, INT, INT, UINT, UINT, LONG, ULONG]


class Value(NamedTuple):
    text: str
    type: Type
    bits: int  # its magnitude is at most 2 ** bits


def whole(text: str, kind: Type) -> Value:
    return Value(text, kind, kind.width - kind.signed)


def promoted(kind: Type) -> Type:
    return INT if kind.width < 32 else kind


def common(left: Type, right: Type) -> Type:
    return max(promoted(left), promoted(right), key=lambda kind: (kind.width, not kind.signed))


def bounded(text: str, kind: Type, bits: int) -> Value:
    return Value(text, kind, min(bits, kind.width - 1)) if kind.signed else whole(text, kind)


NAMED = [Value("LOW", UINT, 2), whole("HIGH", UINT), whole("LIMIT", USHORT), Value("FAR", LONG, 35),
         Value("'a'", CHAR, 7), Value("true", BOOL, 1), Value("sizeof(Record)", ULONG, 6),
         whole("0xfffffff0", UINT), Value("5000000000", LONG, 33), Value("(-2147483647 - 1)", INT, 31)]
FIELDS = {"small": CHAR, "wide": ULONG, "half": USHORT, "flag": BOOL}
BIT_FIELDS = {"narrow": 4, "odd": 11}  # and the bits of their magnitudes; both are promoted to int


@dataclasses.dataclass
class Scope:
    """What is visible, and which threads are here."""

    numbers: list[Value]  # those that may be written
    readable: list[Value]
    owned: list[str]  # Owned objects
    pointers: list[str] = dataclasses.field(default_factory=list)  # each to four ints
    views: list[str] = dataclasses.field(default_factory=list)
    mask: str | None = None  # the lanes that are here, where that is known
    is_uniform: bool = False  # every thread of the block that has not returned is here
    may_break: bool = False
    may_return: bool = False
    is_in_closure: bool = False

    def inner(self, **changes):
        lists = {name: list(getattr(self, name)) for name in ("numbers", "readable", "pointers", "views")}
        return dataclasses.replace(self, **lists, **changes)


class Expressions:
    def __init__(self, chance: random.Random):
        self.chance = chance

    def either(self, *makers):
        return self.chance.choice(makers)()

    def record(self, scope: Scope, depth: int) -> str:
        """A pointer to a Record."""
        if depth > 0 and self.chance.random() < 0.25:
            return f"pick({self.test(scope, 0)}, {self.record(scope, depth - 1)}, {self.record(scope, 0)})"
        return self.chance.choice([f"(&{name}.record)" for name in scope.owned] +
                                  [f"{name}.record" for name in scope.views])

    def cells(self, scope: Scope, depth: int) -> str:
        """A pointer to four ints. A choice has 0 added, since gcc 12's UBSan misreads one that is indexed."""
        if depth <= 0 or self.chance.random() < 0.6:
            return self.chance.choice([f"{name}.cells" for name in scope.owned + scope.views] + scope.pointers * 2)
        first, second = self.cells(scope, depth - 1), self.cells(scope, 0)
        return self.either(lambda: f"(({self.test(scope, 0)} ? {first} : {second}) + 0)",
                           lambda: f"pick({self.test(scope, 0)}, {first}, {second})",
                           lambda: f"{self.record(scope, depth - 1)}->cells",
                           lambda: f"((int *)((uintptr_t)({first} + 1) - sizeof(int)))",
                           lambda: f"((int *)(void *){first})")

    def place(self, scope: Scope, depth: int) -> Value:
        """Something that may be written."""
        field = self.chance.choice(list(FIELDS))
        return self.either(
            lambda: self.chance.choice(scope.numbers), lambda: self.chance.choice(scope.numbers),
            lambda: whole(f"{self.cells(scope, depth)}[{self.number(scope, depth - 1).text} & 3]", INT),
            lambda: whole(f"{self.record(scope, depth)}->{field}", FIELDS[field]))

    def leaf(self, scope: Scope) -> Value:
        small = self.chance.randrange(200)
        return self.either(lambda: self.chance.choice(scope.numbers + scope.readable),
                           lambda: self.chance.choice(scope.numbers + scope.readable),
                           lambda: self.chance.choice(scope.readable),
                           lambda: self.chance.choice(NAMED),
                           lambda: self.chance.choice([Value(f"{small}", INT, 8), Value(f"(-{small})", INT, 8),
                                                       Value(f"{small}u", UINT, 8)]))

    def narrowed(self, value: Value) -> Value:
        kind = self.chance.choice([CHAR, UCHAR, SHORT, UINT, ULONG])
        return whole(f"({kind.name}){value.text}", kind)

    def arithmetic(self, left: Value, right: Value) -> Value:
        operator = self.chance.choice("++--*&|^")
        while True:
            kind = common(left.type, right.type)
            bits = left.bits + right.bits if operator == "*" else max(left.bits, right.bits) + 1
            if not kind.signed or bits < kind.width - 1 or operator in "&|^":
                return bounded(f"({left.text} {operator} {right.text})", kind, bits)
            left, right = (self.narrowed(left), right) if left.bits > right.bits else (left, self.narrowed(right))

    def quotient(self, left: Value, right: Value) -> Value:
        divisor = self.chance.choice([Value(f"(({right.text} & 15) + 1)", promoted(right.type), 4),
                                      Value("-7", INT, 3), Value("10u", UINT, 4)])
        return bounded(f"({left.text} {self.chance.choice('/%')} {divisor.text})",
                       common(left.type, divisor.type), max(left.bits, 4))

    def shift(self, left: Value, right: Value) -> Value:
        if left.type.signed or self.chance.random() < 0.5:
            return bounded(f"({left.text} >> ({right.text} & 15))", promoted(left.type), left.bits)
        return bounded(f"({left.text} << ({right.text} & 7))", promoted(left.type), left.bits + 7)

    def unary(self, value: Value) -> Value:
        if value.type == BOOL or (promoted(value.type).signed and value.bits >= promoted(value.type).width - 2):
            return whole(f"!{value.text}", BOOL)
        return bounded(f"({self.chance.choice('-~+')} {value.text})", promoted(value.type), value.bits + 1)

    def real(self, left: Value, right: Value) -> Value:
        """Every step is exact, so fusing cannot change it."""
        scale = self.chance.choice(["0.5f", "0.25", "-1.5f"])
        return Value(f"(int)((short){left.text} * {scale} + (unsigned char){right.text})", INT, 17)

    def sameness(self, scope: Scope, depth: int) -> str:
        """In a lambda, nvcc 13.0 folds `int same = &u == &v;` to 1 for any two captured variables."""
        first, second = self.cells(scope, 0), self.cells(scope, depth)
        return f"same({first}, {second})" if scope.is_in_closure else f"(&{first}[0] == &{second}[0])"

    def bit_field(self, scope: Scope, depth: int) -> Value:
        field = self.chance.choice(list(BIT_FIELDS))
        return Value(f"(+{self.record(scope, depth)}->{field})", INT, BIT_FIELDS[field])

    def test(self, scope: Scope, depth: int) -> str:
        def number() -> str:
            return self.number(scope, depth).text
        return self.either(
            lambda: f"({number()} {self.chance.choice(['<', '>=', '!=', '<='])} {number()})",
            lambda: f"(t % {self.chance.randrange(2, 6)} {self.chance.choice(['==', '!='])} 1)",
            lambda: f"({number()} & {1 << self.chance.randrange(6)})",
            lambda: f"({number()} % 3 {self.chance.choice(['&&', '||'])} t & 2)",
            lambda: self.sameness(scope, depth))

    def number(self, scope: Scope, depth: int) -> Value:
        if depth <= 0 or self.chance.random() < 0.15:
            return self.leaf(scope)
        left, right = self.number(scope, depth - 1), self.number(scope, depth - 1)
        kind = self.chance.choice(TYPES)
        return self.either(
            lambda: self.arithmetic(left, right), lambda: self.arithmetic(left, right),
            lambda: self.arithmetic(left, right), lambda: self.quotient(left, right),
            lambda: self.shift(left, right), lambda: self.unary(left), lambda: self.real(left, right),
            lambda: whole(f"({kind.name}){left.text}", kind),
            lambda: whole(f"({left.text} < {right.text})", BOOL),
            lambda: bounded(f"({self.test(scope, 0)} ? +{left.text} : {right.text})",
                            common(left.type, right.type), max(left.bits, right.bits)),
            lambda: self.place(scope, depth - 1), lambda: self.bit_field(scope, depth - 1),
            lambda: whole(f"(*(({self.test(scope, 0)} ? table : {self.cells(scope, 0)}) + ({left.text} & 3)))", INT))
