from browser import browser, running_browser  # noqa: F401
