"""Takes the screenshot in docs/preview.md. Needs Chromium on PATH.

python docs/scripts/preview_picture.py
"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parent.parent / "images" / "preview.png"
FLAGS = [f"--disable-{name}" for name in ("gpu", "quic", "background-networking", "component-update", "sync")]
ALL_DRAWN = "() => [...document.querySelectorAll('.face')].slice(0, 8).every(face => face.matches('.loaded'))"


def main() -> None:
    command = [sys.executable, "-m", "pnp", "serve", "reveal", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(viewport={"width": 1300, "height": 870})
            page.goto(server.stdout.readline().strip())
            page.get_by_text("Up to date").wait_for(timeout=600_000)
            page.wait_for_function(ALL_DRAWN)
            page.screenshot(path=PICTURE)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
