async function post(route, body) {
  const answer = await fetch(`/games/api/${route}`, { method: "POST", body: JSON.stringify(body) });
  return answer.json();
}

// A table for each visitor, with a bot in the second seat.
if (!sessionStorage.link) {
  const { id, link } = await post("tables", { game: "pyramaze" });
  await post(`tables/${id}/seats`, { seat: 1, bot: "default" });
  sessionStorage.link = link;
}

const table = document.querySelector("pyramidkit-table");
const news = document.querySelector("#news");
table.setAttribute("src", sessionStorage.link);
table.addEventListener("pyramidkit-move", ({ detail }) => {
  news.textContent = `Move ${detail.number + 1} was ${detail.action}.`;
});
table.addEventListener("pyramidkit-result", ({ detail }) => {
  news.textContent = detail.winners.includes(0) ? "You beat our bot!" : "Our bot is unbeaten.";
});
