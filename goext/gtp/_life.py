"""The commands that solve life and death."""

from goext.gtp._syntax import Group

commands = Group()
