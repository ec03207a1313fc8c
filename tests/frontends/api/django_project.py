"""A Django project around the manual's recipe. It has a process of its own, for its settings."""

import runpy
import sys

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.management import call_command
from django.http import JsonResponse
from django.urls import path
from starlette.testclient import TestClient

settings.configure(
    SECRET_KEY="only for a test",
    ALLOWED_HOSTS=["testserver"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "django.sqlite"}},
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
)
recipe = runpy.run_path(sys.argv[1])
tables = recipe["tables"]


def log_in(request):
    from django.contrib.auth import login, models

    login(request, models.User.objects.create_user("ann"))
    return JsonResponse({})


def my_games(request):
    mine = async_to_sync(tables.list)(str(request.user.pk))
    return JsonResponse({"games": [table.game for table in mine]})


urlpatterns = [path("login", log_in), path("my-games", my_games)]

call_command("migrate", verbosity=0)
table = async_to_sync(tables.create)("pyramaze")  # as a management command would
with TestClient(recipe["application"]) as client:
    address = f"/games/api/tables/{table.id}"
    client.get("/login")
    client.post(f"{address}/seats")
    with client.websocket_connect(f"{address}/live") as socket:
        socket.send_json({"type": "hello"})
        state = socket.receive_json()
    print(state["seat"], state["seats"][0]["name"], client.get("/my-games").json()["games"])
    client.cookies.clear()
    print(client.get(address).json()["seat"])
