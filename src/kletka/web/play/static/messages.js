// What the server refuses, in Russian. These come before the phrases in ../messages.js.

const DECKER = { one: "однопалубн", two: "двухпалубн", three: "трёхпалубн", four: "четырёхпалубн" };
const COLOURS = { black: "чёрные", white: "белые" };

export const MESSAGES = [
  // The site
  [/^that game is no longer kept; start a new one/, "эта партия больше не хранится; начните новую"],
  [/^that search is no longer kept; start again/, "этот поиск больше не хранится; запустите его снова"],
  [/^that module is no longer here; choose its file again/, "этого модуля больше нет; выберите его файл снова"],
  [/^you have already fired at/, "вы уже стреляли в"],
  [/a module is a \.cpp or \.py file/, "модуль — это файл .cpp или .py"],
  [/^the address is damaged: a shot is written like/, "адрес повреждён: выстрел записывается как"],

  // A Battleship board as text
  [/^the board: /, ""],
  [/^line (\d+):/, "строка $1:"],
  [/the field ends after (\d+) rows; it needs 10, each of 10 cells/, "строк в поле: $1, а нужно 10, по 10 клеток в каждой"],
  [/an eleventh row; a field has 10/, "одиннадцатая строка, а в поле их 10"],
  [/row (\w) has (\d+) cells; it needs 10/, "клеток в ряду $1: $2, а нужно 10"],
  [/row (\w) belongs here, not/, "здесь должен быть ряд $1, а не"],
  [/ is not a cell; use/, " — не клетка; допустимы"],
  [/'x' or '#'/, "'x' или '#'"],

  // A board that no fleet agrees with
  [/^no fleet agrees with this board/, "такого не бывает ни при какой расстановке"],
  [/ is already marked/, " уже отмечена как"],
  [/ touches the sunk ship at/, " касается убитого корабля"],
  [/(\d+) (\w+)-deckers are sunk (\(.*\)), but a fleet has/, (_, count, kind, names) => `убитых ${DECKER[kind]}ых — ${count} ${names}, а во флоте их`],
  [/the hits at (.*) are not a straight ship/, "попадания $1 не образуют прямой корабль"],
  [/the hits at (.*) touch at a corner/, "попадания $1 касаются углами"],
  [/the ship at (\S+) has (\d+) decks, but the longest has 4/, "у корабля $1 палуб $2, а бывает не больше 4"],
  [/the ship at (\S+) is part wounded and part sunk; mark every deck of a sunk ship/, "корабль $1 частью ранен, а частью убит; все палубы убитого отмечаются"],
  [/the ship at (\S+) has all 4 decks hit, so it is sunk, not wounded/, "у корабля $1 подбиты все 4 палубы, значит, он убит"],
  [/the wounded ship at (\S+) has no room for the rest of any ship still afloat/, "раненому кораблю $1 некуда продолжаться"],
  [/the wounded ship at (\S+) needs another deck, but no longer ship is afloat/, "раненому кораблю $1 нужна ещё палуба, но кораблей длиннее не осталось"],
  [/(if it is sunk, )?mark it/, (_, condition) => `${condition ? "если он убит, " : ""}отметьте его`],
  [/there is no room for a (\w+)-decker/, (_, kind) => `не осталось места для ${DECKER[kind]}ого`],
  [/the ships afloat can't complete all the wounded ones/, "оставшихся кораблей не хватает на всех раненых"],
  [/there is no room for all the ships afloat/, "оставшиеся корабли не помещаются"],
  [/more than one mark is wrong/, "ошибочных отметок больше одной"],
  [/(\S+) is to blame: the rest is possible without it/, "ошибка в $1: без этой отметки всё сходится"],
  [/erasing any one of (\d+) marks makes it possible/, "всё сойдётся, если стереть любую из отметок (их $1)"],
  [/erasing any one of (.*) makes it possible/, "всё сойдётся, если стереть $1"],
  [/(?<=[a-j]\d) (and|or) (?=[a-j]\d)/g, (_, word) => (word === "and" ? " и " : " или ")],

  // Gomoku positions
  [/the offset (\S+) from the centre is off the (\S+) board; .*/, "смещение $1 от центра — за пределами доски $2; проверьте размер или называйте клетки как h8"],
  [/^there is no position in it/, "здесь нет ни одной позиции"],
  [/^only the first (\d+) positions were read/, "прочитаны только первые $1 позиций"],
  [/a game has at most (\d+) moves/, "в партии может быть не больше $1 ходов"],
  [/^the game at line (\d+):/, "партия со строки $1:"],
  [/the rule (.*) is unknown, so the board keeps its own/, "правила $1 неизвестны, поэтому оставлены прежние"],
  [/the game is already over/, "партия уже окончена"],
  [/(black|white) made five with move (\d+),/, (_, colour, move) => `${COLOURS[colour]} поставили пятёрку ходом ${move},`],
  [/black made a forbidden (.*) with move (\d+), (\w+)/, "ход чёрных $2, $3, запрещён: $1"],
  [/ is off the (\d+×\d+) board/, " — за пределами доски $1"],
  [/the board's size must be from 5 to 22, not/, "размер доски должен быть от 5 до 22, а не"],
  [/expected a cell such as h8, not/, "ожидалась клетка вроде h8, а не"],
  [/expected a point such as \[hh\], not/, "ожидался пункт вроде [hh], а не"],
  [/the number (\d+) is neither part of a cell such as h8 nor this move's number/, "число $1 — не часть клетки вроде h8 и не номер этого хода"],
  [/the SGF breaks off or is damaged in its line (\d+)/, "SGF оборван или повреждён в строке $1"],
  [/this SGF is of another game: (\S+), not/, "этот SGF — от другой игры: $1, а не"],
  [/ is not the size of a square board/, " — не размер квадратной доски"],
  [/stones are added or removed in mid-game/, "камни добавляются или убираются посреди партии"],
  [/one node holds several moves/, "в одном узле несколько ходов"],
  [/(black|white) moves twice in a row/, (_, colour) => `${COLOURS[colour]} ходят два раза подряд`],
  [/with (\d+) black and (\d+) white stones, it is unclear who moves; add a line (.*) or (.*) \(in SGF, PL\)/, "чёрных камней $1, белых $2, и неясно, чей ход; добавьте строку $3 или $4 (в SGF — PL)"],
];
