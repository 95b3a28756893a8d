"""Projected, averaged neural TD in the libraries that a user might pick instead."""
