// The front page: the things to do, each with a picture.

import { html } from "/static/dom.js";
import { t } from "/static/language.js";
import { activityCards } from "./layout.js";
import { resumeAddress } from "./resume.js";

export async function homeView(pages) {
  const cardsOf = async (page) => page.cards?.() ?? { ...page.card(), href: resumeAddress(page) };
  const cards = (await Promise.all(pages.map(cardsOf))).flat();
  return {
    content: [
      html("h1", t("Games on squared paper")),
      html("p.lead", t("Play, ask for advice, or find out where a game was lost.")),
      activityCards(cards.toSorted((a, b) => !a.comesFirst - !b.comesFirst)),
    ],
  };
}
