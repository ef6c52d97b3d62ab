# SPDX-License-Identifier: MIT
"""Drives report.html in headless Chromium. usage: drive_report.py TOOL"""
import json
import os
import shutil
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from study import ODD_GENUS, ODD_SAMPLES, Study  # noqa: E402

TOOL = Path(sys.argv.pop(1)).resolve()
QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1300,900"
)


class ReportTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.downloads = Path(cls.enterClassContext(TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in QUIET.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(cls.downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, samples):
        study = Study(TOOL, samples)
        self.url = (study.out / "report.html").as_uri()
        self.browser.get_log("performance")
        self.browser.get(self.url)
        return study

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = (json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance"))
        requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = {request["request"]["url"] for request in requests if request["documentURL"] == self.url}
        self.assertEqual(urls - {"data:,"}, {self.url})

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.browser.execute_script(script, selector)

    def click(self, selector):
        self.browser.execute_script("arguments[0].dispatchEvent(new Event('click'))", self.find(selector))

    def choose(self, control, text):
        Select(self.find(control)).select_by_visible_text(text)

    def assert_drawn(self):
        self.assertNotRegex(self.find("main").get_attribute("innerHTML"), "NaN|undefined|Infinity")

    def test_the_controls_respond(self):
        study = self.open(14)
        self.assertEqual(self.texts("#tiles dd")[:2], ["14", f"{sum(study.totals):,}"])
        self.assertIn(ODD_GENUS, self.texts("#taxa-table td:first-child"))
        self.assertEqual(self.texts("#sample-table td:first-child")[:5], [study.samples[-1], *ODD_SAMPLES])
        self.assertEqual(self.texts("main img, main i, td b"), [])
        self.assertIn("no reads", self.texts(".flag"))

        self.find("#search").send_keys("family1 genus3")
        self.assertEqual(len(self.texts("#taxa-table tbody tr")), 11)  # Genus3, and Genus30 to Genus39.
        self.assertNotIn("Phylum0", self.texts("#bars text"))
        self.choose("#rank", "Phylum")
        self.assertIn("Phylum0", self.texts("#bars text"))
        self.assertEqual(self.texts("#tiles dd")[3], "4")

        self.choose("#sample", "007")
        self.assertEqual(self.texts("#sunburst-centre text"), ["007", f"{study.totals[3]:,} reads"])
        self.click("#sunburst path:nth-of-type(2)")
        phylum, reads = self.texts("#sunburst-centre text")
        first = 10 * int(phylum.removeprefix("Phylum"))
        expected = sum(study.counts[3][first : first + 10]) + (study.counts[3][-2] if first == 0 else 0)
        self.assertEqual(reads, f"{expected:,} reads")
        self.click("#sunburst-centre")
        self.assertEqual(self.texts("#sunburst-centre text")[0], "Bacteria")

        self.assertIn("<i>soil", self.texts("#pcoa text"))
        for control, text in [("#group", "day"), ("#order", "by similarity"), ("#axes", "2 and 3"),
                              ("#group", "nothing"), ("#rank", "Kingdom"), ("#rank", "Family")]:
            self.choose(control, text)
            self.assert_drawn()
        self.assertNotIn("<i>soil", self.texts("#pcoa text"))

        self.click("[data-save=bars]")
        saved = self.downloads / "bars-family.svg"
        WebDriverWait(self.browser, 30).until(lambda _: saved.exists() and saved.stat().st_size)
        self.assertIn("Share of reads", ElementTree.parse(saved).getroot().itertext())

    def test_one_sample(self):
        self.open(1)
        self.assert_drawn()
        self.assertIn("needs two samples", self.find("#similarity-note").text)

    def test_a_full_plate(self):
        self.open(384)
        self.choose("#rank", "Order")
        self.assert_drawn()
        self.assertEqual(len(self.texts("#pcoa .mark")), 383)
        self.assertEqual(len(self.texts("#dendrogram path.mark")), 383)


if __name__ == "__main__":
    unittest.main()
