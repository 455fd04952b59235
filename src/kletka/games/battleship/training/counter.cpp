// The best response to the champion, built on its code. It keeps the chance of every one of the
// champion's layouts, aims by a GUNNER trained on that knowledge, and always sets the one FLEET
// that costs the champion the most.
#define init championInit
#define makemove championMove
#include "champion.cpp"
#undef init
#undef makemove

#include <bitset>
#include <vector>

namespace counter {

using namespace champion;

static const char FLEET[] = {
  ""
};

typedef std::bitset<AREA> Cells;

struct Suspect {
  Cells decks, singles, hideouts;  // of the ships in the layout; where the others may be
  int ships, berth[SHIPS];
  float chanceEachWay;
  unsigned char isHideout[AREA];
};

static std::vector<Suspect> suspects;
static std::vector<int> agreeing;  // the suspects that agree with every answer so far

// The ways to choose the cells of so many one-deckers, were they allowed to touch.
static float ways(int cells, int singles) {
  static const float FACTORIAL[] = {1, 1, 2, 6, 24};
  float product = 1;
  for (int i = 0; i < singles; i++) product *= cells - i;
  return product / FACTORIAL[singles];
}

static void learnLayout(const int fleet[], int ships, float share) {
  Suspect suspect;
  Grid open = sea;
  int i;
  suspect.ships = ships;
  for (int ship = 0; ship < ships; ship++) {
    const Berth &berth = berths[suspect.berth[ship] = fleet[ship]];
    for (i = 0; i < berth.decks; i++) suspect.decks.set(berth.deck[i]);
    if (berth.decks == 1) suspect.singles.set(fleet[ship]);
    crossOut(open, berth);
  }
  EACH_CELL(i) suspect.hideouts[i] = (suspect.isHideout[i] = open[i] > 0) > 0;
  // Only one-deckers that keep apart are drawn, which makes each such way likelier.
  int cells = (int)suspect.hideouts.count(), strewn = SHIPS - ships;
  suspect.chanceEachWay = share / ways(cells, strewn);
  for (i = 0; i < strewn * (strewn - 1) / 2; i++) suspect.chanceEachWay /= 1 - 6.4f / cells;
  suspects.push_back(suspect);
}

static void forgetAnswers() {
  agreeing.resize(suspects.size());
  for (size_t i = 0; i < agreeing.size(); i++) agreeing[i] = (int)i;
}

// `hits` are all the decks hit so far. With no suspect left, it infers as the champion does.
static void inferExactly(const Chart &chart, const Cells &hits, Belief &belief) {
  Cells unknown, longHits = hits;
  int i, shape;
  EACH_CELL(i) {
    if (chart.unknown[i]) unknown.set(i);
    if (!chart.unshared[i]) longHits.reset(i);
  }
  const Cells water = ~(unknown | hits);
  float apart[5] = {1, 1}, pair = 1 - 6.4f / 58;
  for (i = 2; i <= 4; i++) apart[i] = apart[i - 1] * powf(pair, i - 1.0f);

  float mass[BERTHS] = {0}, strewnMass[AREA] = {0}, total = 0;
  size_t kept = 0;
  for (size_t n = 0; n < agreeing.size(); n++) {
    const Suspect &suspect = suspects[agreeing[n]];
    if ((suspect.decks & water).any() || (longHits & ~suspect.decks).any()) continue;
    int strewn = chart.afloat[1] - (int)(suspect.singles & unknown).count();
    int left = (int)(suspect.hideouts & unknown).count();
    if (strewn < 0 || left < strewn) continue;
    agreeing[kept++] = agreeing[n];
    float chance = suspect.chanceEachWay * ways(left, strewn) * apart[strewn];
    float each = left ? chance * strewn / left : 0;
    for (i = 0; i < suspect.ships; i++) mass[suspect.berth[i]] += chance;
    EACH_CELL(i) strewnMass[i] += suspect.isHideout[i] * each;
    total += chance;
  }
  agreeing.resize(kept);
  if (total == 0) return infer(chart, belief);

  for (shape = 0; shape < SHAPES; shape++)
    EACH_CELL(i) belief.ships[shape][i] = mass[AREA * shape + i] / total * chart.open[i];
  // The gunner has no use for styles; in their place it is told how much is still in doubt.
  memset(belief.opinion, 0, sizeof belief.opinion);
  memset(belief.style, 0, sizeof belief.style);
  EACH_CELL(i) belief.ships[0][i] *= chart.unknown[i];
  belief.style[0] = belief.ships[0].total();
  belief.style[1] = logf((float)kept) / 4;
  EACH_CELL(i) belief.ships[0][i] += strewnMass[i] / total * chart.unknown[i];
}

static Cells hits;

}  // namespace counter

void init(tfield &field) {
  using namespace counter;
  int fleet[SHIPS];
  surveyField();
  suspects.clear();
  for (int n = 0; n < 8 * LAYOUT_COUNT; n++) {
    int ships = setShips(fleet, LAYOUTS[n / 8].ships, n % 8);
    learnLayout(fleet, ships, (float)LAYOUTS[n / 8].share);
  }
  forgetAnswers();
  hits.reset();
  chart.start(STYLES);
  setShips(fleet, FLEET, 0);
  drawFleet(fleet, field);
}

void makemove(char result, int, tmove[], int &r, int &c) {
  using namespace counter;
  if (result != ' ') chart.note(lastShot, result), hits[lastShot] = result != 'p';
  inferExactly(chart, hits, belief);
  lastShot = aimedShot();
  r = lastShot / ROW;
  c = lastShot % ROW;
}
