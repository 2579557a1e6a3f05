"""Prints the licence notices of the crates that are built into the program, from their sources.

    python3 packaging/notices.py TARGET-TRIPLE
"""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|^[ou]fl\b", re.IGNORECASE)
NOT_BUILT_IN = {"tests", "examples", "benches", ".github"}
RULE = "=" * 100

INTRODUCTION = """\
The Rust libraries that are built into Adelante

Each is used unchanged, and its source is at https://crates.io/crates/NAME/VERSION. The list gives its licence,
and the numbers of its notices, which follow. A library that was published without its licence's text is
listed with its authors instead; the texts of the MIT and Apache licences are beside this file.
"""


def cargo(*arguments):
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(target):
    """Not those that only build or test it, and not our own."""
    tree = cargo("tree", "--package=adelante", f"--target={target}", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))["packages"]
    wanted = (crate for crate in crates if crate["source"] and (crate["name"], "v" + crate["version"]) in linked)
    return sorted(wanted, key=lambda crate: (crate["name"], crate["version"]))


def is_notice(path):
    if NOT_BUILT_IN.intersection(path.parts) or path.suffix in (".rs", ".toml"):
        return False
    # A font's licence is often named after the font.
    return any(map(NOTICE.search, path.parts)) or (path.parent.name == "fonts" and path.suffix == ".txt")


def notices(crate):
    folder = Path(crate["manifest_path"]).parent
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and is_notice(path.relative_to(folder)))
    return [path.read_text(encoding="utf-8", errors="replace").strip("\n") for path in files]


def main(target):
    sys.stdout.reconfigure(encoding="utf-8")
    print(INTRODUCTION)
    # Most crates share a few texts, which differ only in their spacing.
    texts = {}
    for crate in linked_crates(target):
        numbers = {texts.setdefault(" ".join(text.split()), (len(texts) + 1, text))[0] for text in notices(crate)}
        authors = ", ".join(crate["authors"]) or f"the contributors to {crate['repository'] or crate['name']}"
        source = f"notices {', '.join(map(str, sorted(numbers)))}" if numbers else f"by {authors}"
        entry = f"{crate['name']} {crate['version']}: {crate['license'] or 'its own licence'}; {source}"
        print(textwrap.fill(entry, len(RULE), subsequent_indent="    ", break_on_hyphens=False))
    for number, text in texts.values():
        print(f"\n{RULE}\nNotice {number}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
