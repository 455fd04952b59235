// Layouts that several views share.

import { html } from "/static/dom.js";

export const card = (...content) => html("div.card", content);

export function activityCards(activities) {
  const link = ({ href, title, note, picture }) =>
    html(
      "a.card.activity",
      { href },
      html("div", { "aria-hidden": "true", inert: true }, picture),
      html("h2", title),
      html("p.muted", note),
    );
  return html("div.cards.activities", activities.map(link));
}

// A heading, the board's card, and other cards beside it.
export function boardLayout({ title, heading, kind = "", board, beside }) {
  return {
    title,
    content: [html("h1", heading), html(`div.board-layout${kind}`, board, html("div", beside))],
  };
}
