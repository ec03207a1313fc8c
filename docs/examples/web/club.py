from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from pyramidkit_api import create_app

pages = StaticFiles(directory=Path(__file__).with_name("pages"), html=True)
app = Starlette(routes=[Mount("/games", create_app()), Mount("/", pages)])
