"""`python -m tests.benchmarks [NAME]...` reruns the measured figures, and fails on a miss."""

import compileall
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import oddsmith

names = [
    path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*.py"))
]
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(names)}")
# As pip does when it installs a wheel, and has done for every peer.
compileall.compile_dir(Path(oddsmith.__file__).parent, quiet=1)
name, *others = chosen = sys.argv[1:] or names
if others:
    # Each in a fresh process, since a child's peak memory starts at the size of its parent.
    statuses = [subprocess.call([sys.executable, "-m", __package__, name]) for name in chosen]
    sys.exit(any(statuses))
print(f"\n{name}", flush=True)
missed = False
try:
    for figure in import_module(f"tests.benchmarks.bench_{name}").figures():
        print(f"  {figure}", flush=True)
        missed |= figure.missed
except pytest.skip.Exception as reason:
    print(f"  the rest is skipped: {reason}")
sys.exit(missed)
