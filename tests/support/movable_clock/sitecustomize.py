"""With this folder on PYTHONPATH, a process's clock is set back by the seconds in $CLOCK_FILE."""

import os
import threading
import time
from pathlib import Path

import time_machine


def follow(file):
    while not (file.exists() and (seconds := file.read_text())):
        time.sleep(0.02)
    time_machine.travel(time.time() - float(seconds)).start()
    time.time()


threading.Thread(target=follow, args=[Path(os.environ["CLOCK_FILE"])], daemon=True).start()
