"""CPU time of `read_table` by size and kind of file, beside pandas told the format."""

import io
import time
from functools import partial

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


def files():
    for name, options in FORMATS.items():
        for rows in (100, 100_000, 1_000_000):
            content = measurements(rows).to_csv(index=False, **options).encode()
            yield name, rows, content, partial(pd.read_csv, parse_dates=["time"], **options)
    for rows in (100, 10_000, 100_000):
        measurements(rows).to_excel(file := io.BytesIO(), index=False)
        yield "xlsx", rows, file.getvalue(), partial(pd.read_excel, parse_dates=["time"])


def seconds(read, content, rows):
    times = []
    for _ in range(5 if rows < 1000 else 1):
        start = time.process_time()
        assert len(read(io.BytesIO(content))) == rows
        times.append(time.process_time() - start)
    return min(times)


def main():
    print("| file | rows | MB | `read_table`, s | pandas, s |\n|---|--:|--:|--:|--:|")
    for name, rows, content, peer in files():
        ours, theirs = (seconds(read, content, rows) for read in (read_table, peer))
        print(f"| {name} | {rows:,} | {len(content) / 1e6:.2g} | {ours:.2g} | {theirs:.2g} |")


if __name__ == "__main__":
    main()
