"""Start a bot once for each input in a JSON file, and judge nothing: INPUTS WORKERS BOT."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

path, workers, bot = sys.argv[1], int(sys.argv[2]), sys.argv[3]
inputs = json.loads(Path(path).read_text())


def share(first):
    for text in inputs[first::workers]:
        subprocess.run([bot], input=text.encode(), capture_output=True, check=True)


with ThreadPoolExecutor(workers) as pool:
    list(pool.map(share, range(workers)))
