"""Run by Pyodide as the site is built: its standard library, with what a lesson imports compiled.

Bytecode is twice the size of source, so the other modules stay as they are.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# What numpy and lessons_lib import beyond Pyodide's own start. A name missing here costs only time.
ALSO = (
    "csv ctypes datetime decimal difflib encodings.cp437 fractions html numbers pickle platform "
    "secrets statistics sysconfig urllib.parse uuid"
)
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: never check the source

for module in ALSO.split():
    import_module(module)
imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
stdlib = next(path for path in sys.path if path.endswith(".zip"))

with ZipFile(stdlib) as sources, ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if f"{stdlib}/{name}" in imported and name.endswith(".py"):
            code = compile(content, f"{stdlib}/{name}", "exec", dont_inherit=True)
            name, content = f"{name}c", HEADER + marshal.dumps(code)
        compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
