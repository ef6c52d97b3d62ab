#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Checks one page of the manual.

usage: check_page.py PAGE TOOL COMPILER

Its `sh` blocks are run in order, in a scratch folder that holds examples/, with the tool on PATH. A `cpp`
block is either an excerpt of an example program, which has a test of its own, or a whole program, which is
then built and run there. Links to files and headings must lead somewhere, and the prose must not be mangled.
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def squeezed(code):
    return "".join(code.split())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{path}#{anchor}".rstrip("#")


def mangled_lines(page):
    """What a formatter of code leaves of prose."""
    text = BLOCK.sub("", page.read_text())
    if not re.match(r"# \S", text):
        yield text.partition("\n")[0]
    for line in re.sub(r"`[^`]*`|\]\([^)]*\)", "x", text).splitlines():
        if re.search(r"^#+[^# ]|\w 's\b|\w' s\b|[a-z]{3}\.[A-Z][a-z]* [a-z]", line):
            yield line


def script_for(page, compiler, folder):
    sources = [*ROOT.glob("examples/*.cpp"), *ROOT.glob("include/**/*.hpp")]
    tested_code = squeezed("".join(path.read_text() for path in sources))
    for number, (language, code) in enumerate(BLOCK.findall(page.read_text())):
        if language == "sh":
            yield code
        elif language == "cpp" and squeezed(code) not in tested_code:
            if "int main(" not in code:
                sys.exit(f"{page}: neither a program nor an excerpt of an example or a header:\n{code}")
            (folder / f"block{number}.cpp").write_text(code)
            yield f"'{compiler}' -std=c++20 -I'{ROOT}/include' block{number}.cpp -pthread -lz\n./a.out"


def main():
    page, tool, compiler = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3]
    if lines := list(mangled_lines(page)):
        sys.exit(f"{page}: mangled text: {lines[0]}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "examples").symlink_to(ROOT / "examples")
        environment = {**os.environ, "PATH": f"{tool.parent}:{os.environ['PATH']}"}
        script = "\n".join(script_for(page, compiler, folder))
        if subprocess.run(["bash", "-euxc", script], cwd=folder, env=environment).returncode:
            sys.exit(f"{page}: the last command above failed")
    if links := list(broken_links(page)):
        sys.exit(f"{page}: broken links: {', '.join(links)}")


if __name__ == "__main__":
    main()
