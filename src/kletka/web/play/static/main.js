// The site of `kletka play`. Each game with pages of its own lists them in its main.js.
// A page has a `path`, a `view`, perhaps `tab()` for the header, and `card()` or `cards()` for the
// front page.

import { start } from "/static/shell.js";
import { homeView } from "./home.js";
import { OTHER_GAMES } from "./one-file/main.js";
import { resumeAddress } from "./resume.js";

const games = document.querySelector("meta[name=games]").content.split(" ");
const modules = await Promise.all(games.map((game) => import(`/static/${game}/play/main.js`)));
const pages = [...modules.flatMap((module) => module.PAGES), OTHER_GAMES];

start({
  title: "kletka",
  tabs: () => pages.filter((page) => page.tab).map((page) => [page.path, page.tab()]),
  tabAddress: (path) => resumeAddress(pages.find((page) => page.path === path)),
  views: {
    "": () => homeView(pages),
    ...Object.fromEntries(pages.map(({ path, view }) => [path, view])),
  },
});
