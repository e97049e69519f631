"""The learning example, run as a user runs it."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "python" / "monte_carlo_control.py"


def test_monte_carlo_control_closes_the_gap_and_plots_it(tmp_path):
    plot = tmp_path / "gap.png"
    command = [sys.executable, EXAMPLE, "--episodes", "500000", "--plot", plot]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    gaps = [
        float(line.split()[2])
        for line in run.stdout.splitlines()
        if line[-1:].isdigit() and "," in line
    ]
    assert gaps[0] > 0.05
    assert 0 <= gaps[-1] < 0.004
    assert plot.read_bytes().startswith(b"\x89PNG")
