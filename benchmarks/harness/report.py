# SPDX-License-Identifier: MIT
"""Prints figures as Markdown tables, and keeps count of the targets that they miss."""
import sys
from typing import NoReturn


class Report:
    def __init__(self) -> None:
        self.met = 0
        self.missed = 0

    def table(self, title: str, *headings: str) -> None:
        print(f"\n## {title}\n")
        self.row(*headings)
        print("|" + "---|" * len(headings))

    def row(self, *cells: str | float) -> None:
        text = (f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
        print(f"| {' | '.join(text)} |", flush=True)

    def at_least(self, figure: float, target: float, decimals: int = 1) -> str:
        return self._judged(f"{figure:,.{decimals}f} (≥ {round(target, decimals):g})", figure >= target)

    def at_most(self, figure: float, target: float, decimals: int = 1) -> str:
        return self._judged(f"{figure:,.{decimals}f} (≤ {round(target, decimals):g})", figure <= target)

    def within(self, figure: float, most: float) -> str:
        return self._judged(f"{figure:.1f} (±{most:g})", abs(figure) <= most)

    def _judged(self, text: str, met: bool) -> str:
        self.met += met
        self.missed += not met
        return text if met else f"**{text} missed**"

    def finish(self) -> NoReturn:
        print(f"\nTargets, in brackets: {self.met} met, {self.missed} missed")
        sys.exit(1 if self.missed else 0)
