"""For a program that runs Oddie, or a tool that loads and checks plugins."""

from oddie._hosting.catalogue import Catalogue
from oddie._hosting.hooks import API_VERSION
from oddie._hosting.validation import HOOKS, Problem, describe_error, is_system_name

__all__ = ["API_VERSION", "HOOKS", "Catalogue", "Problem", "describe_error", "is_system_name"]
