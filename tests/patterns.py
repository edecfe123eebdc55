"""Every regular expression in a package, found by reading its source."""

import ast
import re
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple

ANCHORED = {"match", "fullmatch"}
FLAGS_AT = {"compile": 1, "sub": 4, "subn": 4, "split": 3}
CALLS = {*ANCHORED, *FLAGS_AT, "search", "findall", "finditer"}


class Use(NamedTuple):
    where: str
    pattern: str
    flags: int
    call: str


def uses_in(package):
    root = Path(import_module(package).__file__).parent
    for path in sorted(root.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        nodes = list(ast.walk(tree))
        where = path.relative_to(root.parent)
        assert not any(_hides_re(node) for node in nodes), f"{where}: write `import re`"
        calls = [node for node in nodes if _method_of(node, "re") in CALLS]
        if calls:
            name = ".".join(where.with_suffix("").parts).removesuffix(".__init__")
            source = Source(nodes, vars(import_module(name)))
            for call in calls:
                yield from source.uses(call, f"{where}:{call.lineno}")


class Source:
    def __init__(self, nodes, names):
        self.nodes, self.names = nodes, names

    def uses(self, call, where):
        kind = call.func.attr
        given = [k.value for k in call.keywords if k.arg == "flags"]
        given += call.args[FLAGS_AT.get(kind, 2) :]
        flags = self.evaluated(given[0]) if given else 0
        patterns = self.values(call.args[0])
        assert patterns, f"{where}: build this pattern from constants, so that it can be checked"
        for pattern, how in product(patterns, self.calls_on(call) if kind == "compile" else [kind]):
            yield Use(where, pattern, flags, how)

    def calls_on(self, compiled):
        """A pattern that is public, or is passed on, may be searched with."""
        for node in self.nodes:
            if isinstance(node, ast.Assign) and node.value is compiled:
                name = ast.unparse(node.targets[0])
                calls = [call for other in self.nodes if (call := _method_of(other, name))]
                reads = sum(isinstance(n, ast.Name) and n.id == name for n in self.nodes) - 1
                if name.startswith("_") and len(calls) == reads:
                    return sorted(set(calls))
        return ["search"]

    def evaluated(self, node):
        return eval(ast.unparse(node), dict(self.names))

    def values(self, node, seen=()):
        """What an expression can be. A part known only at run time counts as a plain word."""
        try:
            return [self.evaluated(node)]
        except (NameError, SyntaxError):
            pass
        match node:
            case ast.JoinedStr(parts):
                choices = (self.values(part, seen) or ["word"] for part in parts)
                return ["".join(map(str, parts)) for parts in product(*choices)]
            case ast.FormattedValue(inner):
                return self.values(inner, seen)
            case ast.Name(name) if name not in seen:
                return [v for e in self.bindings(name) for v in self.values(e, (*seen, name))]
            case ast.Call(ast.Name(function)) if function not in seen:
                return [
                    v for e in self.returns(function) for v in self.values(e, (*seen, function))
                ]
        return []

    def bindings(self, name):
        for node in self.nodes:
            match node:
                case ast.Assign([target], value):
                    yield from _bound(name, target, value)
                case ast.FunctionDef():
                    yield from self.arguments(node, name)
                case ast.For(target, over) | ast.comprehension(target, over):
                    if name in re.findall(r"\w+", ast.unparse(target)):
                        for item in self.items(over):
                            yield from _bound(name, target, item)

    def arguments(self, function, name):
        """What the module itself passes for a parameter. Another module's counts as a word."""
        names = [parameter.arg for parameter in function.args.args]
        if name not in names:
            return []
        place = names.index(name)
        calls = (n for n in self.nodes if isinstance(n, ast.Call))
        own = [call for call in calls if getattr(call.func, "id", None) == function.name]
        return [given for call in own for given in call.args[place:][:1]] or [ast.Constant("word")]

    def items(self, node):
        if isinstance(node, ast.Tuple | ast.List):
            return node.elts
        if isinstance(node, ast.Name) and node.id not in self.names:
            return [item for value in self.bindings(node.id) for item in self.items(value)]
        try:
            return ast.parse(repr(list(self.evaluated(node))), mode="eval").body.elts
        except (NameError, SyntaxError):
            return []

    def returns(self, function):
        for node in self.nodes:
            if isinstance(node, ast.FunctionDef) and node.name == function:
                yield from (n.value for n in ast.walk(node) if isinstance(n, ast.Return))


def _bound(name, target, value):
    if isinstance(target, ast.Name) and target.id == name:
        yield value
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for pair in zip(target.elts, value.elts, strict=False):
            yield from _bound(name, *pair)


def _method_of(node, owner):
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), method)) if name == owner:
            return method
    return None


def _hides_re(node):
    match node:
        case ast.ImportFrom("re"):
            return True
        case ast.Import(aliases):
            return any(alias.name == "re" and alias.asname for alias in aliases)
    return False
