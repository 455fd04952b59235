// The layout of a view with one board: a heading, the board's card, and other cards beside it.

import { html } from "/static/dom.js";

export const card = (...content) => html("div.card", content);

export function boardLayout({ title, heading, kind = "", board, beside }) {
  return {
    title,
    content: [html("h1", heading), html(`div.board-layout${kind}`, board, html("div", beside))],
  };
}
