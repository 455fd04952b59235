// The front page: the things to do, each with a picture.

import { html } from "/static/dom.js";
import { t } from "/static/language.js";
import { resumeAddress } from "./resume.js";

export async function homeView(pages) {
  const card = (page) => {
    const { title, note, picture } = page.card();
    return html(
      "a.card.activity",
      { href: resumeAddress(page) },
      html("div", { "aria-hidden": "true" }, picture),
      html("h2", title),
      html("p.muted", note),
    );
  };
  return {
    content: [
      html("h1", t("Games on squared paper")),
      html("p.lead", t("Play, ask for advice, or find out where a game was lost.")),
      html("div.cards.activities", pages.map(card)),
    ],
  };
}
