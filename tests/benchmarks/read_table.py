"""CPU time and peak memory of `read_table` by kind of file, beside pandas told the format."""

import multiprocessing
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lessons_lib.data.tables import read_table

FORMATS = {
    "CSV": {"sep": ","},
    "semicolons, decimal commas": {"sep": ";", "decimal": ","},
    "spaces": {"sep": " "},
}


def measurements(rows):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "time": (np.datetime64("2020-01-01T00:00") + np.arange(rows)).astype(str),
            "site": rng.choice(["north", "south"], rows),
            "count": rng.integers(0, 1000, rows),
            "x": rng.normal(size=rows).round(8),
            "y": rng.normal(500, 100, rows).round(8),
        }
    )


def accounts(rows):
    table = measurements(rows)
    return table.assign(
        time=pd.to_datetime(table.time).dt.strftime("%d/%m/%Y %H:%M"),
        y=(100 * table.y).map("{:,.2f}".format),
    )


def files():
    """A name, a function that writes the file, its rows, and pandas' reader for it."""
    read_csv = partial(pd.read_csv, parse_dates=["time"])
    for name, options in FORMATS.items():
        for rows in (100, 100_000, 1_000_000):
            write = partial(measurements(rows).to_csv, **options)
            yield name, write, rows, partial(read_csv, **options)
    peer = partial(read_csv, dayfirst=True, thousands=",")
    yield "day first, thousands marks", accounts(100_000).to_csv, 100_000, peer
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 1000)).round(5))
    yield "1,000 columns", wide.add_prefix("x").to_csv, 1000, pd.read_csv
    for rows in (100, 10_000):
        write = partial(measurements(rows).to_excel, engine="openpyxl")
        yield "xlsx", write, rows, partial(pd.read_excel, parse_dates=["time"])


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def cost(read, path, rows):
    """Seconds, and the peak memory of the whole process, Python and pandas included."""
    times = []
    for _ in range(3):  # the first also pays for imports
        start = time.process_time()
        assert len(read(path)) == rows
        times.append(time.process_time() - start)
    return f"{min(times):.2g} | {peak_megabytes():.0f}"


def main():
    print("| file | rows | MB | `read_table`, s | peak MB | pandas, s | peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    # A peak never falls, so each reading gets a process that inherits none of this one's memory.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pandas", "openpyxl", "bs4"])
    with tempfile.TemporaryDirectory() as folder, context.Pool(1, maxtasksperchild=1) as pool:
        path = Path(folder, "table")
        for name, write, rows, peer in files():
            with path.open("wb") as file:
                write(file, index=False)
            ours, theirs = (pool.apply(cost, (read, path, rows)) for read in (read_table, peer))
            print(f"| {name} | {rows:,} | {path.stat().st_size / 1e6:.2g} | {ours} | {theirs} |")


if __name__ == "__main__":
    main()
