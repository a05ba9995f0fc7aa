"""A chat that only wants to roll dice, and suffers if the bot is not fair."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


class QuietChat:
    def __init__(self, chat, pause):
        self.chat = chat
        self.waits = []
        """The seconds that each reply took."""
        self._pause = pause

    @contextmanager
    def playing(self):
        """Within this `with`, it rolls again `pause` seconds after each reply."""
        done = threading.Event()
        with ThreadPoolExecutor(1) as pool:
            self._rolling = pool.submit(self._roll_until, done)
            try:
                yield self
            finally:
                done.set()
        self._rolling.result()

    def await_replies(self, count):
        """Waits for this many more."""
        enough = len(self.waits) + count
        while len(self.waits) < enough:
            if self._rolling.done():
                self._rolling.result()
            time.sleep(self._pause)

    def _roll_until(self, done):
        while not done.wait(self._pause):
            began = time.perf_counter()
            try:
                answer = self.chat.ask("roll 4d6kh3")
            finally:
                self.waits.append(time.perf_counter() - began)
            assert "4d6kh3" in answer, answer
