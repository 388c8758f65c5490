"""Damages text. Bytes and a random generator enter, and changed bytes leave.

Most damage to a source leaves valid C++, and most damage to a data file leaves its syntax whole, so that
it gets past the first reader. The rest is blind.
"""
import json
import random
import re

TOKEN = re.compile(rb'//[^\n]*|"(?:\\.|[^"\\\n])*"|\d[\w.]*|\w+|<<<|>>>|[-+*/%&|^<>=!]=|\+\+|--|&&|\|\||<<|>>|->|\S')
DEVICE_BODY = re.compile(rb"__(?:global|device)__[^{;]*\{(?P<body>[^\n]*(?:\n[ \t#][^\n]*|\n(?=\n))*)")
# A whole line that declares nothing, after the end of another statement.
STATEMENT = re.compile(rb"(?<=[;{}]\n)[ \t]+(?!case|else)[\w*(][\w.\[\]]*(?:\(|\[| [-+*|^]?= )[^\n{}#/]*;$", re.M)
STRING = re.compile(rb'"(?:\\.|[^"\\\n])*"')
VALUE = re.compile(rb'"(?:\\.|[^"\\\n])*"|(?<=: )[\w*.]+')
# What may be swapped for another of its list, and stay valid more often than not.
SWAPS = [(rb"(?<=[\w)\]] )[-+*/%&|^](?= [\w(])", b"+ - * / + - && || < == & % >> <<"),
         (rb"(?<=[\w)\]] )(<|>|<=|>=|==|!=)(?= )", b"< > <= >= == != - &&"),
         (rb"(?<= )[-+*]=(?= )", b"= += -= *= /="),
         (rb"(?<![\w.])\d+(?![\w.])", b"0 1 2 3 31 33 64 1025 65536 2147483647 0x80000000 4294967296 ~0ull -1"),
         (rb"(?<![\w.])\d+\.\d*f?", b"0.0f -0.0 1e38f 1e-320 7 true"),
         (rb"(?<=  )(int|unsigned|float)(?= \w+ =)", b"int unsigned short char bool long auto double"),
         (rb"\b(thread|block)Idx\b|\b(block|grid)Dim\b", b"threadIdx blockIdx blockDim gridDim"),
         (rb"(?<=Idx\.)[xyz]", b"x y z"), (rb"\b(break|continue);", b"break; continue; ;"),
         (rb"\bif(?= \()", b"while"), (rb"__syncthreads(?=\()", b"__syncwarp __threadfence __trap")]

KINDS = [kind.split() for kind in [
    b"+ - * / % & | ^ << >> , && ||", b"< > <= >= == !=", b"= += -= *= /= %= &= |= ^=", b"++ -- - ~ !",
    b"int unsigned long short char bool float double size_t auto __int128",
    b"const volatile static constexpr __shared__ __constant__ __restrict__ __device__ inline",
    b"break continue return", b"if while switch", b"struct union class", b"x y z w",
    b"threadIdx blockIdx blockDim gridDim", b"__syncthreads __syncwarp __threadfence __trap",
    b"API Type Enum Macro Class Header Intrinsic Unsupported DisableAPIMigration", b"In Out Names Includes Note"]]
NUMBERS = b"0 1 3 31 33 64 1025 65536 2147483647 0x80000000 4294967296 ~0ull -1 0.0f 1e39 1e-320".split()
WRAPPERS = [b"if (threadIdx.x & 1) { %s }", b"for (int z = threadIdx.x; z < 3; z++) { %s }", b"[&] { %s }();",
            b"do { %s } while (0);", b"switch (threadIdx.x) { case 1: %s default:; }", b"%s __syncthreads();",
            b"%s if (__any_sync(~0u, threadIdx.x == 9)) __syncwarp();", b"({ %s 0; });", b"if (0) { %s }",
            b"{ __label__ again; again: %s if (threadIdx.x > 2000) goto again; }", b"%s if (threadIdx.x) return;"]
FRAGMENTS = [*b"( ) [ ] { } < > \" ' ## # $1 $9 $* $ * : , ; /* R\"( <<< >>> @file % & ... \\ \\u0000 -I -x".split(),
             b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"\t", b"\\\n", b"- ", b"\n#if ", b"\n#else\n",
             b"\n#endif\n", b"\n#define A(", b"\n#include "]


def replace(text: bytes, match: re.Match, new: bytes) -> bytes:
    return text[:match.start()] + new + text[match.end():]


def swap_token(text: bytes, chance: random.Random) -> bytes:
    tokens = list(TOKEN.finditer(text))
    names = [token[0] for token in tokens if token[0][:1].isalpha()]
    for token in chance.sample(tokens, len(tokens)):
        kinds = [kind for kind in KINDS if token[0] in kind]
        if token[0][:1].isdigit():
            return replace(text, token, chance.choice(NUMBERS))
        if kinds:
            return replace(text, token, chance.choice(chance.choice(kinds)))
        if token[0] in names and chance.random() < 0.2:
            return replace(text, token, chance.choice(names))
    return text


def change_meaning(code: bytes, chance: random.Random) -> bytes:
    statements = list(STATEMENT.finditer(code))
    if statements and chance.random() < 0.5:
        own = chance.choice(statements)
        return replace(code, own, chance.choice([b";", own[0] * 2, *(wrapper % own[0] for wrapper in WRAPPERS)]))
    swaps = [(match, others) for pattern, others in SWAPS for match in re.finditer(pattern, code)]
    if not swaps:
        return code
    match, others = chance.choice(swaps)
    return replace(code, match, chance.choice(others.split()))


def damage_value(text: bytes, chance: random.Random, pattern: re.Pattern) -> bytes:
    """The value stays a well-formed string of C, JSON and YAML."""
    values = list(pattern.finditer(text))
    if not values:
        return text
    value = chance.choice(values)
    plain = value[0].strip(b'"').decode("unicode_escape", "ignore").encode("ascii", "ignore")
    damaged = re.sub(rb"[^\n -~]", b"", damage(plain, chance))
    return replace(text, value, json.dumps(damaged.decode()).encode())


def move_token(text: bytes, chance: random.Random) -> bytes:
    tokens = list(TOKEN.finditer(text))
    if not tokens:
        return text
    own, other = chance.choice(tokens), chance.choice(tokens)
    return replace(text, own, chance.choice([b"", other[0], own[0] + b" " + other[0], own[0] * 300]))


def change_bytes(text: bytes, chance: random.Random) -> bytes:
    place, source = (chance.randrange(len(text) + 1) for _ in range(2))
    new = chance.choice([b"", chance.randbytes(1), text[source:source + 30], *chance.choices(FRAGMENTS, k=3)])
    return text[:place] + new + text[place + chance.choice([0, 0, 1, 3, 40]):]


def truncate(text: bytes, chance: random.Random) -> bytes:
    return text[:chance.randrange(len(text) + 1)]


def damage(text: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        text = chance.choices([swap_token, move_token, change_bytes, truncate], [3, 3, 5, 1])[0](text, chance)
    return text


def damage_data(text: bytes, chance: random.Random) -> bytes:
    return damage(text, chance) if chance.random() < 0.3 else damage_value(text, chance, VALUE)


def damage_source(text: bytes, chance: random.Random) -> bytes:
    if chance.random() < 0.25:
        return damage(text, chance)
    for _ in range(chance.randrange(2, 7)):
        bodies = list(DEVICE_BODY.finditer(text))
        if not bodies:
            return damage(text, chance)
        start, end = chance.choices(bodies, [len(body[0]) for body in bodies])[0].span("body")
        code = damage_value(text[start:end], chance, STRING) if chance.random() < 0.1 else text[start:end]
        text = text[:start] + change_meaning(code, chance) + text[end:]
    return text
