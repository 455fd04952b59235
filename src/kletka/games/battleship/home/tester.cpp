// The template of the home tester. cpp.py fills in each PHRASE, TEXT and ..._HERE, and drops this
// paragraph. It must stay C++98, and build beside any module: so nothing but `main` is exported.

#define _CRT_SECURE_NO_WARNINGS
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <algorithm>
#include <exception>
#include <new>
#include <string>
#include <vector>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

// Your module defines these two.
void init(tfield &field);
void makemove(char result, int m, tmove moves[], int &r, int &c);

// What standard C++ can't do, such as stop an endless loop, comes from the system's own library.
#ifdef _WIN32
extern "C" {
typedef unsigned long Word;
void *__stdcall CreateThread(void *, size_t, Word(__stdcall *)(void *), void *, Word, Word *);
Word __stdcall GetModuleFileNameW(void *, wchar_t *, Word);
int __stdcall SetConsoleOutputCP(unsigned);
void __stdcall Sleep(Word);
}
#elif !defined(_UNISTD_H)
extern "C" unsigned alarm(unsigned);
extern "C" void _exit(int);
#endif

namespace {

using std::string;
using std::vector;

const double SECONDS = SECONDS_HERE;  // for a whole game
const int GAMES_EACH = 10;            // against each opponent

// ---- The opponents. They have a `rand` of their own, which is Visual C++'s. ----

unsigned long opponentsRandom;

int opponentsRand() {
  opponentsRandom = (opponentsRandom * 214013 + 2531011) & 0xFFFFFFFFUL;
  return (int)(opponentsRandom >> 16) & 32767;
}

#undef RAND_MAX
#define RAND_MAX 32767
#define rand opponentsRand

BOTS_HERE
struct Bot {
  const char *name;
  void (*init)(tfield &);
  void (*makemove)(char, int, tmove[], int &, int &);
};

#define OPPONENT(name) {"builtin:" #name, builtin_##name::init, builtin_##name::makemove}
const Bot OPPONENTS[] = {OPPONENTS_HERE};
const Bot YOURS = {"bot", init, makemove};
const int GAMES = GAMES_EACH * (int)(sizeof OPPONENTS / sizeof *OPPONENTS);

// ---- Words ----

string printed(const char *format, double value) {
  char text[64];
  sprintf(text, format, value);
  return text;
}

string number(long value) { return printed("%.0f", (double)value); }

// A sentence with {places} for values.
struct Text {
  string text;
  explicit Text(const string &sentence) : text(sentence) {}
  Text &with(const char *name, const string &value) {
    const string place = string("{") + name + "}";
    size_t at = text.find(place);
    if (at != string::npos) text.replace(at, place.size(), value);
    return *this;
  }
  Text &with(const char *name, long value) { return with(name, number(value)); }
  operator string() const { return text; }
};

void say(const string &line) { puts(line.substr(0, line.find_last_not_of(' ') + 1).c_str()); }

void sayColumns(const vector<string> &left, const vector<string> &right) {
  for (size_t i = 0; i < left.size() || i < right.size(); i++) {
    string line = i < left.size() ? left[i] : string();
    int letters = 0;  // of UTF-8
    for (size_t k = 0; k < line.size(); k++) letters += (line[k] & 0xC0) != 0x80;
    line.append(letters < 38 ? 38 - letters : 0, ' ');
    say(i < right.size() ? line + right[i] : line);
  }
}

void append(string &list, const char *separator, const string &item) {
  list += list.empty() ? item : separator + item;
}

// ---- The rules. A cell is 10 * row + column, and a field is 100 characters. ----

typedef vector<int> Cells;

bool has(const Cells &cells, int cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

string cellName(int cell) { return string(1, char('a' + cell / 10)) + char('0' + cell % 10); }

// Those that touch it at a corner, or else along a side.
Cells neighbours(int cell, bool atCorner) {
  Cells found;
  for (int r = cell / 10 - 1; r <= cell / 10 + 1; r++)
    for (int c = cell % 10 - 1; c <= cell % 10 + 1; c++) {
      int steps = (r != cell / 10) + (c != cell % 10);
      if (r >= 0 && r < 10 && c >= 0 && c < 10 && steps == 1 + atCorner)
        found.push_back(10 * r + c);
    }
  return found;
}

// The decks that are joined to this one, in reading order.
Cells shipAt(const string &field, int cell) {
  Cells ship(1, cell);
  for (size_t i = 0; i < ship.size(); i++) {
    const Cells sides = neighbours(ship[i], false);
    for (size_t k = 0; k < sides.size(); k++)
      if (field[sides[k]] == '#' && !has(ship, sides[k])) ship.push_back(sides[k]);
  }
  std::sort(ship.begin(), ship.end());
  return ship;
}

// Each of these returns what is wrong with the fleet, if anything, and adds the cells to blame.

string strayMarks(const string &field, Cells &blamed) {
  for (int cell = 0; cell < 100; cell++)
    if (field[cell] != '.' && field[cell] != '#') blamed.push_back(cell);
  if (blamed.empty()) return "";
  const unsigned char mark = field[blamed[0]];
  const char *ESCAPED = "\t\n\r\\", *escaped = mark ? strchr(ESCAPED, mark) : 0;
  char quoted[16];
  if (escaped) sprintf(quoted, "'\\%c'", "tnr\\"[escaped - ESCAPED]);
  else if (mark < ' ' || mark > '~') sprintf(quoted, "'\\x%02x'", mark);
  else sprintf(quoted, mark == '\'' ? "\"%c\"" : "'%c'", mark);
  return Text(PHRASE("stray-mark")).with("cell", cellName(blamed[0])).with("mark", quoted);
}

string touch(const string &field, const Cells &ship, Cells &blamed) {
  string names;
  for (size_t n = 0; n < ship.size(); n++) append(names, ", ", cellName(ship[n]));
  for (size_t i = 0; i < ship.size(); i++) {
    const Cells corners = neighbours(ship[i], true);
    for (size_t k = 0; k < corners.size(); k++)
      if (has(ship, corners[k])) {
        blamed = ship;
        return Text(PHRASE("bent-ship")).with("cells", names);
      } else if (field[corners[k]] == '#') {
        blamed.push_back(ship[i]), blamed.push_back(corners[k]);
        return Text(PHRASE("corner-touch"))
            .with("cell", cellName(ship[i]))
            .with("other", cellName(corners[k]));
      }
  }
  return "";
}

string miscount(const vector<Cells> &ships, int decks, Cells &blamed) {
  const char *KINDS[] = {
      PHRASE("one-deckers"),
      PHRASE("two-deckers"),
      PHRASE("three-deckers"),
      PHRASE("four-deckers"),
  };
  int count = 0, wanted = decks > 4 ? 0 : 5 - decks;
  string names;
  Cells cells;
  for (size_t i = 0; i < ships.size(); i++)
    if ((int)ships[i].size() == decks) {
      count++;
      append(names, ", ", cellName(ships[i][0]));
      if (decks > 1) names += "-" + cellName(ships[i].back());
      cells.insert(cells.end(), ships[i].begin(), ships[i].end());
    }
  if (count == wanted) return "";
  if (count > wanted) blamed.insert(blamed.end(), cells.begin(), cells.end());
  if (!wanted) return Text(PHRASE("long-ship")).with("ships", names).with("decks", decks);
  const char *phrase = PHRASE("too-many-ships");
  if (count < wanted) phrase = PHRASE("too-few-ships");
  if (count == 0) phrase = PHRASE("no-such-ships");
  return Text(phrase).with("kind", KINDS[decks - 1]).with("count", count).with("wanted", wanted)
      .with("ships", names);
}

string fleetFlaw(const string &field, Cells &blamed) {
  string flaw = strayMarks(field, blamed);
  vector<Cells> ships;
  for (int cell = 0; cell < 100 && flaw.empty(); cell++)
    if (field[cell] == '#' && shipAt(field, cell)[0] == cell) {
      ships.push_back(shipAt(field, cell));
      flaw = touch(field, ships.back(), blamed);
    }
  if (!flaw.empty()) return flaw;
  for (int decks = 10; decks > 0; decks--) {
    const string problem = miscount(ships, decks, blamed);
    if (!problem.empty()) append(flaw, "; ", problem);
  }
  return flaw;
}

// ---- The one game that this process plays ----

struct Player {
  const Bot *bot;
  string field;         // empty until it is set
  Cells shots;          // that it has fired
  string answers;       // to those
  vector<tmove> heard;  // the other's shots since its own last one
} players[2];

int gameNumber, yourSide;
int shotNumber;  // of your shot that is being made; 0 before the first
bool isChild, hadFaultBefore;

vector<string> drawSea(int side) {
  const Player &owner = players[side], &gunner = players[1 - side];
  vector<string> lines(1, Text(TEXT("{bot}'s fleet")).with("bot", owner.bot->name));
  if (owner.field.empty()) {
    lines.push_back(TEXT("  (not set)"));
    return lines;
  }
  string cells = owner.field;
  Cells marked;
  fleetFlaw(cells, marked);
  for (size_t i = 0; i < gunner.shots.size(); i++) {
    cells[gunner.shots[i]] = gunner.answers[i] == 'p' ? 'o' : 'X';
    marked = Cells(1, gunner.shots[i]);
  }
  lines.push_back("   0  1  2  3  4  5  6  7  8  9 ");
  for (int cell = 0; cell < 100; cell++) {
    if (cell % 10 == 0) lines.push_back(cellName(cell).substr(0, 1) + " ");
    const char mark = cells[cell] >= ' ' && cells[cell] <= '~' ? cells[cell] : '?';
    lines.back() += has(marked, cell) ? string("[") + mark + "]" : string(" ") + mark + " ";
  }
  return lines;
}

// The player's shots from number `next` up to a miss, six in a line.
vector<string> listTurn(const Player &player, size_t &next) {
  vector<string> lines;
  for (int i = 0; next < player.shots.size(); i++) {
    if (i % 6 == 0) lines.push_back(i ? string("    ") : printed("%3.0f.", next + 1.0));
    lines.back() += " " + cellName(player.shots[next]) + ":" + player.answers[next];
    if (player.answers[next++] == 'p') break;
  }
  return lines;
}

void showGame() {
  sayColumns(drawSea(0), drawSea(1));
  say(TEXT("# deck   X deck that was hit   o miss   [ ] last shot, or a cell at fault"));
  if (!players[0].shots.empty()) {
    say("");
    say(TEXT("Shots, with each player's own count (p miss, w wounded, k killed):"));
    sayColumns(vector<string>(1, players[0].bot->name), vector<string>(1, players[1].bot->name));
  }
  for (size_t first = 0, second = 0; first < players[0].shots.size();)
    sayColumns(listTurn(players[0], first), listTurn(players[1], second));
  say("");
}

// How a child's game ended, as its exit status. A win or a loss adds the time used, in STEPS.
const int FAULTY = 1, BAD_USAGE = 2, LATE = 3, CAN_START = 4, LOST = 10, WON = 70, STEPS = 50;

void leave(int status) {
  fflush(0);
  _exit(status);
}

void sayFailed(const string &reason, const string &fault) {
  const string detail = Text(PHRASE("by-bot")).with("bot", YOURS.name).with("fault", fault);
  say(Text(PHRASE("test-failed")).with("game", gameNumber).with("reason", reason)
          .with("detail", detail));
}

void failAs(int status, const string &reason, const string &fault) {
  if (!hadFaultBefore) showGame(), sayFailed(reason, fault);
  leave(isChild ? status : FAULTY);
}

void fail(const string &reason, const string &fault, int status = FAULTY) {
  if (!shotNumber) failAs(status, reason, fault);
  failAs(status, reason, Text(PHRASE("at-shot")).with("shot", shotNumber).with("fault", fault));
}

void failShot(const string &fault) {
  failAs(FAULTY, PHRASE("reason-move"),
         Text(PHRASE("bad-shot")).with("shot", shotNumber).with("fault", fault));
}

// ---- Watching your module ----

volatile bool isCalling;
volatile clock_t calledAt;
double usedBefore;  // in earlier calls
char *stackTop;

double secondsUsed() {
  return usedBefore + (isCalling ? double(clock() - calledAt) / CLOCKS_PER_SEC : 0);
}

void checkTime() {
#ifdef _WIN32
  if (!isChild) return;  // here clock() counts a stop at a breakpoint too
#endif
  if (secondsUsed() > SECONDS)
    fail(PHRASE("reason-time"), Text(PHRASE("late")).with("seconds", printed("%g", SECONDS)), LATE);
}

void onCrash(int which) {
  const char *phrase = PHRASE("killed"), *name = "Illegal instruction";
  if (which == SIGSEGV) phrase = PHRASE("bad-address"), name = "Segmentation fault";
  if (which == SIGFPE) phrase = PHRASE("divided-by-zero"), name = "Floating point exception";
  if (which == SIGABRT) phrase = PHRASE("aborted"), name = "Aborted";
  fail(PHRASE("reason-crash"), Text(phrase).with("signal", name));
}

void onExit() { fail(PHRASE("reason-crash"), TEXT("exited")); }

#ifdef _WIN32
Word __stdcall watchTime(void *) {
  for (;;) {
    Sleep(100);
    if (isCalling && secondsUsed() > SECONDS + 1) checkTime();
  }
}

void watchSystem() {
  Word thread;
  CreateThread(0, 0, watchTime, 0, 0, &thread);
}
#else
void onAlarm(int) {
  static int idleSeconds;
  static clock_t before;
  idleSeconds += clock() - before < CLOCKS_PER_SEC / 200;
  before = clock();
  if (isCalling) checkTime();
  if (idleSeconds > SECONDS + 2) fail(PHRASE("reason-time"), PHRASE("slept"), LATE);
  alarm(1);
}

void onBadAddress(int which, siginfo_t *fault, void *) {
  if (size_t(stackTop) - size_t(fault->si_addr) < (80 << 20))
    fail(PHRASE("reason-memory"), PHRASE("stack-overflow"));
  onCrash(which);
}

void watchSystem() {
  static char spare[1 << 18];  // to report on, once the stack is used up
  stack_t stack = stack_t();
  stack.ss_sp = spare, stack.ss_size = sizeof spare;
  sigaltstack(&stack, 0);
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_sigaction = onBadAddress, action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, 0);
  if (isChild) signal(SIGALRM, onAlarm), alarm(1);
}
#endif

void watch() {
  const int CRASHES[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL};
  for (int i = 0; i < 4; i++) signal(CRASHES[i], onCrash);
  atexit(onExit);
  watchSystem();
}

// Modules write a little past these arrays, and the contest lets them.
struct Lent {
  char before[64];
  tfield field;
  char after[1024];
  tmove moves[200];
} lent;

// Calls `init` if the player has no field yet, and else `makemove`.
void call(Player &player, int &r, int &c) {
  const bool isYours = player.bot == &YOURS;
  std::copy(player.heard.begin(), player.heard.end(), lent.moves);
  const char result = player.answers.empty() ? ' ' : player.answers[player.answers.size() - 1];
  calledAt = clock();
  isCalling = isYours;
  try {
    if (player.field.empty()) player.bot->init(lent.field);
    else player.bot->makemove(result, (int)player.heard.size(), lent.moves, r, c);
  } catch (const std::bad_alloc &) {
    fail(PHRASE("reason-memory"), PHRASE("allocation-refused"));
  } catch (const std::exception &error) {
    fail(PHRASE("reason-crash"), Text(PHRASE("threw")).with("text", error.what()));
  } catch (...) {
    fail(PHRASE("reason-crash"), PHRASE("threw-unknown"));
  }
  const double used = secondsUsed();
  isCalling = false;
  usedBefore = used;
  checkTime();
  player.heard.clear();
}

// ---- The referee ----

void setFleet(Player &player) {
  int r, c;
  memset(lent.field, 0, sizeof lent.field);
  call(player, r, c);
  player.field.assign((const char *)lent.field, 100);
  Cells blamed;
  const string flaw = fleetFlaw(player.field, blamed);
  if (!flaw.empty()) fail(PHRASE("reason-fleet"), flaw);
}

int askShot(Player &player) {
  int r = INT_MIN, c = INT_MIN;
  shotNumber = (int)player.shots.size() + 1;
  call(player, r, c);
  if (r == INT_MIN || c == INT_MIN) failShot(PHRASE("shot-not-set"));
  if (r < 0 || r > 9 || c < 0 || c > 9)
    failShot(Text(PHRASE("shot-off-field")).with("row", r).with("column", c));
  const int cell = 10 * r + c;
  for (int i = 0; i + 1 < shotNumber; i++)
    if (player.shots[i] == cell)
      failShot(Text(PHRASE("shot-repeated")).with("cell", cellName(cell)).with("first", i + 1));
  return cell;
}

char answer(const string &field, const Cells &shots) {
  if (field[shots.back()] != '#') return 'p';
  const Cells ship = shipAt(field, shots.back());
  for (size_t i = 0; i < ship.size(); i++)
    if (!has(shots, ship[i])) return 'w';
  return 'k';
}

const Bot &opponentIn(int game) { return OPPONENTS[(game - 1) / GAMES_EACH]; }

// Returns whether you won. After a fault it doesn't return.
bool play(unsigned long seed, int game) {
  char top;
  stackTop = &top, gameNumber = game, yourSide = (game + 1) % 2;
  players[yourSide].bot = &YOURS, players[1 - yourSide].bot = &opponentIn(game);
  opponentsRandom = (seed * 7919 + game * 2654435761UL) & 0x7FFFFFFF;
  srand((unsigned)(opponentsRandom * 69069 >> 1 & 0x3FFFFFFF));
  watch();
  setFleet(players[1 - yourSide]);
  setFleet(players[yourSide]);
  for (int side = 0;;) {
    Player &player = players[side], &other = players[1 - side];
    const int cell = askShot(player);
    player.shots.push_back(cell);
    const tmove move = {cell / 10, cell % 10, answer(other.field, player.shots)};
    player.answers += move.result;
    other.heard.push_back(move);
    const string &answers = player.answers;
    if (std::count(answers.begin(), answers.end(), 'k') == 10) return side == yourSide;
    if (move.result == 'p') side = 1 - side;
  }
}

// ---- All the games. As in the contest, each has a new process, with fresh global variables ----

// Runs this program again, and returns its exit status.
int runChild(const string &program, const string &arguments) {
  fflush(stdout);
#ifdef _WIN32
  (void)program;  // it lacks the letters that the system's code page does
  wchar_t path[2048] = {0};
  GetModuleFileNameW(0, path, 2047);
  const std::wstring rest(arguments.begin(), arguments.end());
  return _wsystem((L"\"\"" + std::wstring(path) + L"\" " + rest + L"\"").c_str());
#else
  string quoted;
  for (size_t i = 0; i < program.size(); i++)
    quoted += program[i] == '\'' ? string("'\\''") : string(1, program[i]);
  const int status = system(("exec '" + quoted + "' " + arguments).c_str());
  if (status % 128 == SIGINT) leave(130);
  return status % 128 ? -(status % 128) : status / 256;
#endif
}

void sayPassed(int game, int games, int wins) {
  say(Text(PHRASE("test-passed")).with("bot", YOURS.name).with("games", games)
          .with("opponent", opponentIn(game).name).with("wins", wins));
}

void playOne(unsigned long seed, int game) {
  const bool won = play(seed, game);
  showGame();
  sayPassed(game, 1, won);
  leave(0);
}

void explainChild(unsigned long seed, int game, int status) {
  gameNumber = game;
  if ((unsigned)status == 0xC00000FD)  // as Windows ends a process that has no stack left
    sayFailed(PHRASE("reason-memory"), PHRASE("stack-overflow"));
  else if (status != FAULTY && status != LATE)
    sayFailed(PHRASE("reason-crash"), Text(PHRASE("killed")).with("signal", status));
  if (status == FAULTY) {
    say(TEXT("again"));
    fflush(stdout);
    hadFaultBefore = true;
    play(seed, game);
    say(TEXT("not again"));
  } else {
    say(Text(TEXT("only")).with("game", game));
  }
  leave(FAULTY);
}

void playAll(const string &program, unsigned long seed) {
  int wins[GAMES / GAMES_EACH] = {0}, mostSteps = 0, game;
  for (game = 1; game <= GAMES; game++) {
    int status = runChild(program, "--seed " + number(seed) + " --child " + number(game));
    const bool won = status >= WON;
    const int steps = status - (won ? WON : LOST);
    if (steps < 0 || steps > STEPS) explainChild(seed, game, status);
    wins[(game - 1) / GAMES_EACH] += won;
    if (steps > mostSteps) mostSteps = steps;
  }
  play(seed, GAMES);  // here, to show it and for breakpoints
  showGame();
  for (game = 1; game <= GAMES; game += GAMES_EACH)
    sayPassed(game, GAMES_EACH, wins[(game - 1) / GAMES_EACH]);
  say("");
  say(Text(PHRASE("test-time-share")).with("seconds", printed("%g", SECONDS * mostSteps / STEPS))
          .with("share", number(100 * mostSteps / STEPS) + "%")
          .with("limit", printed("%g", SECONDS)));
  if (2 * mostSteps > STEPS) say(PHRASE("test-time-close"));
  leave(0);
}

}  // namespace

int main(int count, char **words) {
#ifdef _WIN32
  SetConsoleOutputCP(65001);  // UTF-8
#endif
  long seed = 1, game = 0;
  for (int i = 1; i < count; i += 2) {
    const string option = words[i];
    if (option == "--can-start") return CAN_START;
    char *end = words[i];
    const long value = i + 1 < count ? strtol(words[i + 1], &end, 10) : -1;
    isChild = option == "--child";
    const bool isGame = (isChild || option == "--game") && value >= 1 && value <= GAMES;
    if (*end || !(isGame || (option == "--seed" && value >= 0 && value <= 0x7FFFFFFF))) {
      say(Text(TEXT("usage")).with("games", GAMES));
      return BAD_USAGE;
    }
    (isGame ? game : seed) = value;
  }
  if (isChild) {
    const bool won = play(seed, game);
    leave((won ? WON : LOST) + std::min<int>(STEPS, 1 + (int)(STEPS * secondsUsed() / SECONDS)));
  }
  if (game) playOne(seed, game);
  if (count && system(0) && runChild(words[0], "--can-start") == CAN_START) playAll(words[0], seed);
  say(TEXT("one game"));
  playOne(seed, 1);
}
