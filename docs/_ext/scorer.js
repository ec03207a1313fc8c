// Sphinx's own weights, but a player's word, such as "knight", finds the games before the API.
var Scorer = {
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
  score([page, , , , score]) {
    const isPlain = /^[a-z ]+$/.test(new URLSearchParams(location.search).get("q"));
    return score + (isPlain && page.startsWith("games/") ? 100 : 0);
  },
};
