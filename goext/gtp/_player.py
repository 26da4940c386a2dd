"""The commands that choose moves and score a finished game."""

from goext.gtp._syntax import Group

commands = Group()
