"""The manual's Sphinx settings."""

import sys
from pathlib import Path

import pyramidkit as pk

sys.path.insert(0, str(Path(__file__).with_name("_ext")))

project = html_title = "pyramidkit"
release = pk.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx_click",
    "pyramidkit_sphinx",
    "api_reference",
    "pictures",
    "polish",
]
exclude_patterns = ["examples"]
myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3
smartquotes_action = "qe"  # no dashes, which would spoil --options
pyramidkit_pages = "games"
pyramidkit_play = True

add_module_names = False
autodoc_inherit_docstrings = False
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 110
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_search_scorer = str(Path(__file__).with_name("_ext") / "scorer.js")
html_show_copyright = False
html_copy_source = False
