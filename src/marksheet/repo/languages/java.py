"""Java."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from marksheet.repo.languages.language import Handler, Language, Named, RawImport, kinds
from marksheet.repo.languages.source import Source, field, row_of

if TYPE_CHECKING:
    from tree_sitter import Node

_IMPORT = re.compile(r"import\s+(?:static\s+)?((?:[a-z_]\w*\.)*)([\w.]*)")
_TEST = re.compile(r"@(\w+\.)*(\w*Test|TestFactory|Property)\b")
_PUBLISHED = r"(java-library|maven-publish)"
_NESTS = kinds(
    "if_statement for_statement enhanced_for_statement while_statement do_statement "
    "switch_expression catch_clause"
)
# The runtime calls these by name.
_SERIALISATION = ("readObject", "writeObject", "readResolve", "writeReplace")


def _modifiers(source: Source, node: "Node") -> str:
    return source.text(node.children[0]) if node.children[0].type == "modifiers" else ""


def _imports(source: Source) -> Iterator[RawImport]:
    for node in source.nodes("import_declaration"):
        if match := _IMPORT.match(source.text(node)):
            package, name = match[1].rstrip("."), match[2]
            yield RawImport(package, source.line(row_of(node)), name, name.rpartition(".")[2])


def _package(source: Source) -> str:
    declared = "".join(map(source.text, source.nodes("package_declaration")))
    return declared.rpartition("package")[2].strip(" \t\n;") if declared else ""


def _tests(source: Source) -> Iterator[Named]:
    for node in source.nodes("method_declaration"):
        name, modifiers = source.text(field(node, "name")), _modifiers(source, node)
        if _TEST.search(modifiers) or (name.startswith("test") and modifiers == "public"):
            yield name, node


def _handlers(source: Source) -> Iterator[Handler]:
    for node in source.nodes("catch_clause"):
        for caught in source.inside(node, "catch_formal_parameter")[:1]:
            is_broad = re.search(r"\b((Runtime)?Exception|Throwable)\b", source.text(caught))
            variable = source.text(field(caught, "name"))
            yield Handler(node, node.children[-1], bool(is_broad), variable)


def _shared_state(source: Source) -> Iterator[Named]:
    for node in source.nodes("field_declaration"):
        words = _modifiers(source, node).split()
        if "static" in words and "final" not in words and "private" not in words:
            for each in node.children_by_field_name("declarator"):
                yield source.text(field(each, "name")), node


def _is_private(source: Source, name: str, node: "Node") -> bool:
    modifiers = _modifiers(source, node)
    return "private" in modifiers and "@" not in modifiers and name not in _SERIALISATION


JAVA = Language(
    name="Java",
    suffixes=("java",),
    grammar="tree_sitter_java:language",
    manifests={
        "pom.xml": r"^\s{1,4}<artifactId>([\w.-]+)",
        "build.gradle": _PUBLISHED,
        "build.gradle.kts": _PUBLISHED,
    },
    functions=kinds("method_declaration constructor_declaration compact_constructor_declaration"),
    classes=kinds("class_declaration enum_declaration interface_declaration record_declaration"),
    branches=_NESTS | kinds("ternary_expression && ||"),
    nests=_NESTS,
    strings=kinds("string_literal"),
    calls=kinds("method_invocation object_creation_expression"),
    bindings={"variable_declarator": ("name", "value"), "assignment_expression": ("left", "right")},
    raises=kinds("throw_statement"),
    imports=_imports,
    resolve=lambda path, each, layout: [each.module],
    package=_package,
    is_private=_is_private,
    test_file=re.compile(r"(^|/)src/\w*[tT]est\w*/|[a-z\d](Tests?|IT)\.java$"),
    tests=_tests,
    mocks=re.compile(r"(^|\.)(mock|spy|mockStatic)$"),
    handlers=_handlers,
    generic_error=re.compile(r"throw new (Exception|Throwable)\("),
    entry_point=re.compile(r"\bstatic\s+void\s+main\s*\("),
    interface=re.compile(
        r"\b(javax\.swing|javafx\.(scene|fxml)|(javax|jakarta)\.servlet|android\.widget)\b"
        r"|@(Rest)?Controller\b|Scanner\(System\.in"
    ),
    input_output=re.compile(
        r"(.*\.)?(File(Reader|Writer|InputStream|OutputStream)|Socket|DriverManager\.getConnection"
        r"|openConnection|Files\.(read|write)\w*)"
    ),
    prints=re.compile(r"System\.(out|err)\.print\w*|.*\.printStackTrace"),
    shared_state=_shared_state,
    dangers={
        "code": re.compile(r"(.*\.)?XMLDecoder"),
        "shell": re.compile(r"(?i)(runtime|rt)?\.exec"),
        "kin": re.compile(r"(.*\.)?ProcessBuilder"),
    },
)
