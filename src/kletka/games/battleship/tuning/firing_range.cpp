// The loops of tuning, round the very code that ships. See firing_range.py for what they take.
#include <stdint.h>
#include <stdlib.h>

#include <algorithm>

static uint64_t state;
static inline int quickRand() {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 33;
}
static_assert(RAND_MAX == 0x7fffffff);
#define rand quickRand
#include "counter.cpp"

using namespace champion;

namespace {

enum { NOWHERE = -1, MOST_SHOTS = 100 };

typedef unsigned __int128 Mask;
Mask deckMask[BERTHS], footprint[BERTHS];
float decksAshore[BERTHS];
std::vector<int> berthsOf[5];

int count(Mask cells) { return __builtin_popcountll(cells) + __builtin_popcountll(cells >> 64); }

// ---- Placing

int shipsIn(const int layout[]) { return std::find(layout, layout + SHIPS, NOWHERE) - layout; }

// Each adds to the logarithm of a berth's chance; [0] is for long ships and [1] for one-deckers.
struct Placer {
  float packing[2];  // for each cell of open water that it spares
  float shore[2];    // for lying wholly on the border
};

// Draws a berth among the other ships. If `shove`, one-deckers in the way are lifted.
bool moor(int fleet[], int ship, const Placer &placer, bool shove) {
  bool single = ship >= LONG_SHIPS;
  Mask taken = 0, covered = 0;
  for (int other = 0; other < SHIPS; other++) {
    if (other == ship || fleet[other] == NOWHERE) continue;
    if (single || other < LONG_SHIPS) covered |= footprint[fleet[other]];
    if (single || other < LONG_SHIPS || !shove) taken |= footprint[fleet[other]];
  }
  int option[2 * AREA], options = 0;
  float weight[2 * AREA];
  for (int b : berthsOf[DECKS[ship]]) option[options] = b, options += !(deckMask[b] & taken);
  if (!options) return false;
  for (int i = 0; i < options; i++)
    weight[i] = placer.shore[single] * decksAshore[option[i]] -
                placer.packing[single] * count(footprint[option[i]] & ~covered);
  for (int i = 0; i < options; i++) weight[i] = expf(weight[i]);
  fleet[ship] = option[draw(weight, options)];
  for (int other = LONG_SHIPS; !single && other < SHIPS; other++)
    if (fleet[other] != NOWHERE && footprint[fleet[ship]] & deckMask[fleet[other]])
      fleet[other] = NOWHERE;
  return true;
}

// ---- Shooting

// The fleet under fire.
struct Enemy {
  const int *fleet;
  int owner[AREA], left[SHIPS], afloat = SHIPS;

  explicit Enemy(const int *berthsTaken) : fleet(berthsTaken) {
    std::fill_n(owner, AREA, NOWHERE);
    std::copy_n(DECKS, SHIPS, left);
    for (int ship = 0; ship < SHIPS; ship++)
      for (int i = 0; i < DECKS[ship]; i++) owner[berths[fleet[ship]].deck[i]] = ship;
  }

  char fire(int cell) {
    if (owner[cell] == NOWHERE) return 'p';
    if (--left[owner[cell]]) return 'w';
    afloat--;
    return 'k';
  }
};

// Fires at a cell, and on a hit goes on at random until that ship sinks. Returns the misses.
int fireAndFinish(Enemy &enemy, int cell, Mask &known) {
  int ship = enemy.owner[cell], bow = cell, stern = cell, misses = 0;
  for (char answer; (answer = enemy.fire(cell)) != 'k';) {
    known |= Mask(1) << cell;
    if (ship == NOWHERE) return 1;
    if (answer == 'p') misses++;
    if (answer == 'w') bow = std::min(bow, cell), stern = std::max(stern, cell);
    int option[4], options = 0;
    for (int step : {1, (int)ROW})
      if (bow == stern || (stern - bow < ROW) == (step == 1))
        for (int end : {bow - step, stern + step})
          if (sea[end] && !(known >> end & 1)) option[options++] = end;
    cell = option[below(options)];
  }
  known |= footprint[enemy.fleet[ship]];
  return misses;
}

// A rough forecast of a game's misses, by one who sees the fleet. It takes each cell to be shot at
// a random time, the sooner the more the gunner likes it now. It need only tell good luck from bad.
struct Forecast {
  static constexpr float LEAST_RATE = 0.4f, LONG_RATE = 1.5f, LONG_WAIT = 0.4f, FINISHING = 0.4f;

  const Enemy &enemy;
  const Chart &chart;
  float rate[AREA];
  float open[AREA];      // 1 for unknown water beside no ship
  float exposure[AREA];  // the chance that water beside an unfound ship is shot before that ship
  float wait[SHIPS], lastWait, searching, now;

  Forecast(const Enemy &itsEnemy, const Chart &itsChart) : enemy(itsEnemy), chart(itsChart) {
    std::fill_n(rate, AREA, 1);
  }

  bool unfound(int ship) const { return enemy.left[ship] == DECKS[ship]; }
  static float finishing(int ship) { return ship < LONG_SHIPS ? FINISHING : 0; }
  float searched(int cell, float time) const { return rate[cell] * time / (rate[cell] * time + 1); }

  float search(float time) const {
    float sum = 0;
    for (int i = 0; i < AREA; i++) sum += open[i] * searched(i, time);
    return sum;
  }

  void update(const Targets &targets, const Aim &aim) {
    if (!chart.wounds) {
      std::fill_n(rate, AREA, LEAST_RATE);
      for (int t = 0; t < targets.count; t++)
        rate[targets.cell[t]] += aim.chance[t] * targets.count;
    }
    float rival[AREA] = {0};  // the rate of the ships that would give a cell away
    now = chart.misses, lastWait = 0;
    for (int ship = 0; ship < SHIPS; ship++) {
      if (!enemy.left[ship]) continue;
      const Berth &berth = berths[enemy.fleet[ship]];
      float found = 0;
      for (int i = 0; i < berth.decks; i++)
        found += rate[berth.deck[i]], rival[berth.deck[i]] = 1e6f;
      found *= !unfound(ship) ? 1e6f : ship < LONG_SHIPS ? LONG_RATE : 1;
      for (int i = 0; i < berth.rimCells; i++) rival[berth.rim[i]] += found;
      lastWait += wait[ship] = (ship < LONG_SHIPS ? LONG_WAIT : 1) / found;
      now += unfound(ship) * finishing(ship);
    }
    for (int i = 0; i < AREA; i++) {
      open[i] = rival[i] == 0 ? chart.unknown[i] : 0;
      now += exposure[i] = (chart.unknown[i] - open[i]) * rate[i] / (rate[i] + rival[i]);
    }
    now += searching = search(lastWait);
  }

  float afterMiss(int cell) const {
    return now + 1 - exposure[cell] - open[cell] * searched(cell, lastWait);
  }

  float afterHit(int ship) const {
    if (!unfound(ship)) return now;
    const Berth &berth = berths[enemy.fleet[ship]];
    float saved = finishing(ship) + searching - search(std::max(lastWait - wait[ship], 0.0f));
    for (int i = 0; i < berth.rimCells; i++) saved += exposure[berth.rim[i]];
    return now - saved;
  }
};

float interpolate(const float costs[], float misses) {
  int whole = (int)misses;
  return costs[whole] + (misses - whole) * (costs[whole + 1] - costs[whole]);
}

// A shot that had a choice, as the gradient needs it.
struct Shot {
  Targets targets;
  Aim aim;
  float cost[AREA];  // by target, as forecast
  float expected;
  int taken;
};
Shot shots[MOST_SHOTS];

// Adds the gradient of the sum of each target's score times its `pull`, by whole weights.
void addGradient(const Shot &shot, const float pull[], Gunner &gradient) {
  typedef float Lanes __attribute__((vector_size(32), aligned(4)));
  enum { GROUPS = NEURONS / 8 };
  static_assert(NEURONS % 8 == 0 && CELL_FEATURES % 2 == 0);
  const Targets &targets = shot.targets;
  Lanes back[AREA][GROUPS], bias[GROUPS] = {}, output[GROUPS] = {};
  float byCell[AREA] = {0}, direct[CELL_FEATURES];
  for (int t = 0; t < targets.count; t++) {
    byCell[targets.cell[t]] = pull[t];
    for (int n = 0; n < GROUPS; n++) {
      Lanes neuron = ((const Lanes *)shot.aim.neuron[t])[n];
      Lanes through = ((const Lanes *)shot.aim.output)[n] * (100 * pull[t]);
      bias[n] += back[t][n] = neuron > 0 ? through : Lanes{};
      output[n] += neuron * (pull[t] / 100);
    }
  }
  for (int f = 0; f < CELL_FEATURES; f += 2) {
    Lanes sum[2][GROUPS] = {};
    for (int t = 0; t < targets.count; t++)
      for (int k = 0; k < 2; k++)
        for (int n = 0; n < GROUPS; n++)
          sum[k][n] += back[t][n] * targets.feature[f + k][targets.cell[t]];
    for (int k = 0; k < 2; k++)
      for (int n = 0; n < GROUPS; n++) ((Lanes *)gradient.input[f + k])[n] += sum[k][n];
  }
  for (int f = 0; f < CELL_FEATURES; f++) {
    float sum = 0;
    for (int i = 0; i < AREA; i++) sum += byCell[i] * targets.feature[f][i];
    direct[f] = sum;
  }
  for (int g = 0; g < GAME_FEATURES; g++) {
    for (int n = 0; n < GROUPS; n++) {
      ((Lanes *)gradient.bias[g])[n] += bias[n] * targets.game[g];
      ((Lanes *)gradient.output[g])[n] += output[n] * targets.game[g];
    }
    for (int f = 0; f < CELL_FEATURES; f++) gradient.direct[g][f] += direct[f] * targets.game[g];
  }
}

struct Lesson {
  float entropy;  // the reward for a shot's randomness
  float memory;   // how much of a later surprise is laid to a shot, for each shot between
};

// Policy gradient. The forecast accounts for every target; what it got wrong is laid to the one
// that was taken.
void learnFrom(int shotCount, float cost, float weight, const Lesson &lesson, Gunner &gradient) {
  float surprise = 0, next = cost;
  for (int s = shotCount - 1; s >= 0; s--) {
    const Shot &shot = shots[s];
    const float *chance = shot.aim.chance;
    surprise = lesson.memory * surprise + next - shot.cost[shot.taken];
    next = shot.expected;
    float pull[AREA], mean = 0;
    for (int t = 0; t < shot.targets.count; t++) {
      pull[t] = shot.cost[t] - shot.expected + lesson.entropy * logf(chance[t]);
      mean += chance[t] * pull[t];
    }
    for (int t = 0; t < shot.targets.count; t++)
      pull[t] = weight * chance[t] * (pull[t] - mean - surprise);
    pull[shot.taken] += weight * surprise;
    addGradient(shot, pull, gradient);
  }
}

}  // namespace

extern "C" {

void seed_draws(int seed) { state = seed; }

void prepare(Berth *copy) {
  surveyField();
  for (auto &list : berthsOf) list.clear();
  for (int b = 0; b < BERTHS; b++) {
    const Berth &berth = copy[b] = berths[b];
    decksAshore[b] = 1;
    for (int i = 0; i < berth.decks; i++) {
      deckMask[b] |= Mask(1) << berth.deck[i];
      if (nearInset[berth.deck[i]] > 0) decksAshore[b] = 0;
    }
    footprint[b] = deckMask[b];
    for (int i = 0; i < berth.rimCells; i++) footprint[b] |= Mask(1) << berth.rim[i];
    berthsOf[berth.decks].push_back(b);
  }
}

void stir(int games, int (*fleets)[SHIPS], const Placer *placers, const int *lifted, int shove) {
  for (int game = 0; game < games; game++) {
    int fleet[SHIPS], ship;
    std::copy_n(fleets[game], SHIPS, fleet);
    for (ship = 0; ship < SHIPS; ship++)
      if (lifted[game] >> ship & 1) fleet[ship] = NOWHERE;
    for (ship = 0; ship < SHIPS; ship++)
      if (fleet[ship] == NOWHERE && !moor(fleet, ship, placers[game], shove)) break;
    if (ship == SHIPS) std::copy_n(fleet, SHIPS, fleets[game]);
  }
}

void strew(int games, int (*fleets)[SHIPS]) {
  for (int game = 0; game < games; game++) strewSingles(fleets[game], shipsIn(fleets[game]));
}

void reveal(int count, const int (*layouts)[SHIPS], const float *shares) {
  counter::suspects.clear();
  for (int n = 0; n < count; n++) counter::learnLayout(layouts[n], shipsIn(layouts[n]), shares[n]);
}

// `fair` gets each game's cost less its luck: the same on average, and far steadier.
void shoot(int games, const int (*fleets)[SHIPS], const Style *styles, int informed,
           const Gunner *gunner, const float *costs, int *misses, float *fair,
           const float *weights, const Lesson *lesson, Gunner *gradient) {
  static Chart fresh;
  fresh.start(styles);
  for (int game = 0; game < games; game++) {
    chart = fresh;
    Enemy enemy(fleets[game]);
    Forecast forecast(enemy, chart);
    counter::Cells hits;
    if (informed) counter::forgetAnswers();
    float luck = 0;
    int shotCount = 0;
    while (enemy.afloat) {
      Shot &shot = shots[gradient ? shotCount : 0];
      if (informed)
        counter::inferExactly(chart, hits, belief);
      else
        infer(chart, belief);
      listTargets(chart, belief, shot.targets);
      int cell = shot.targets.count ? shot.targets.cell[0] : hastyShot();
      if (shot.targets.count > 1) {
        shot.aim.take(*gunner, shot.targets);
        shot.taken = shot.aim.choose(shot.targets, chart);
        cell = shot.targets.cell[shot.taken];
        forecast.update(shot.targets, shot.aim);
        float hit[SHIPS], miss[AREA];
        for (int ship = 0; ship < SHIPS; ship++) hit[ship] = forecast.afterHit(ship);
        for (int i = 0; i < AREA; i++) miss[i] = forecast.afterMiss(i);
        shot.expected = 0;
        for (int t = 0; t < shot.targets.count; t++) {
          int target = shot.targets.cell[t], ship = enemy.owner[target];
          shot.cost[t] = interpolate(costs, ship == NOWHERE ? miss[target] : hit[ship]);
          shot.expected += shot.aim.chance[t] * shot.cost[t];
        }
        luck += shot.cost[shot.taken] - shot.expected;
        shotCount++;
      }
      char answer = enemy.fire(cell);
      hits[cell] = answer != 'p';
      chart.note(cell, answer);
    }
    misses[game] = chart.misses;
    fair[game] = costs[chart.misses] - luck;
    if (gradient) learnFrom(shotCount, costs[chart.misses], weights[game], *lesson, *gradient);
  }
}

// Takes the cells by their `turn`, at random within one, and finishes a wounded ship first.
void shoot_blindly(int games, const int (*fleets)[SHIPS], const int *turn, int *misses) {
  std::vector<int> order = berthsOf[1], peers(order.size());
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return turn[a] < turn[b]; });
  for (int n = 99; n >= 0; n--)
    peers[n] = n < 99 && turn[order[n]] == turn[order[n + 1]] ? peers[n + 1] + 1 : 1;
  for (int game = 0; game < games; game++) {
    Enemy enemy(fleets[game]);
    Mask known = 0;
    misses[game] = 0;
    for (int n = 0; enemy.afloat; n++) {
      std::swap(order[n], order[n + below(peers[n])]);
      if (!(known >> order[n] & 1)) misses[game] += fireAndFinish(enemy, order[n], known);
    }
  }
}
}
