"""Reads a request on stdin, and prints the symbols of its files as JSON. Imports none of them."""

from __future__ import annotations

import ast
import builtins
import codecs
import json
import os
import sys
import warnings
from collections.abc import Iterator
from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PROPERTIES = {"property", "cached_property", "abstractproperty"}
ACCESSORS = {"setter", "deleter", "getter"}
Record = dict[str, Any]


def declarations(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yields a scope's statements, with those under if, try and with."""
    for node in body:
        if isinstance(node, ast.If):
            skipped = ast.unparse(node.test).endswith("TYPE_CHECKING") or is_main_guard(node.test)
            yield from declarations(node.orelse if skipped else node.body + node.orelse)
        elif isinstance(node, ast.Try):
            handled = [statement for handler in node.handlers for statement in handler.body]
            yield from declarations(handled + node.body + node.orelse + node.finalbody)
        elif isinstance(node, ast.With):
            yield from declarations(node.body)
        else:
            yield node


def is_main_guard(test: ast.expr) -> bool:
    return ast.unparse(test) in ("__name__ == '__main__'", "'__main__' == __name__")


def decorators(node: ast.FunctionDef | ast.ClassDef) -> set[str]:
    return {ast.unparse(d.func if isinstance(d, ast.Call) else d).rpartition(".")[2] for d in node.decorator_list}


def definitions(body: list[ast.stmt]) -> dict[str, ast.stmt]:
    """Maps each name to the definition that it ends up with: not an overload, nor a setter."""
    found: dict[str, ast.stmt] = {}
    for node in declarations(body):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            if node.name not in found or not decorators(node) & (ACCESSORS | {"overload"}):
                found[node.name] = node
        elif isinstance(node, ast.Delete):
            for target in node.targets:
                found.pop(ast.unparse(target), None)
    return found


def annotation(node: ast.expr | None) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return " ".join(node.value.split())
    return ast.unparse(node) if node else ""


def literal_type(node: ast.expr | None) -> str:
    if isinstance(node, ast.UnaryOp):
        node = node.operand
    if isinstance(node, ast.Constant) and node.value not in (None, ...):
        return type(node.value).__name__
    return {ast.List: "list", ast.Dict: "dict", ast.Tuple: "tuple", ast.Set: "set"}.get(type(node), "")


def argument(name: str, hint: ast.expr | None, default: ast.expr | None, passing: str) -> Record:
    optional = default is not None or passing == "rest"
    return {"name": name, "type": annotation(hint), "optional": optional, "passing": passing, "inferred_type": literal_type(default)}


def arguments(spec: ast.arguments, bound: bool) -> list[Record]:
    ordered = [(a, "position") for a in spec.posonlyargs] + [(a, "") for a in spec.args]
    defaults = [None] * (len(ordered) - len(spec.defaults)) + spec.defaults
    rows = [(a, default, passing) for (a, passing), default in zip(ordered, defaults)][int(bound) :]
    rows += [(spec.vararg, None, "rest")] + [(a, d, "keyword") for a, d in zip(spec.kwonlyargs, spec.kw_defaults)]
    rows += [(spec.kwarg, None, "rest")]
    return [argument(a.arg, a.annotation, default, passing) for a, default, passing in rows if a]


def constructor(node: ast.ClassDef, classes: dict[str, ast.ClassDef]) -> list[Record]:
    """Gives the arguments of __init__, or the fields of a dataclass or the like, following bases in this file."""
    members = definitions(node.body)
    for name in ("__init__", "__new__"):
        if isinstance(members.get(name), FUNCTIONS):
            return arguments(members[name].args, bound=True)
    bases = [ast.unparse(base).rpartition(".")[2] for base in node.bases]
    base = next((classes[name] for name in bases if name in classes and classes[name].lineno < node.lineno), None)
    inherited = constructor(base, classes) if base else []
    if not (decorators(node) & {"dataclass", "define", "frozen"} or {"NamedTuple", "BaseModel"} & set(bases)):
        return inherited
    fields = [f for f in node.body if isinstance(f, ast.AnnAssign) and "ClassVar" not in annotation(f.annotation)]
    merged = inherited + [argument(ast.unparse(f.target), f.annotation, f.value, "keyword") for f in fields]
    return list({field["name"]: field for field in merged}.values())


def own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    """Yields a function's nodes in written order, without those of nested functions."""
    pending = list(ast.iter_child_nodes(function))[::-1]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.Lambda, ast.ClassDef)):
            pending.extend(list(ast.iter_child_nodes(node))[::-1])


def raised(nodes: list[ast.AST], classes: dict[str, ast.ClassDef]) -> str:
    for node in nodes:
        if isinstance(node, ast.Raise) and node.exc:
            name = ast.unparse(node.exc.func if isinstance(node.exc, ast.Call) else node.exc)
            if name in classes:
                return f".{name}"
            if isinstance(getattr(builtins, name, None), type):
                return name
    return ""


def kind_of(node: ast.FunctionDef, in_class: bool) -> str:
    if not in_class:
        return "function"
    if decorators(node) & {"staticmethod", "classmethod"}:
        return "static"
    return "property" if decorators(node) & PROPERTIES else "method"


def describe(node: ast.FunctionDef, owners: list[str], built_with: list[Record], classes: dict[str, ast.ClassDef]) -> Record:
    mangled = bool(owners) and node.name.startswith("__") and not node.name.endswith("__")
    nodes = list(own_nodes(node))
    return {
        "name": node.name,
        "qualified_name": ".".join([*owners, node.name]),
        "arguments": arguments(node.args, bound=bool(owners) and "staticmethod" not in decorators(node)),
        "return_type": annotation(node.returns),
        "class": ".".join(owners),
        "line": node.lineno,
        "kind": kind_of(node, bool(owners)),
        "async": isinstance(node, ast.AsyncFunctionDef),
        "use": {
            "access": [*owners, f"_{owners[-1].lstrip('_')}{node.name}" if mangled else node.name],
            "constructor": built_with,
            "generator": any(isinstance(n, (ast.Yield, ast.YieldFrom)) for n in nodes),
            "raises": raised(nodes, classes),
        },
    }


def symbols(scope: ast.Module | ast.ClassDef, owners: list[str], classes: dict[str, ast.ClassDef], private: bool) -> Iterator[Record]:
    built_with = constructor(scope, classes) if owners else []
    for name, node in definitions(scope.body).items():
        if name in ("__init__", "__new__") or (name.startswith("_") and not private):
            continue
        if isinstance(node, ast.ClassDef):
            yield from symbols(node, [*owners, name], classes, private)
        else:
            yield describe(node, owners, built_with, classes)


def imports(tree: ast.Module) -> Iterator[str]:
    for node in declarations(tree.body):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            start = "." * node.level + (f"{node.module}." if node.module else "") if isinstance(node, ast.ImportFrom) else ""
            yield from (start + imported.name for imported in node.names)


def parse(path: str, max_bytes: int) -> ast.Module:
    with open(path, "rb") as file:
        source = file.read(max_bytes + 1)
    if len(source) > max_bytes:
        raise ValueError(f"the file is larger than the limit of {max_bytes >> 20} MiB")
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ValueError("the file is UTF-16, which Python cannot import; save it as UTF-8")
    return ast.parse(source)


def read(path: str, request: Record) -> Record:
    try:
        tree = parse(path, request["max_bytes"])
        classes = {name: node for name, node in definitions(tree.body).items() if isinstance(node, ast.ClassDef)}
        return {"symbols": sorted(symbols(tree, [], classes, request["private"]), key=lambda s: s["line"]), "imports": list(imports(tree))}
    except SyntaxError as error:
        return {"fault": {"line": error.lineno or 0, "message": f"syntax error: {error.msg}"}}
    except (RecursionError, MemoryError):
        return {"fault": {"message": "the file is nested too deeply for Python's parser"}}
    except (OSError, ValueError) as error:
        return {"fault": {"message": str(error)}}


def main() -> None:
    warnings.simplefilter("ignore")
    request = json.load(sys.stdin.buffer)
    folder = os.path.dirname(os.__file__)
    names = {*sys.builtin_module_names, *getattr(sys, "stdlib_module_names", ()), *(n.partition(".")[0] for n in os.listdir(folder))}
    modules = [read(path, request) for path in request["paths"]]
    sys.stdout.write(json.dumps({"modules": modules, "library": {"dir": folder, "names": sorted(names)}}))


main()
