// Training's inner loops, around the champion's own code. simulator.py explains the arguments.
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

enum { UNPLACED = -1, NO_SHIP = -1, MAX_SHOTS = 100 };

typedef unsigned __int128 Mask;
Mask deckMask[BERTHS], footprint[BERTHS];
float onBorder[BERTHS];
std::vector<int> berthsOf[5];

int count(Mask cells) { return __builtin_popcountll(cells) + __builtin_popcountll(cells >> 64); }

// ---- Placing

int shipsIn(const int layout[]) { return std::find(layout, layout + SHIPS, UNPLACED) - layout; }

// Each adds to the logarithm of a berth's chance; [0] is for long ships and [1] for one-deckers.
struct Placer {
  float packing[2];  // for each cell of open water that it saves
  float border[2];   // for lying wholly on the border
};

// Draws a berth among the other ships. If `displace`, one-deckers in the way are removed.
bool placeShip(int fleet[], int ship, const Placer &placer, bool displace) {
  bool single = ship >= LONG_SHIPS;
  Mask taken = 0, covered = 0;
  for (int other = 0; other < SHIPS; other++) {
    if (other == ship || fleet[other] == UNPLACED) continue;
    if (single || other < LONG_SHIPS) covered |= footprint[fleet[other]];
    if (single || other < LONG_SHIPS || !displace) taken |= footprint[fleet[other]];
  }
  int option[2 * AREA], options = 0;
  float weight[2 * AREA];
  for (int b : berthsOf[DECKS[ship]]) option[options] = b, options += !(deckMask[b] & taken);
  if (!options) return false;
  for (int i = 0; i < options; i++)
    weight[i] = placer.border[single] * onBorder[option[i]] -
                placer.packing[single] * count(footprint[option[i]] & ~covered);
  for (int i = 0; i < options; i++) weight[i] = expf(weight[i]);
  fleet[ship] = option[draw(weight, options)];
  for (int other = LONG_SHIPS; !single && other < SHIPS; other++)
    if (fleet[other] != UNPLACED && footprint[fleet[ship]] & deckMask[fleet[other]])
      fleet[other] = UNPLACED;
  return true;
}

// ---- Shooting

// The fleet under fire.
struct Enemy {
  const int *fleet;
  int owner[AREA], left[SHIPS], afloat = SHIPS;

  explicit Enemy(const int *berthsTaken) : fleet(berthsTaken) {
    std::fill_n(owner, AREA, NO_SHIP);
    std::copy_n(DECKS, SHIPS, left);
    for (int ship = 0; ship < SHIPS; ship++)
      for (int i = 0; i < DECKS[ship]; i++) owner[berths[fleet[ship]].deck[i]] = ship;
  }

  char fire(int cell) {
    if (owner[cell] == NO_SHIP) return 'p';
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
    if (ship == NO_SHIP) return 1;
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

// A rough forecast of a game's misses, made with the fleet in view. It has each cell shot at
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
Shot shots[MAX_SHOTS];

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

// Policy gradient. The forecast accounts for every target, and its error is charged to the one that
// was taken. `entropy` is the reward for a shot's randomness.
void learnFrom(int shotCount, float cost, float weight, float entropy, Gunner &gradient) {
  const float DECAY = 0.97f;  // of a later error's effect on a shot, for each shot between
  float error = 0, next = cost;
  for (int s = shotCount - 1; s >= 0; s--) {
    const Shot &shot = shots[s];
    const float *chance = shot.aim.chance;
    error = DECAY * error + next - shot.cost[shot.taken];
    next = shot.expected;
    float pull[AREA], mean = 0;
    for (int t = 0; t < shot.targets.count; t++) {
      pull[t] = shot.cost[t] - shot.expected + entropy * logf(chance[t]);
      mean += chance[t] * pull[t];
    }
    for (int t = 0; t < shot.targets.count; t++)
      pull[t] = weight * chance[t] * (pull[t] - mean - error);
    pull[shot.taken] += weight * error;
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
    onBorder[b] = 1;
    for (int i = 0; i < berth.decks; i++) {
      deckMask[b] |= Mask(1) << berth.deck[i];
      if (nearInset[berth.deck[i]] > 0) onBorder[b] = 0;
    }
    footprint[b] = deckMask[b];
    for (int i = 0; i < berth.rimCells; i++) footprint[b] |= Mask(1) << berth.rim[i];
    berthsOf[berth.decks].push_back(b);
  }
}

void redraw(int games, int (*fleets)[SHIPS], const Placer *placers, const int *shipsToMove,
            int displace) {
  for (int game = 0; game < games; game++) {
    int fleet[SHIPS], ship;
    std::copy_n(fleets[game], SHIPS, fleet);
    for (ship = 0; ship < SHIPS; ship++)
      if (shipsToMove[game] >> ship & 1) fleet[ship] = UNPLACED;
    for (ship = 0; ship < SHIPS; ship++)
      if (fleet[ship] == UNPLACED && !placeShip(fleet, ship, placers[game], displace)) break;
    if (ship == SHIPS) std::copy_n(fleet, SHIPS, fleets[game]);
  }
}

void complete(int games, int (*fleets)[SHIPS]) {
  for (int game = 0; game < games; game++) strewSingles(fleets[game], shipsIn(fleets[game]));
}

void reveal(int count, const int (*layouts)[SHIPS], const float *shares) {
  counter::suspects.clear();
  for (int n = 0; n < count; n++) counter::learnLayout(layouts[n], shipsIn(layouts[n]), shares[n]);
}

// `smoothed` gets each game's cost less its luck: the same on average, and far steadier.
void shoot(int games, const int (*fleets)[SHIPS], const Style *styles, int informed,
           const Gunner *gunner, const float *costs, int *misses, float *smoothed,
           const float *weights, const float *entropy, Gunner *gradient) {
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
          shot.cost[t] = interpolate(costs, ship == NO_SHIP ? miss[target] : hit[ship]);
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
    smoothed[game] = costs[chart.misses] - luck;
    if (gradient) learnFrom(shotCount, costs[chart.misses], weights[game], *entropy, *gradient);
  }
}

// Takes the cells by their `priority`, at random among equals, and finishes a wounded ship first.
void shoot_blindly(int games, const int (*fleets)[SHIPS], const int *priority, int *misses) {
  std::vector<int> order = berthsOf[1], ties(order.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return priority[a] < priority[b]; });
  for (int n = 99; n >= 0; n--)
    ties[n] = n < 99 && priority[order[n]] == priority[order[n + 1]] ? ties[n + 1] + 1 : 1;
  for (int game = 0; game < games; game++) {
    Enemy enemy(fleets[game]);
    Mask known = 0;
    misses[game] = 0;
    for (int n = 0; enemy.afloat; n++) {
      std::swap(order[n], order[n + below(ties[n])]);
      if (!(known >> order[n] & 1)) misses[game] += fireAndFinish(enemy, order[n], known);
    }
  }
}
}
