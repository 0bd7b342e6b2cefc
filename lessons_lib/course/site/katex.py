"""Typeset mathematics with KaTeX as the site is built, so that a page needs no script or CDN."""

import json
import re
import shutil
import subprocess
from html import escape, unescape
from pathlib import Path

VERSION = "0.19.6"

# What JupyterLab takes for mathematics.
FORMULA = re.compile(
    r"(?<!\\)\$\$(?P<display>.+?)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|(?<!\\)\$(?P<inline>(?:\\.|(?!\n\s*\n)[^$\\])+)\$",
    re.DOTALL,
)
MARKED = re.compile(r'<tex-source mode="(display|inline)">(.*?)</tex-source>', re.DOTALL)


def mark(formula: re.Match[str]) -> str:
    """HTML that holds a formula's place until `typeset` runs."""
    mode = "inline" if formula["inline"] else "display"
    source = formula["inline"] or formula["display"] or formula["environment"]
    return f'<tex-source mode="{mode}">{escape(source)}</tex-source>'


def typeset(page: str, katex: Path) -> str:
    """Replace each marked formula by HTML for the eye and MathML for screen readers."""
    formulas = [(unescape(source), mode == "display") for mode, source in MARKED.findall(page)]
    script = Path(__file__).with_name("typeset.cjs")
    drawn = iter(json.loads(call("node", script, katex, stdin=json.dumps(formulas))))
    return MARKED.sub(lambda _: next(drawn), page)


def fetch(folder: Path) -> Path:
    """Install KaTeX under `folder` and return its directory."""
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
    call("npm", "install", "--prefix", folder, *options, f"katex@{VERSION}")
    return folder / "node_modules" / "katex"


def copy_style(katex: Path, target: Path) -> None:
    older_formats = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(katex / "dist" / "fonts", target / "fonts", ignore=older_formats)
    for name in ("dist/katex.min.css", "LICENSE"):
        shutil.copy(katex / name, target)


def call(program: str, *arguments: str | Path, stdin: str = "") -> str:
    path = shutil.which(program)
    if path is None:
        raise ValueError(f"typesetting the site needs Node.js, and `{program}` is not on PATH.")
    done = subprocess.run([path, *arguments], input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ValueError(done.stderr.strip())
    return done.stdout
