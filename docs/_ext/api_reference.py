"""Writes the Python reference from the ``__all__`` of each public module, so none is missed."""

import inspect
import re
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import NewType, get_origin

from sphinx.ext.napoleon import GoogleDocstring
from sphinx.util.docutils import SphinxDirective
from sphinx.util.inspect import signature as signature_of
from sphinx.util.inspect import stringify_signature

ROOT = Path(__file__).parents[2]
# Their constructors are not for calling.
MADE_FOR_YOU = {
    *("App", "Condition", "Match", "Player", "SeatInfo", "Store"),
    *("Table", "TableEvent", "TableInfo", "View"),
}


def public_modules() -> Iterator[str]:
    """The modules of the core and the frontends that have no underscore name, and export."""
    for folder in (ROOT / "framework", ROOT / "frontends"):
        paths = (path.relative_to(folder).with_suffix("") for path in folder.rglob("*.py"))
        for parts in sorted(p.parent.parts if p.name == "__init__" else p.parts for p in paths):
            if all(part.isidentifier() and part[0] != "_" for part in parts):
                is_package = (folder.joinpath(*parts[:-1]) / "__init__.py").exists()
                if (is_package or len(parts) == 1) and has_names(name := ".".join(parts)):
                    yield name


def has_names(module: str) -> bool:
    try:
        return bool(exports(module))
    except ModuleNotFoundError as error:
        if error.name.startswith("pyramidkit"):
            raise
        return False  # an adapter whose extra is not installed


def exports(module: str) -> dict[str, object]:
    """A module's public names, but for the hooks that it implements."""
    found = import_module(module)
    names = (name for name in getattr(found, "__all__", ()) if not name.startswith("pyramidkit_"))
    return {name: getattr(found, name) for name in names}


def is_defined(value: object) -> bool:
    """Whether it is a class or a function, and not a constant."""
    return inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))


def entry(name: str, value: object) -> str:
    if inspect.isclass(value):
        return "\n   ".join([f".. autoclass:: {name}", *class_options(value)]) + "\n"
    if is_defined(value):
        return f".. autofunction:: {name}\n"
    if isinstance(value, NewType):
        return f".. py:class:: {name}\n\n   A ``{value.__supertype__.__name__}``.\n"
    if callable(value) and not get_origin(value):
        return f".. py:data:: {name}\n\n   {inspect.getdoc(value).splitlines()[0]}\n"
    if isinstance(value, Enum):
        value = f"{type(value).__name__}.{value.name}"
    shown = sorted(value) if isinstance(value, frozenset) else value
    return f".. py:data:: {name}\n   :value: {shown}\n"


def class_options(kind: type) -> Iterator[str]:
    yield ":members:"
    public = public_ancestors(kind)
    if public:
        yield ":show-inheritance:"
    # What comes from a base that has no entry of its own is shown here.
    shown_elsewhere = (
        each for each in kind.__mro__ if each in public or "pyramidkit" not in each.__module__
    )
    yield f":inherited-members: {', '.join(each.__name__ for each in shown_elsewhere)}"
    if kind.__name__ == "View" or issubclass(kind, Enum):  # fields that no signature shows
        yield ":undoc-members:"


def public_ancestors(kind: type) -> list[type]:
    names = exports("pyramidkit")
    return [each for each in kind.__mro__[1:] if names.get(each.__name__) is each]


def source_order(value: object) -> tuple[str, int]:
    return value.__module__, inspect.getsourcelines(value)[1]


class Core(SphinxDirective):
    """The names of ``pyramidkit`` from some of its private packages; with none, the constants."""

    optional_arguments = 9

    def run(self):
        names = exports("pyramidkit")
        chosen = [name for name in names if not is_defined(names[name])]
        if self.arguments:
            defined = (name for name in names if is_defined(names[name]))
            by_source = sorted(defined, key=lambda name: source_order(names[name]))
            chosen = [
                name
                for package in self.arguments
                for name in by_source
                if names[name].__module__.startswith(f"pyramidkit.{package}")
            ]
        entries = (entry(name, names[name]) for name in dict.fromkeys(chosen))
        return self.parse_text_to_nodes("\n".join([".. currentmodule:: pyramidkit\n", *entries]))


class Modules(SphinxDirective):
    """A section for each public module whose name begins with the argument."""

    required_arguments = 1

    def run(self):
        lines = []
        for module in public_modules():
            if module.startswith(self.arguments[0]):
                lines += [f"{module}\n{'^' * len(module)}\n", f".. automodule:: {module}\n"]
                lines += [entry(*each) for each in exports(module).items()]
        return self.parse_text_to_nodes("\n".join(lines), allow_section_headings=True)


def public_bases(app, name, kind, options, bases):
    bases[:] = public_ancestors(kind)[:1]


def tidy_docstring(app, what, name, value, options, lines):
    if what in ("class", "exception", "function", "method"):
        # Not for attributes, where Napoleon takes whatever comes before a colon for a type.
        lines[:] = GoogleDocstring(lines, what=what).lines()
    elif lines and lines[0].startswith("Alias for field"):  # of a named tuple
        lines.clear()


def constructor(app, what, name, value, options, signature, returns):
    if name.rpartition(".")[2] in MADE_FOR_YOU and ".scene." not in name:
        return "", None
    if inspect.isclass(value) and (signature or "").startswith("(*args"):  # from a metaclass
        if value.__init__ is object.__init__:
            return "", None
        own = signature_of(value.__init__, bound_method=True)
        return stringify_signature(
            own, show_return_annotation=False, unqualified_typehints=True
        ), None
    if signature and "<" in signature:  # a default with no readable form
        return re.sub(r"<.*?>+", "...", signature), returns
    return None


def in_the_core(app, env, node, text):
    """Docstrings anywhere may say ``Match`` for ``pyramidkit.Match``."""
    if node["refdomain"] != "py":
        return None
    target = f"pyramidkit.{node['reftarget'].removeprefix('pk.')}"
    return env.get_domain("py").resolve_xref(
        env, node.get("refdoc", env.docname), app.builder, "obj", target, node, text
    )


def setup(app):
    app.add_directive("api-core", Core)
    app.add_directive("api-modules", Modules)
    app.connect("autodoc-process-bases", public_bases)
    app.connect("autodoc-process-docstring", tidy_docstring)
    app.connect("autodoc-process-signature", constructor)
    app.connect("missing-reference", in_the_core)
    return {"parallel_read_safe": True}
