"""A task that does what its items say, for workers to import."""

import os
import signal
import time
from pathlib import Path

from kgbuild.core.errors import EngineError


class Obey:
    def start(self, notify):
        def do(item):
            verb, _, rest = item.partition(" ")
            if verb == "die" or (verb == "die-once" and not Path(rest).exists()):
                Path(rest or os.devnull).touch()
                os.kill(os.getpid(), signal.SIGKILL)
            if verb == "sleep":
                time.sleep(float(rest))
            if verb == "say":
                print("noise on standard output", flush=True)
                notify(rest)
            if verb == "refuse":
                raise EngineError(rest)
            return verb.upper()

        return lambda items: [do(item) for item in items]
