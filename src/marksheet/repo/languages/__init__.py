"""The languages that marksheet reads, and those that it can only name."""

from marksheet.repo.languages.go import GO
from marksheet.repo.languages.java import JAVA
from marksheet.repo.languages.javascript import JAVASCRIPT, TSX, TYPESCRIPT
from marksheet.repo.languages.language import Language
from marksheet.repo.languages.python import PYTHON
from marksheet.repo.languages.rust import RUST

LANGUAGES = {each.name: each for each in (PYTHON, GO, RUST, JAVA, JAVASCRIPT, TYPESCRIPT)}
MANIFESTS = {
    name: pattern for each in LANGUAGES.values() for name, pattern in each.manifests.items()
}

_BY_SUFFIX = {suffix: each for each in (*LANGUAGES.values(), TSX) for suffix in each.suffixes}
_UNREAD = {
    suffix: name
    for name, suffixes in {
        "C": "c h", "C++": "cc cpp cxx hpp hh cu ino", "C#": "cs", "Clojure": "clj cljs",
        "CoffeeScript": "coffee", "Cython": "pyx", "Dart": "dart", "Elixir": "ex exs",
        "Erlang": "erl", "F#": "fs", "Fortran": "f f90", "Groovy": "groovy", "Haskell": "hs",
        "JSP": "jsp", "Julia": "jl", "Kotlin": "kt", "Lua": "lua", "MATLAB or Objective-C": "m mm",
        "Nim": "nim", "OCaml": "ml", "Pascal": "pas", "Perl": "pl pm", "PHP": "php",
        "PowerShell": "ps1", "R": "r rmd", "Ruby": "rb", "Scala": "scala",
        "shell": "sh bash zsh bats", "Solidity": "sol", "Swift": "swift", "Visual Basic": "vb",
        "Zig": "zig",
    }.items()
    for suffix in suffixes.split()
}  # fmt: skip


def language_of(path: str) -> Language | None:
    stem, _, suffix = path.rpartition(".")
    is_declaration = stem.endswith(".d") and suffix.endswith("ts")
    return _BY_SUFFIX.get(suffix.lower()) if stem and not is_declaration else None


def language_of_script(shebang: str) -> Language | None:
    return next((each for each in LANGUAGES.values() if each.interpreters.search(shebang)), None)


def unread_language_of(path: str) -> str | None:
    stem, _, suffix = path.rpartition(".")
    return _UNREAD.get(suffix.lower()) if stem else None
