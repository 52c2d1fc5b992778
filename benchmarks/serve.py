"""From saving a deck to having its changed card's picture, under `pnp serve`: python benchmarks/serve.py DECK.csv"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

EDITED = "No00100"
# What the page asks for at its usual zoom, on a screen of double density.
PIXELS = 720


def save_to_picture(deck_csv: Path, edits: int) -> list[float]:
    """Seconds for each edit to a deck from make_deck.py. The requests are those that the preview's page makes."""
    original, opener = deck_csv.read_text("utf-8"), build_opener(ProxyHandler({}))
    command = [sys.executable, "-m", "pnp", "serve", str(deck_csv), "--port", "0"]
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "PNP_CACHE_DIR": cache}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            address = server.stdout.readline().strip()

            def get(path: str, **query: object) -> bytes:
                with opener.open(f"{address}{path}?{urlencode({'product': 'cards', **query})}", timeout=60) as reply:
                    return reply.read()

            def wait(state: dict, until) -> dict:
                deadline = time.monotonic() + 300
                while not until(state):
                    state = json.loads(get("state", after=state["revision"]))
                    if time.monotonic() > deadline or any(each["severity"] == "error" for each in state["problems"]):
                        sys.exit(f"the preview did not update: {state['problems']}")
                return state

            def card(state: dict) -> dict:
                return next(each for each in state["product"]["deck"]["cards"] if EDITED in each["title"])

            def picture(state: dict) -> bytes:
                return get(f"picture/{card(state)['fronts'][0]}", pixels=PIXELS)

            try:
                state, times = wait(json.loads(get("state")), lambda state: not state["building"]), []
                pictures = {picture(state)}
                for number in range(edits):
                    title = f"{EDITED} Edit{number}"
                    started = time.perf_counter()
                    deck_csv.write_text(original.replace(EDITED, title), "utf-8")
                    state = wait(state, lambda state, title=title: card(state)["title"].endswith(title))
                    new = picture(state)
                    times.append(time.perf_counter() - started)
                    if new in pictures or not new.startswith(b"\x89PNG"):
                        sys.exit("the card's picture did not change")
                    pictures.add(new)
                    state = wait(state, lambda state: not state["building"])
                return times
            finally:
                server.terminate()
                deck_csv.write_text(original, "utf-8")


if __name__ == "__main__":
    seconds = save_to_picture(Path(sys.argv[1]), edits=9)
    print(*(f"{each:.3f}" for each in seconds), f"\nmedian: {statistics.median(seconds):.3f} s")
