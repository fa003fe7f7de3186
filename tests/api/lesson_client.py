"""A student who opens a lesson's runs on a real server."""

import re
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


class LessonClient:
    def __init__(self, address, name):
        self.address = f"{address}/lessons/{name}"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def ask(self, path="", **form):
        body = urlencode(form).encode() if form else None
        with self._opener.open(self.address + path, body, timeout=60) as response:
            return response.status, response.read().decode()

    def predict(self):
        _, page = self.ask()
        fields = dict(re.findall(r'name="(csrf|choice)" value="(\w+)"', page))
        self.ask("/predict", **fields)

    def open_run(self, settings):
        """Seconds until it arrives, asking as often as the player does."""
        start, pause = time.perf_counter(), 0.06
        while self.ask(f"/run?{urlencode(settings)}")[0] == 202:
            time.sleep(min(pause, 1.5))
            pause *= 1.25
        return time.perf_counter() - start
