"""Prints the licences of all that is in one build: licences.py TARGET PACKAGE..."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NAMES = ("LICEN", "COPYING", "NOTICE", "OFL", "UFL")


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def texts_in(folder: Path) -> list[str]:
    files = [*folder.glob("*"), *folder.glob("fonts/*")]
    licences = [it for it in files if it.is_file() and any(name in it.name.upper() for name in NAMES)]
    return [it.read_text("utf-8", "replace").strip() for it in sorted(licences)]


def main(target: str, *packages: str) -> None:
    roots = [f"--package={package}" for package in packages]
    tree = cargo("tree", *roots, "--target", target, "-e", "normal", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))
    holders: dict[str, list[str]] = defaultdict(list)
    for name, folder in [("Galloper", ROOT), ("Galloper's fonts", ROOT / "assets")]:
        for text in texts_in(folder):
            holders[text].append(name)
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], "v" + crate["version"]) in used:
            texts = texts_in(Path(crate["manifest_path"]).parent)
            for text in texts or [f"Under {crate['license']}. See {crate['repository']}"]:
                holders[text].append(f"{crate['name']} {crate['version']}")
    for text, names in holders.items():
        sys.stdout.buffer.write(f"{'=' * 78}\n{', '.join(names)}\n\n{text}\n\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
