"""Spots code, logs, shell sessions and stack traces that someone pasted without a fence."""

import re

_MACHINE_LINE = r"""(?x)\s*(?:
        Traceback\ \(most\ recent | File\ ".*",\ line\ \d | at\ [\w$.<>/]+\ ?\(.*\)\s*$
      | at\ \S+:\d+ | goroutine\ \d+\ \[ | panic:\  | Caused\ by:\ \w+\. | Exception\ in\ thread
      | [\w.]{0,80}[a-z](?:Error|Exception)(?::\ |\s*$) | npm\ (?:ERR!|WARN|error|warn)
      | (?:error|warning|fatal)(?:\[\w+\])?:\ | [\w./\\-]{1,200}\.\w{1,4}:\d+[:\s]
      | \[?\d{4}[-/]\d\d[-/]\d\d[T\ ]\d\d:\d\d:\d\d | \[?\d\d:\d\d:\d\d[.,\]\ ]
      | [A-Z][a-z]{2}\ +\d+\ \d\d:\d\d:\d\d\  | \[?(?:DEBUG|INFO|WARN|ERROR|FATAL|TRACE)[\]\ :]
      | (?:\$|>>>|[\w.-]{1,40}@[\w.-]{1,60}:\S*[$\#])\ [a-z./] | [-dl][-rwx]{9}[\ .@+]
      | (?:def|fn|func|function)\ \w+\( | class\ \w+(?:\(.*\))?:\s*$ | \#include\ | \#!/
      | import\ [\w.]+\s*$ | from\ [\w.]+\ import\ | (?:const|let|var)\ \w+\ =
      | (?:if|elif|for|while)\ .*(?:==|\(\)|\w\[|\w\.\w+\().*:\s*$ | return\ \S+\s*$
      | [a-z_][\w.\[\]]{0,80}\ [-+:]?=\ \S | [a-z_][\w.]{0,80}\(.*\);?\s*$ | "[\w-]+":\ .
      | .*(?:\ \{|\);)\s*$ | [\]})]+[;,]?\s*$
    )"""
_READS_AS_PROSE = re.compile(r"[^\n]*[.?!]|[A-Z][a-z]* [a-z].*[.:]", re.DOTALL)
_LONGEST_LINE = 300
_CODE_MARKS = frozenset(":=({[$;")


def is_machine_output(text: str) -> bool:
    """Whether a paragraph is mostly lines that a program printed or would run."""
    if _CODE_MARKS.isdisjoint(text) and not text.startswith(("import ", "from ", "npm ", "ERR")):
        return False
    lines = [line[:_LONGEST_LINE] for line in text.splitlines() if line.strip()]
    if _READS_AS_PROSE.fullmatch(text.strip()):
        return False
    if lines[0].lstrip().startswith(("$ ", ">>> ")) and re.match(_MACHINE_LINE, lines[0]):
        return True  # whatever follows a prompt is its output
    machine = sum(re.match(_MACHINE_LINE, line) is not None for line in lines)
    return machine * 2 > len(lines) or (machine > 1 and machine * 2 == len(lines))
