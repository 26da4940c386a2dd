"""Pictures: SVG of boards and of what was found on them, and a page to step through a game."""

from goext.render._report import html_report
from goext.render._svg import save_svg, svg

__all__ = ["html_report", "save_svg", "svg"]
