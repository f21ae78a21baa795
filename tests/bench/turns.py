"""A game of as many trivial turns as its seed. As a program it is the bare loop: BOT TURNS."""

import subprocess
import sys
import time


def play(player, seed):
    began = time.perf_counter()
    for turn in range(seed):
        assert player.ask(str(turn), ms=1000) == [str(turn)]
    print("seconds", time.perf_counter() - began)


if __name__ == "__main__":
    began = time.perf_counter()
    with subprocess.Popen(sys.argv[1:-1], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        for turn in range(int(sys.argv[-1])):
            bot.stdin.write(f"{turn}\n".encode())
            bot.stdin.flush()
            assert bot.stdout.readline().decode() == f"{turn}\n"
        print("seconds", time.perf_counter() - began)
