"""The asgi.py of a Django project, with tables under /games. Run it with uvicorn."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.core.asgi import get_asgi_application
from django.db import close_old_connections
from django.http import HttpRequest
from starlette.applications import Starlette
from starlette.routing import Mount

from pyramidkit_api import User, create_app


def identify(connection):
    request, key = HttpRequest(), connection.cookies.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        user = get_user(request)
    finally:
        close_old_connections()
    return User(str(user.pk), user.get_username()) if user.is_authenticated else None


tables = create_app(store="tables.sqlite", identify=identify)
routes = [Mount("/games", tables), Mount("/", get_asgi_application())]
application = Starlette(routes=routes, lifespan=tables.lifespan)
