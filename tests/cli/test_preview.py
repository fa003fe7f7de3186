import re
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("content")


@pytest.fixture
def address(content):
    """Where a running `quizgen preview lab.ramp` says that it is."""
    line = [sys.executable, "-m", "quizgen", "preview", "lab.ramp", "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


def edit(content, old, new):
    path = content / "templates" / "ramp.py"
    path.write_text(path.read_text().replace(old, new))


def test_out_writes_one_file_with_everything_in_it(run):
    run("preview lab cnn.conv-layer --variants 2 --seed 8 --out page.html")
    html = Path("page.html").read_text(encoding="utf-8")
    assert re.findall(r"<h2>Seed (\d+)", html) == ["8", "9", "8", "9"]
    for needed in ["&lt;ramp&gt;", "<svg", "ramp.csv", "(added)", "rise over run", "The height is"]:
        assert needed in html
    assert not re.findall(r'(?:src=|href=|url\()"(?!data:|#)', html)


def test_out_fails_when_a_template_does(refusal, content):
    edit(content, "slope * run,", "slope * rnu,")
    assert "NameError" in refusal("preview lab.ramp --out page.html")
    assert "NameError" in Path("page.html").read_text(encoding="utf-8")


def test_a_busy_port_is_one_line(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(f"preview lab.ramp --port {taken.getsockname()[1]}")


def test_keys_are_served_only_under_the_loopback_name(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", "/", headers={"Host": "example.org"})
    with connection.getresponse() as response:
        assert response.status == 421


def test_the_page_follows_the_file_through_an_error_and_back(address, content, browser_page):
    def shows(selector, text):
        expect(browser_page.locator(selector).first).to_contain_text(text)

    browser_page.goto(address)
    browser_page.get_by_text("More variants").click()
    shows("h2", "Seed 5")
    edit(content, "slope * run,", "slope * rnu,")
    shows(".error", "ramp.py, line 19 (lab.ramp, seed 5): NameError")
    edit(content, "slope * rnu,", "slope * * run,")
    shows(".error", "SyntaxError")
    edit(content, '"How high is it?", slope * * run,', '"How tall?", slope * run,')
    shows(".part", "How tall?")
