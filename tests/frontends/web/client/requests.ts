// The manual's requests, for the compiler alone. test_generated_client.py makes ./api for it.
import createClient from "openapi-fetch";
import type { components, paths } from "./api";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: "http://localhost:8000" });

export async function play(): Promise<string[]> {
  await api.POST("/api/tables", { body: { game: "pyramaze" } });
  const made = await api.POST("/api/tables", {
    body: { game: "hivemind", options: { difficulty: "easy" }, clock: { move_seconds: 30 } },
  });
  if (made.error) return [made.error.code];
  const params = { path: { id: made.data.id } };
  const seat = await api.POST("/api/tables/{id}/seats", { params, body: { name: "Ann" } });
  await api.POST("/api/tables/{id}/seats", { params, body: { bot: "default" } });
  const headers = { Authorization: `Bearer ${seat.data?.token}` };
  await api.POST("/api/tables/{id}/actions", { params, headers, body: { action: "a1-a2" } });
  await api.POST("/api/tables/{id}/resignation", { params, headers, body: { play_on: true } });
  await api.POST("/api/tables/{id}/rematch", { params, headers });
  // @ts-expect-error: a table needs its game
  await api.POST("/api/tables", { body: { players: 2 } });
  const { data: state } = await api.GET("/api/tables/{id}", {
    params: { ...params, query: { include: ["history", "scene"], scene_format: 2 } },
  });
  return state ? read(state) : [];
}

function read({ view, history = [], scene }: Schemas["State"]): string[] {
  const figures = scene?.areas.flatMap((area) => area.spots.flatMap((spot) => spot.stack)) ?? [];
  return [
    ...view.legal_actions,
    ...Object.keys(view.table),
    ...history.flatMap((step) => step.events.map((event) => event.text)),
    ...figures.map((figure) => figure.label + (figure.symbol ?? "")),
    ...(scene?.choices.flatMap((choice) => choice.picks) ?? []),
  ];
}

export const hello: Schemas["ClientMessage"] = { type: "hello" };

export function answer(message: Schemas["ServerMessage"]): Schemas["ClientMessage"] | undefined {
  if (message.type === "ping") return { type: "pong", n: message.n };
  if (message.type === "state") return { type: "play", action: message.legal_actions[0].text };
  if (message.type === "refused") throw new Error(message.detail);
}
