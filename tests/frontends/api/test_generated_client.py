"""The types that clients are given are usable, and true."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import get_type_hints

import jsonschema_rs
import pytest

from pyramidkit_api._http import openapi, shapes
from pyramidkit_api._http.routes import routes
from pyramidkit_api.client import Server, _answers
from tests.frontends.api.hosting import hosted

pytestmark = pytest.mark.anyio

CLIENT = Path(__file__).parents[1] / "web" / "client"
TOOLS = CLIENT / "node_modules"


def test_a_typescript_client_compiles_the_manuals_requests(tmp_path):
    generator = TOOLS / "openapi-typescript" / "bin" / "cli.js"
    if not (generator.exists() and shutil.which("node")):
        stop = pytest.fail if os.environ.get("PYRAMIDKIT_ALL_TESTS") == "1" else pytest.skip
        stop("this needs Node, and `npm install` in tests/frontends/web")
    (tmp_path / "openapi.json").write_text(json.dumps(openapi.document(routes, "")))
    shutil.copy(CLIENT / "requests.ts", tmp_path)
    (tmp_path / "node_modules").symlink_to(CLIENT.parent / "node_modules")
    strictly = "--strict --noEmit --skipLibCheck --target es2022 --module preserve"
    for command in (
        ["node", generator, "openapi.json", "--output", "api.ts"],
        ["node", TOOLS / "typescript" / "bin" / "tsc", *strictly.split(), "requests.ts"],
    ):
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("scene_format", [1, 2])
async def test_what_a_socket_is_sent_fits_the_document(scene_format):
    components = openapi.document(routes, "")["components"]
    schema = {"$ref": "#/components/schemas/ServerMessage", "components": components}
    validate = jsonschema_rs.Draft202012Validator(json.loads(json.dumps(schema))).validate
    async with hosted() as api:
        for game in ("pyramaze", "zark-city", "ice-dice"):
            table = await api.table(game, clock={"move_seconds": 600})
            await table.move()
            validate(await table.state(0, include="history,scene,svg", scene_format=scene_format))
        async with table.socket({"token": table.tokens[0]}) as socket:
            await socket.send(type="play", action="nonsense")
            for _ in range(2):
                validate(await socket.next())


def test_the_python_clients_types_have_the_servers_fields():
    kinds = {name: kind for name, kind in vars(_answers).items() if hasattr(kind, "__total__")}
    assert "State" in kinds
    for name, kind in kinds.items():
        served = getattr(shapes, name)
        assert get_type_hints(kind).keys() - {"type"} == get_type_hints(served).keys(), name


async def test_the_python_client_makes_a_serious_table_with_a_clock(api):
    server = Server(api.url)
    made = await server.create_table("pyramaze", clock={"move_seconds": 30}, serious=True)
    state = await server.table(made["id"]).state()
    assert (type(state), state["clock"]["move_seconds"], state["serious"]) == (dict, 30, True)
