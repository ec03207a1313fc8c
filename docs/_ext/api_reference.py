"""Writes the Python reference from the ``__all__`` of each public module, so none is missed."""

import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from sphinx.util.docutils import SphinxDirective

ROOT = Path(__file__).parents[2]
# What the engine makes for you: their constructors are not for calling.
MADE_BY_THE_ENGINE = {"Condition", "Match", "Table", "View"}


def public_modules() -> Iterator[str]:
    """The modules of the core and the frontends that have no underscore name, and export."""
    for folder in (ROOT / "framework", ROOT / "frontends"):
        paths = (path.relative_to(folder).with_suffix("") for path in folder.rglob("*.py"))
        for parts in sorted(p.parent.parts if p.name == "__init__" else p.parts for p in paths):
            if all(part.isidentifier() and part[0] != "_" for part in parts):
                is_package = (folder.joinpath(*parts[:-1]) / "__init__.py").exists()
                if (is_package or len(parts) == 1) and exports(name := ".".join(parts)):
                    yield name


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
        return f".. autoclass:: {name}\n   :members:\n   :show-inheritance:\n"
    if is_defined(value):
        return f".. autofunction:: {name}\n"
    shown = f"{sorted(value)}" if isinstance(value, frozenset) else repr(value)
    shown = shown[1:].partition(":")[0] if shown.startswith("<") and ":" in shown else shown
    return f".. py:data:: {name}\n" + (f"   :value: {shown}\n" if " object" not in shown else "")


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
    def nearest(base):
        return next(each for each in base.__mro__ if not each.__name__.startswith("_"))

    bases[:] = [nearest(base) for base in kind.__bases__]
    bases[:] = [base for base in bases if base.__name__ not in ("Value", "Generic")] or [object]


def without_constructor(app, what, name, value, options, signature, returns):
    return ("", None) if name.removeprefix("pyramidkit.") in MADE_BY_THE_ENGINE else None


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
    app.connect("autodoc-process-signature", without_constructor)
    app.connect("missing-reference", in_the_core)
    return {"parallel_read_safe": True}
