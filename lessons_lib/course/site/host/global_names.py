"""Which global names a cell reads and which it sets, found without running it."""

import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType


@dataclass
class GlobalNames:
    reads: set[str] = field(default_factory=set)  # from earlier cells
    sets: set[str] = field(default_factory=set)
    in_functions: set[str] = field(default_factory=set)  # read whenever they are called


@lru_cache(256)
def global_names(source: str) -> GlobalNames:
    names = GlobalNames()
    try:
        code = compile(source, "", "exec")
    except (SyntaxError, ValueError):
        return names
    for instruction in dis.get_instructions(code):
        if instruction.opname == "STORE_NAME":
            names.sets.add(instruction.argval)
        elif instruction.opname == "LOAD_NAME" and instruction.argval not in names.sets:
            names.reads.add(instruction.argval)
    names.in_functions = set(read_inside(code))
    names.reads |= names.in_functions - names.sets
    return names


def read_inside(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            loads = ("LOAD_GLOBAL", "LOAD_NAME")
            yield from (i.argval for i in dis.get_instructions(inner) if i.opname in loads)
            yield from read_inside(inner)
