"""Plays one game under GomocupJudge's own referee: `judge.py CLIENT_FOLDER GAME_AS_JSON`. Prints what happened as JSON."""
import contextlib
import io
import json
import re
import signal
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from ai_match import ai_match


class WatchedMatch(ai_match):
    """Changes nothing, but notes each move's own figures, which the judge only sums."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.turns = []
        self.peaks = [0, 0]

    def next_move(self):
        seat = self.move_num % 2
        try:
            messages, x, y, used = super().next_move()
        finally:
            self.peaks[seat] = max(self.peaks[seat], peak_memory(self.engines()[seat]))
        before = self.turns[-2]["used"] if len(self.turns) >= 2 else 0
        self.turns.append({"x": x, "y": y, "used": used, "time": used - before, "messages": messages})
        return messages, x, y, used

    def engines(self):
        return [self.engine_1, self.engine_2]


def peak_memory(engine):
    with open(f"/proc/{engine.process.pid}/status") as status:
        peak = re.search(r"VmHWM:\s*(\d+)", status.read())
    return 1024 * int(peak[1]) if peak else 0


CRASH = 4

signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
match = WatchedMatch(**json.loads(sys.argv[2]))
try:
    with contextlib.redirect_stdout(io.StringIO()):
        _, _, winner, ending = match.play()
except BrokenPipeError:
    winner, ending = 2 - (len(match.opening) + match.move_num) % 2, CRASH
finally:
    # A suspended engine would not notice that its input has closed.
    for engine in filter(None, match.engines()):
        engine.process.kill()

seats = [
    {"peakMemory": peak, "privateMemory": engine.vms_memory if engine else 0}
    for peak, engine in zip(match.peaks, match.engines())
]
print(json.dumps({"winner": winner, "ending": ending, "turns": match.turns, "seats": seats}))
