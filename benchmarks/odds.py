"""Times the engine as whole processes, each against a yardstick on the same machine.

Run `python benchmarks/odds.py`. It exits with 1 if a target is missed.
"""

import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

COOKBOOK = Path(__file__).resolve().parent.parent / "docs" / "cookbook.md"
TABLE = """
import pnp, sys
game = pnp.load_game(sys.argv[1])
for foe in range(2, 9):
    for coins, power in ((0, "reroll"), (3, "reroll"), (3, "bonus"), (3, "jinx")):
        print(pnp.odds("fight", game, foe=foe, coins=coins, power=power).chance("Win"))
"""
# icepool adds one die at a time, by recursion.
ICEPOOL_SUM = "import sys, icepool; sys.setrecursionlimit(100_000); print((1000 @ icepool.d6).mean())"


def seconds(*arguments: str, runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> int:
    fight = next(
        block for block in re.findall(r"```yaml\n(.*?)```", COOKBOOK.read_text("utf-8"), re.S) if "fight:" in block
    )
    with TemporaryDirectory() as folder:
        (Path(folder) / "game.yaml").write_text(f"format: 1\ntitle: Fight\n{fight}", "utf-8")
        table = seconds("-c", TABLE, folder, runs=3)
    rows = [
        ("pnp odds 4d6kh3", seconds("-m", "pnp", "odds", "4d6kh3", runs=9),
         "import click, icepool", seconds("-c", "import click, icepool", runs=9), 3),
        ("pnp odds 1000d6", seconds("-m", "pnp", "odds", "1000d6", runs=3),
         "1000d6 in icepool", seconds("-c", ICEPOOL_SUM, runs=1), 0.1),
        ("28 fights under best play", table, "import weasyprint", seconds("-c", "import weasyprint", runs=5), 5),
    ]  # fmt: skip
    print("| Job | Seconds | Yardstick | Seconds | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    for job, ours, yardstick, theirs, target in rows:
        print(f"| {job} | {ours:.2f} | {yardstick} | {theirs:.2f} | {ours / theirs:.2f} | {target} |")
    return int(any(ours / theirs > target for _, ours, _, theirs, target in rows))


if __name__ == "__main__":
    sys.exit(main())
