"""Go."""

import re
from collections.abc import Iterator
from posixpath import dirname, join
from typing import TYPE_CHECKING

from marksheet.repo.languages.language import Handler, Language, Named, RawImport, kinds
from marksheet.repo.languages.source import Source, field, row_of

if TYPE_CHECKING:
    from marksheet.repo.gather.layout import Layout

_NESTS = kinds(
    "if_statement for_statement expression_switch_statement type_switch_statement select_statement"
)


def _imports(source: Source) -> Iterator[RawImport]:
    for node in source.nodes("import_spec"):
        yield RawImport(source.literal(field(node, "path")) or "", source.line(row_of(node)))


def _resolve(path: str, each: RawImport, layout: "Layout") -> Iterator[str]:
    if named := layout.project_named(each.module):
        yield join(*named).rstrip("/")
    elif "." in each.module.partition("/")[0] and "go.mod" not in layout.manifest_names:
        yield "/".join(each.module.split("/")[3:])  # past the host, the owner and the name


def _tests(source: Source) -> Iterator[Named]:
    for node in source.nodes("function_declaration"):
        name = source.text(field(node, "name"))
        if name.startswith("Test") and name != "TestMain":
            yield name, node


def _handlers(source: Source) -> Iterator[Handler]:
    for node in source.nodes("if_statement"):
        body = field(node, "consequence")
        if body and source.text(field(node, "condition"), 20) == "err != nil":
            # Any statement answers the error, so only an empty block drops it.
            yield Handler(node, body, not body.named_child_count, "err")


def _shared_state(source: Source) -> Iterator[Named]:
    """The package's variables that a function other than `init` or `main` assigns."""
    declared = {
        source.text(name)
        for node in source.nodes("var_spec")
        if not source.function_around(node)
        for name in node.children_by_field_name("name")
    }
    for each in source.bindings:
        name = each.target.partition("[")[0]
        if each.node.type == "assignment_statement" and name in declared:
            writer = source.text(field(source.function_around(each.node), "name"))
            if writer not in ("", "init", "main"):
                yield name, each.node


GO = Language(
    name="Go",
    suffixes=("go",),
    grammar="tree_sitter_go:language",
    manifests={"go.mod": r"^module +(\S+)"},
    functions=kinds("function_declaration method_declaration"),
    classes=frozenset(),
    branches=_NESTS | kinds("&& ||"),
    nests=_NESTS,
    strings=kinds("interpreted_string_literal raw_string_literal"),
    calls=kinds("call_expression"),
    bindings={
        "var_spec": ("name", "value"),
        "const_spec": ("name", "value"),
        "short_var_declaration": ("left", "right"),
        "assignment_statement": ("left", "right"),
        "keyed_element": ("key", "value"),
    },
    passes_error_up=re.compile(r"if [^\n]*\berr != nil \{\s*return\b"),
    imports=_imports,
    resolve=_resolve,
    package=lambda source: dirname(source.path),
    allows_unused_imports=False,
    is_private=lambda source, name, node: name[:1].islower() and name not in ("init", "main"),
    test_file=re.compile(r"_test\.go$"),
    tests=_tests,
    handlers=_handlers,
    entry_point=re.compile(r"^func main\(\)", re.MULTILINE),
    interface=re.compile(r"\bhttp\.ResponseWriter\b|\b(gin|echo)\.Context\b|\bfiber\.Ctx\b"),
    input_output=re.compile(r"sql\.Open|(os|ioutil)\.(ReadFile|WriteFile|Create)|http\.(Get|Post)"),
    prints=re.compile(r"fmt\.Print(ln|f)?|println"),
    shared_state=_shared_state,
    dangers={"kin": re.compile(r"exec\.Command(Context)?")},
)
