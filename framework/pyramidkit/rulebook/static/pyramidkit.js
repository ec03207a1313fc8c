// Picks the games of a gallery that suit a table, as Facts.fit does. An empty field is no limit.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  function fits(game, { players, colors, trios, minutes }) {
    const haveEnough = ([, needed, apart]) =>
      (colors === Infinity && trios === Infinity) ||
      (needed > 0 && (apart ? needed <= trios && apart <= colors : needed <= colors * trios));
    const counts = game.needs.filter(([count]) => players === Infinity || count === players);
    return (game.minutes?.[1] ?? Infinity) <= minutes && counts.some(haveEnough);
  }

  for (const gallery of document.querySelectorAll(".rulebook.gallery")) {
    const form = gallery.querySelector("form");
    const cards = [...gallery.querySelectorAll("[data-facts]")];
    const pick = () => {
      const given = [...new FormData(form)].map(([name, text]) => [name, text ? +text : Infinity]);
      const table = Object.fromEntries(given);
      for (const card of cards) card.hidden = !fits(JSON.parse(card.dataset.facts), table);
      const shown = cards.filter((card) => !card.hidden).length;
      form.querySelector("output").value = `${shown} of ${cards.length} games`;
    };
    form.hidden = false;
    form.addEventListener("input", pick);
    window.addEventListener("pageshow", pick); // a browser refills the form on the way back
    pick();
  }
});
