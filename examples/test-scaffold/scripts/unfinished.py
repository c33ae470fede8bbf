#!/usr/bin/env python3
"""Lists the skeletons that are still to be finished in some test files."""

import argparse
import re
from pathlib import Path

SKELETON = re.compile(r'@pytest\.mark\.skip\(reason="TODO|\btest\.(skip|todo)\("(happy path|boundary|error)"')


def unfinished(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [f"{path}:{number}: {line.strip()}" for number, line in enumerate(lines, 1) if SKELETON.search(line)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    try:
        found = [entry for path in parser.parse_args().files for entry in unfinished(path)]
    except OSError as error:
        parser.error(str(error))
    print(*found, f"{len(found)} unfinished", sep="\n")


if __name__ == "__main__":
    main()
