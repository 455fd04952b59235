// The champion. Both sides must hit twenty decks, so whoever misses less wins, and most misses go
// on the search for the four one-deckers.
//
//   Hiding.     The long ships are packed as in one of the LAYOUTS, often with a one-decker in a
//               nook beside them. The other one-deckers may be anywhere in the wide sea left.
//   Inferring.  Every answer is evidence on which of the STYLES placed the enemy's long ships, and
//               so on where the rest of them lie.
//   Aiming.     A small network, the GUNNER, gives each cell its chance of being the next shot. It
//               is trained against fleets that adapt to it, so that no hiding place is much safer
//               than another.
//
// The tables are written by `python -m kletka.battleship.tuning`.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

namespace champion {

// A cell is ROW * row + column; the eleventh column is land, so that no step wraps round. A berth
// is a place where a ship can lie: AREA * shape + its first deck. Shape 0 is the one-decker; then
// come the two-, three- and four-decker, each across and down. A rim is the water beside a ship.
enum { ROW = 11, AREA = 112, SHAPES = 7, BERTHS = SHAPES * AREA, SHIPS = 10, LONG_SHIPS = 6 };
enum { SLOTS = 65, STYLE_COUNT = 5, ANYWHERE = 0, TIGHT = 1 };
enum { CELL_FEATURES = 26, GAME_FEATURES = 13, NEURONS = 24 };

// How often it is played, and its ships from the longest: the first deck, and - across or | down.
struct Layout {
  int share;
  const char *ships;
};

// A kind of enemy, as if he placed his long ships one after another. Each number adds so many
// hundredths to the logarithm of a chance.
struct Style {
  float prior;
  float sharedRim;    // for each cell that a ship's rim shares with the rims of those before it
  float slot[SLOTS];  // berths that are mirror images or turns of each other share a slot
};

// A cell's score is linear in its features and in one layer of rectified neurons. The weights of
// both, and the neurons' biases, are in turn linear in the state of the game. All in hundredths.
struct Gunner {
  float input[CELL_FEATURES][NEURONS];
  float bias[GAME_FEATURES][NEURONS];
  float output[GAME_FEATURES][NEURONS];
  float direct[GAME_FEATURES][CELL_FEATURES];
};

static const Layout LAYOUTS[] = {
  {99,"a0- a5- a9| c0| f0| i0| c7-"}, {77,"a2- a9| h9| a0| a7| e9| d7-"},
  {72,"a0- a9| h9| a5| a7| e9| d7-"}, {66,"a3- j0- j4- a0- a8- j8-"},
  {65,"a2- a0| h0| a7| a9| e0| c2-"}, {56,"a2- a7- a0| c9| f9| i9| c2-"},
  {56,"a0- a5- e0| c0- a9| i0| c3-"}, {55,"a0- j0- f0| a5- a8- c0| h2- c2-"},
  {55,"a0- a5- c0| j0- a9| g0|"}, {52,"a2- a7- j0- a0| d0| g0| c2-"},
  {52,"a0- a5- f0| j0- a9| c0|"}, {52,"a2- a7- a0| h0- j0- e0| c2-"},
  {51,"a0- j0- f0| a5- a8- c0| h2-"}, {47,"a2- d0| h0| a0| a7| a9| c2-"},
  {46,"a3- c0- e0| a0- a8- i0| e2-"}, {45,"a0- c0- e0| a5- a8- i0|"},
  {43,"a0- a5- j7- a9| d9| g9| c7-"}, {43,"a0- a9| e9| a5| a7| i9| d7-"},
  {43,"a0- a5- h0| c0- a9| e0| c3-"}, {43,"a0- a5- a9| c0| f0| i0|"},
  {42,"a0- c7- e9| a5- a8- i9| e7-"}, {42,"a3- j0- c0| a0- a8- g0| h2-"},
  {42,"a2- a7- h9| c8- a0| e9|"}, {41,"a0- j0- j7- a5- a8- j4-"},
  {39,"a2- a7- c9| j8- a0| g9| c7-"}, {39,"a2- a7- a0| c9| f9| i9| c7-"},
  {39,"a0- c7- e9| a5- a8- i9| c5-"}, {39,"a0- c0- h0| a5- a8- e0| c4-"},
  {38,"a0- a5- c0| j8- a9| i0| g0-"}, {38,"a0- j0- f0| a5- a8- c0| c2-"},
  {38,"a0- a5- a9| c0| f0| i0| c2-"}, {37,"a2- a7- j5- j0- a0| i9| j3-"},
  {37,"a2- a7- h9| c8- a0| e9| c6-"}, {36,"a2- d9| h9| a0| a7| a9|"},
  {35,"a0- j7- f9| a5- a8- c9|"}, {35,"a0- d9| h9| a5| a7| a9|"},
  {34,"a0- j0- j4- a5- a8- j8-"}, {34,"a0- j7- f9| a5- a8- c9| h7-"},
  {34,"a2- a7- a0| c9| f9| i9|"}, {34,"a0- c7- h9| a5- a8- e9| e7-"},
  {33,"a0- a5- c0| j0- a9| g0| c2-"}, {33,"a2- a0| e0| a7| a9| i0|"},
  {32,"a0- c0- e0| a5- a8- i0| j9-"}, {31,"a0- a5- a9| h8- j8- e9| c7-"},
  {31,"a2- a7- e9| c8- a0| i9| c6-"}, {31,"a2- a9| e9| a0| a7| i9| d7-"},
  {31,"a0- j0- c0| a5- a8- g0| h2-"}, {31,"a0- a5- a9| h8- j8- e9| j0-"},
  {31,"a0- j3- j7- a5- a8- j0-"}, {29,"a0- j0- c0| a5- a8- g0| c2-"},
  {29,"a0- c0- e0| a5- a8- i0| j9- e2-"}, {29,"a3- j0- j7- a0- a8- j4-"},
  {29,"a0- c0- e0| a5- a8- i0| c4-"}, {29,"a0- c0- h0| a5- a8- e0|"},
  {28,"a0- a5- e0| c0- a9| i0| j9- c3-"}, {28,"a0- c0- h0| a5- a8- e0| e2-"},
  {28,"a0- a5- a9| c0| f0| i0| j9-"}, {28,"a0- a5- a9| j0- j3- j8- j6-"},
  {28,"a2- a7- f9| j8- a0| c9|"}, {28,"a0- j7- h0| a5- a8- e0| c0-"},
  {27,"a0- j0- c0| a5- a8- g0|"}, {27,"a2- a7- f9| j8- a0| c9| c7-"},
  {27,"a2- a0| h0| a7| a9| e0| j9-"}, {27,"a0- a5- e0| c0- a9| i0|"},
  {27,"a0- a5- j7- a9| d9| g9|"}, {27,"a2- d9| h9| a0| a7| a9| d7-"},
  {27,"a0- c0- e0| a5- a8- i0| e2-"}, {26,"a2- a7- c9| j8- a0| g9|"},
  {26,"a3- c0- e0| a0- a8- i0| c4-"}, {26,"a0- j7- c9| a5- a8- g9| h7-"},
  {26,"a2- a7- a0| c9| f9| i9| j0-"}, {26,"a0- a5- d9| h8- j8- a9| c7-"},
  {26,"a0- d9| h9| a5| a7| a9| d7-"}, {26,"a2- a7- a0| h0- j0- e0|"},
  {26,"a2- a7- a0| h0- j0- e0| j9-"}, {25,"a0- a5- a9| j0- j3- j6- j9-"},
  {25,"a0- j7- c9| a5- a8- g9| j0- c7-"}, {25,"a2- a9| h9| a0| a7| e9| j0-"},
  {24,"a0- a5- e0| j8- a9| i0| c0-"}, {24,"a0- c7- h9| a5- a8- e9|"},
  {24,"a0- a7- h9| j0- j3- j6- a5-"}, {24,"a3- c0- h0| a0- a8- e0| c4-"},
  {24,"a0- a5- j7- a9| d9| g9| h7-"}, {24,"a2- a7- j2- j8- a0| i0| j6-"},
  {23,"a2- a7- a0| c2- c5- c8-"}, {23,"a2- a7- j0- a0| d0| g0|"},
  {23,"a0- j0- j7- a5- a8- j4- c0-"}, {23,"a0- a5- a9| c0- c3- c6- j9-"},
  {23,"a0- a5- a9| c0- c3- c6- j0-"}, {23,"a2- d0| h0| a0| a7| a9|"},
  {23,"a2- a7- a0| c2- c5- c8- j9-"}, {23,"a2- a0| h0| a7| a9| e0| j9- c2-"},
  {22,"a0- a9| h9| a5| a7| e9| j0-"}, {22,"a0- a5- e9| c8- i0| i9| a9-"},
  {22,"a2- a7- f9| j8- a0| c9| j0- c7-"}, {22,"a0- c7- h9| a5- a8- e9| j0-"},
  {22,"a0- c7- e9| a5- a8- i9|"}, {22,"a0- j0- f0| a5- a8- c0| j9- c2-"},
  {22,"a3- c0- h0| a0- a8- e0| e2-"}, {22,"a0- a5- c0| j8- a9| g0| j0-"},
  {22,"a2- a7- f9| j8- a0| c9| j0-"}, {22,"a0- a5- a9| c0- c3- c6-"},
  {21,"a0- j0- f0| a5- a8- c0| c2- e2-"}, {21,"a0- a5- j7- c0| f0| i0| a9-"},
  {21,"a0- a5- h0| c0- a9| e0|"}, {21,"a3- j0- f0| a0- a8- c0| h2-"},
  {21,"a0- j0- f0| a5- a8- c0|"}, {21,"a0- a5- a9| c0| f0| i0| c7- e9-"},
  {20,"a0- a5- a9| h8- j8- e9|"}, {20,"a3- j0- c0| a0- a8- g0| c2-"},
  {20,"a0- a7- f9| j0- j8- c9| a5-"}, {20,"a0- j0- c0| a5- a8- g0| c2- c4-"},
  {20,"a0- a5- a9| c0| f0| i0| j9- c7-"}, {19,"a0- a5- f0| j0- a9| c0| j9-"},
  {19,"a0- j0- c0| a5- a8- g0| j9- c2-"}, {19,"a2- a7- j0- a0| d0| g0| h2-"},
  {19,"a0- j7- h0| a5- a8- j2- j5-"}, {19,"a0- j7- c9| a5- a8- g9| c7-"},
  {18,"a0- j0- j7- a5- a8- j4- h9-"}, {18,"a2- a0| e0| a7| a9| i0| j9-"},
  {18,"a2- a7- a0| c9| f9| i9| e0- c2-"}, {18,"a2- a7- d0| h0- j0- a0|"},
  {18,"a0- j7- c9| a5- a8- g9|"}, {18,"a0- a5- a9| c0| f0| i0| j9- c2-"},
  {17,"a0- a5- c0| j0- a9| g0| c2- e2-"}, {17,"a0- a5- a9| j0- j8- e9| h9-"},
  {17,"a2- a7- c9| j8- a0| g9| j6-"}, {17,"a0- a9| e9| a5| a7| i9| j0-"},
  {17,"a0- a5- d9| h8- j8- a9|"}, {17,"a0- a9| h9| a7| e9| i0| a5-"},
  {17,"a2- a0| e0| a7| a9| i0| d9- c2-"}, {17,"a2- a0| a9| c2- j0- a7| c5-"},
  {17,"a2- a7- e9| c8- a0| i9| j0-"}, {16,"a0- j7- f9| a5- a8- c9| c7-"},
  {16,"a0- j3- j7- a5- a8- j0- h9-"}, {16,"a0- a5- h0| c0- a9| e0| j9-"},
  {15,"a3- j0- j7- a0- a8- j4- h0-"}, {15,"a3- j0- c0| a0- a8- g0| j9- c2-"},
  {15,"a0- j3- j7- a5- a8- j0- c9-"}, {15,"a3- j0- j4- a0- a8- j8- c0-"},
  {15,"a3- j0- j7- a0- a8- j4- h0- h2-"}, {15,"a3- c0- e0| a0- a8- i0| j9-"},
  {14,"a3- c0- e0| a0- a8- i0|"}, {14,"a3- j0- j4- a0- a8- j8- h0-"},
  {12,"a2- a9| e9| a0| a7| i9| j0- d7-"}, {12,"a0- a9| h9| a5| a7| e9| j0- d7-"},
  {11,"a2- a7- h9| a0| f0| i0| d0-"}, {11,"a2- a7- d0| h0- j0- a0| c2- c9-"},
  {11,"a2- a7- a0| h0- j0- e0| c9-"}, {11,"a3- j0- f0| a0- a8- c0|"},
  {10,"a0- a5- c0| a9| d9| g0| j0-"}, {10,"a0- a7- c9| j5- j8- g9| a5-"},
  {9,"a0- a5- c0| g0- a9| i0| j9-"}, {9,"a0- c0- e0| a5- a8- i0| c9-"},
  {9,"a3- c0- h0| a0- a8- e0|"}, {9,"a2- a9| e9| a7| i0| i9| a0-"},
  {8,"a2- a0| h0| a7| a9| e0| d9-"}, {8,"a2- a7- f9| j8- a0| c9| j6-"},
  {7,"a0- a5- d9| h8- j8- a9| c0-"}, {7,"a3- j0- f0| a0- a8- c0| c2- c4-"},
};

static const Style STYLES[STYLE_COUNT] = {
  {-92,13, {  // anywhere
  58,23,34,32,24,19,-42,-37,-39,-31,19,-27,-16,-4,-15,
  17,-35,-20,-42,-19,14,-31,-23,-19,-24,
  70,39,40,34,5,-51,-40,-47,12,-45,-9,-31,4,-38,-27,-25,9,-41,-24,-35,
  74,40,39,47,-8,-44,-38,-37,11,-59,-37,-45,12,-45,-38,-35,-8,-39,-32,-27,
  }},
  {-151,83, {  // tight
  264,-17,103,84,120,-106,-557,-309,-438,-302,102,-248,-124,-179,-157,
  4,-314,-237,-334,-307,75,-314,-214,-298,-344,
  275,-8,115,113,-278,-522,-543,-571,42,-308,-213,-230,-45,-427,-296,-498,-17,-350,-380,-402,
  275,-19,135,112,-338,-791,-470,-757,-51,-428,-288,-291,-175,-486,-428,-805,-106,-588,-518,-835,
  }},
  {-183,47, {  // loosely packed
  122,13,27,11,31,50,-115,-87,-98,-103,79,-73,-48,-51,-48,
  62,-89,-58,-84,-57,81,-77,-59,-71,-54,
  145,33,46,39,9,-168,-119,-122,65,-97,-62,-78,46,-109,-83,-99,59,-104,-84,-90,
  162,54,65,55,-44,-204,-180,-153,35,-128,-110,-108,11,-149,-120,-110,35,-142,-107,-121,
  }},
  {-171,19, {  // along the shore
  207,171,190,176,173,-592,-512,-553,-921,-529,-955,-576,-714,-1013,-556,
  -933,-933,-574,-657,-912,-934,-612,-685,-588,-519,
  211,167,192,183,-559,-548,-909,-889,-623,-523,-632,-1000,-483,-915,-593,-566,-913,-913,-593,-959,
  208,176,194,191,-822,-810,-848,-761,-515,-594,-553,-890,-867,-545,-934,-518,-869,-546,-934,-842,
  }},
  {-322,15, {  // inland
  -250,-325,-347,-326,-329,81,31,17,14,22,65,8,-19,-11,-4,
  67,12,-11,7,-10,68,14,-8,5,-18,
  -273,-258,-272,-295,81,40,20,20,55,0,-31,-28,64,19,-8,-2,64,18,-4,-7,
  -233,-254,-316,-262,83,46,10,20,50,-7,-44,-11,65,13,-12,-14,60,4,-7,2,
  }},
};

static const Gunner GUNNER = {
  {  // input
  {-5,-58,-57,-86,49,43,4,-2,-18,-105,14,-6,-72,-48,2,24,16,-48,-5,2,37,47,18,2},
  {-13,3,-46,7,3,31,-19,-12,-2,47,15,11,-8,-11,45,3,7,-18,16,-1,10,-68,51,45},
  {118,-28,41,42,21,28,23,-7,-20,-9,35,48,2,-9,25,22,54,-50,21,216,58,-64,34,77},
  {-22,-55,2,-6,-1,28,59,20,25,-41,-22,21,26,-13,-38,-34,66,62,-1,-26,3,-1,21,-50},
  {-9,-3,-70,-38,106,60,-75,-8,35,-113,10,4,-70,-22,12,43,-24,-63,9,10,-27,29,137,-4},
  {-49,-77,37,-45,5,-33,-43,-21,22,1,74,-93,-17,11,-50,24,43,0,-53,35,-39,-21,-1,4},
  {-46,8,26,100,-29,21,-20,-22,-14,-51,49,-1,-22,11,-72,-62,16,-82,-22,78,42,-6,-14,45},
  {22,6,37,39,52,-9,-4,-22,-95,4,-16,32,-4,-78,1,-15,-99,-63,-23,87,69,-7,-68,-75},
  {-2,24,-173,-54,-52,-32,-34,-26,-3,-34,-141,77,3,-7,-85,-46,20,182,-15,27,-42,-2,-63,-99},
  {7,55,-58,103,22,-69,-21,-11,-87,-13,88,-35,-32,-70,53,-16,-17,82,-35,-45,-30,5,-96,-76},
  {-38,-51,65,30,54,31,-31,28,-11,-13,45,11,48,-67,10,19,-57,-13,-26,99,5,-7,-9,54},
  {76,35,-83,83,-16,49,68,5,-37,-21,86,-17,-55,15,29,27,73,-31,-2,80,-56,-29,-44,54},
  {32,18,-53,-73,-18,39,-50,1,30,32,-41,29,-36,40,24,-89,40,34,8,-120,22,-21,-38,-19},
  {85,-48,61,-77,-38,16,-42,14,36,27,-47,90,30,24,-28,-22,-23,7,8,-35,2,3,-19,-11},
  {0,-25,51,29,-29,7,36,-7,10,-45,86,-63,71,-22,-61,29,17,14,13,49,-11,-1,40,-48},
  {-36,33,-67,-25,-13,-13,-24,8,2,-61,-32,22,61,-4,10,-18,42,-16,1,53,-24,-8,2,-63},
  {2,-28,-16,-21,25,57,26,-13,-11,-22,17,-1,30,-67,-39,-9,-65,-6,-21,33,-1,22,11,-31},
  {3,15,2,-34,78,-44,1,-4,-24,51,-32,-19,-25,22,35,-44,-24,-19,-27,23,4,2,-40,-22},
  {101,-33,54,-81,-128,21,29,-19,-28,40,-36,10,4,38,12,-67,15,36,13,-9,11,11,-9,4},
  {-22,25,-34,-24,-149,-51,9,-2,5,-4,3,-3,16,-14,-99,-77,18,-5,-10,-6,-23,4,-11,99},
  {3,-13,23,58,-32,-52,53,-8,102,19,-53,27,73,-37,24,-36,12,8,-39,-18,30,-6,-47,-18},
  {38,57,38,7,17,-5,12,-17,-52,-2,29,18,28,6,-50,-9,17,-22,-20,-73,31,-45,26,-32},
  {46,30,-12,81,-33,28,21,-3,-24,24,-50,-15,4,20,2,5,47,-51,-11,-27,73,-21,100,5},
  {0,-28,-10,16,-33,-50,35,7,-48,-55,-4,37,15,37,-3,-60,-2,0,23,-40,19,-10,8,-5},
  {-14,36,19,19,-57,-45,16,1,-8,52,-11,1,-29,39,-15,-3,-24,-11,-1,-8,-30,-3,6,2},
  {28,-27,59,-7,-31,61,86,7,-61,9,-58,9,-49,-69,18,1,-29,-28,1,-35,16,38,21,30},
  },
  {  // bias
  {6,-10,-45,-36,-15,-36,-34,-53,-7,-78,20,-36,-7,-44,-36,-24,-35,32,-36,35,-38,-58,-30,-6},
  {23,-13,88,12,35,-11,69,-7,31,-14,-15,38,14,-16,21,-24,-45,64,-13,21,43,-1,-43,-14},
  {64,-81,-17,-14,60,63,-21,-8,-20,-41,38,-31,28,-29,57,19,16,12,-22,-49,-5,50,43,-31},
  {7,43,16,-64,-12,31,-28,-12,-16,-2,37,-51,24,-47,-7,11,-15,-85,-3,12,18,38,-21,55},
  {0,-22,23,-47,3,-18,2,5,-35,23,-27,-37,-22,-23,-31,-33,15,-16,-19,-51,-17,1,11,-78},
  {2,-57,-53,-23,-1,23,53,24,8,-44,46,-1,-6,32,35,8,-9,37,10,50,-5,-3,21,32},
  {-8,13,49,4,-86,0,-31,-12,43,-16,-64,8,-43,-34,-9,58,-79,9,0,-86,-33,16,5,-10},
  {-75,2,59,-4,-44,-68,-75,-5,-49,40,-14,63,4,25,-42,-6,14,27,21,-5,59,-11,31,-51},
  {35,-22,15,-29,-20,-30,-40,-11,-61,-95,-48,32,-50,-93,62,-52,-69,-13,5,10,35,5,-52,-8},
  {38,78,8,17,-45,0,23,0,43,-16,26,35,-9,6,-40,-11,55,56,2,73,50,0,-7,45},
  {4,-82,-76,-33,-75,14,-9,-9,-78,-76,-2,-36,-51,-53,38,18,-68,-50,-10,32,-39,23,19,-6},
  {-56,49,-63,-5,-80,-28,17,-9,2,44,-15,-10,-18,9,-10,-7,0,-32,-3,-7,27,5,13,-70},
  {12,19,9,-9,7,36,-51,2,-31,-64,12,-20,-25,-45,-18,34,-12,-40,-17,-38,42,74,84,-19},
  },
  {  // output
  {-67,-18,-31,-1,36,-28,14,10,-4,13,19,41,-32,8,4,34,39,-98,3,103,52,22,44,44},
  {14,33,119,53,-8,24,-3,-8,-1,-22,51,-2,3,25,-27,-16,-21,-105,-2,14,63,23,-1,-51},
  {-56,28,-16,-12,25,-58,48,3,-21,24,-63,-19,12,-32,-21,22,-86,-8,11,-64,-24,-32,10,-2},
  {73,41,-54,53,4,-8,48,14,-23,-64,1,6,-69,35,9,-13,-2,-39,-5,85,-62,0,-11,-21},
  {24,-29,44,-34,0,-22,26,11,57,40,3,0,-32,41,-11,9,59,4,-14,13,-17,-27,19,22},
  {-85,-2,-15,64,-23,-30,16,-1,30,-33,30,-33,18,-33,30,33,-45,-14,10,17,-21,-36,51,55},
  {-1,22,13,-52,-28,10,45,6,13,25,21,-5,-23,36,71,-51,-5,41,1,6,-8,-31,18,37},
  {38,-25,130,-73,-50,106,-14,6,-29,-4,23,23,-4,17,-20,-75,48,9,18,28,-9,37,-62,-59},
  {1,46,-7,42,0,6,28,8,40,-21,-33,-9,-1,-19,-14,17,23,-18,2,8,-20,42,-28,-17},
  {13,-20,-56,7,0,25,65,-3,-45,-40,-14,15,-1,13,17,14,-23,-7,1,18,11,-15,16,38},
  {-13,-50,34,-6,-35,3,-13,6,-35,-95,68,-11,52,16,-21,10,-69,33,11,-36,-43,9,-56,45},
  {10,10,-24,48,4,42,-3,-4,-26,49,0,-7,31,-33,18,-35,-12,0,14,-4,7,-47,-11,-43},
  {-14,-22,5,60,-5,-34,-1,-8,4,60,-10,41,43,14,28,32,21,-30,-8,82,-14,22,24,50},
  },
  {  // direct
  {363,43,190,-27,116,-31,86,59,-139,-110,27,70,-65,-68,9,20,-26,-14,-60,-17,-25,-43,-20,-2,-31,-10},
  {11,61,57,-68,-26,-6,105,99,-260,-47,108,-33,-30,-32,28,-14,-24,-1,6,-14,9,55,1,3,20,-23},
  {34,35,1,-3,53,-8,-5,41,-60,30,-12,-20,-93,-6,-9,34,28,-27,-71,-42,17,-2,39,-37,-9,6},
  {34,28,21,-87,16,35,35,20,77,28,-26,146,-19,8,51,35,46,40,-34,-18,11,-3,-32,40,17,18},
  {-9,11,46,-17,-3,30,-23,-10,-42,-20,-14,11,44,-39,-15,27,-24,30,13,23,60,4,-5,-19,-24,8},
  {-30,20,-16,30,-12,55,25,-1,-63,67,36,54,-77,-59,7,-8,55,-19,-111,-79,-30,-41,8,13,24,-27},
  {-6,-8,-87,45,10,14,-22,-38,28,43,12,-52,-5,20,20,1,42,13,17,-8,38,-7,27,28,-15,5},
  {28,32,-11,-40,8,25,3,-1,-43,-59,-40,-11,53,41,18,-17,17,67,103,53,54,-41,-20,-5,-21,37},
  {-32,23,-24,7,-12,38,6,-27,40,-71,-20,-29,-4,1,29,-33,4,-8,24,-2,-2,-23,3,-43,-16,-8},
  {22,37,51,27,-5,-94,6,-7,34,-64,78,-15,-6,7,9,6,37,-1,14,27,15,6,-13,-2,30,-11},
  {-41,-41,56,-6,-20,75,8,-11,-87,58,-30,0,46,22,-29,-6,3,12,-24,-12,-27,29,31,7,-9,-14},
  {-38,30,50,-15,-16,-44,19,60,-16,26,8,27,1,-16,-14,-5,19,2,-13,7,-24,-18,-29,29,19,-8},
  {42,30,96,-15,45,21,11,43,6,10,31,14,-20,0,-8,18,21,-14,-48,-30,21,0,-3,-37,-25,-3},
  },
};

enum { LAYOUT_COUNT = sizeof LAYOUTS / sizeof *LAYOUTS };

// ---- The field ----------------------------------------------------------------------------------

#define EACH_CELL(i) for (i = 0; i < AREA; i++)

// A number for each cell, with zeros all round, so that a loop over it needs no tests.
struct Grid {
  enum { MARGIN = 48 };
  float padded[MARGIN + AREA + MARGIN];

  float &operator[](int cell) { return padded[MARGIN + cell]; }
  float operator[](int cell) const { return padded[MARGIN + cell]; }
  void clear() { memset(padded + MARGIN, 0, AREA * sizeof(float)); }
  float inRow(int i) const { return (*this)[i - 1] + (*this)[i] + (*this)[i + 1]; }
  float inColumn(int i) const { return (*this)[i - ROW] + (*this)[i] + (*this)[i + ROW]; }
  float sides(int i) const { return inRow(i) + inColumn(i) - 2 * (*this)[i]; }
  float around(int i) const { return inRow(i - ROW) + inRow(i) + inRow(i + ROW) - (*this)[i]; }

  float total() const {
    float sum = 0;
    int i;
    EACH_CELL(i) sum += (*this)[i];
    return sum;
  }
};

struct Berth {
  int decks, deck[4];  // no decks if it runs off the field
  int rimCells, rim[14];
  int slot;
};

static const int DECKS[SHIPS] = {4, 3, 3, 2, 2, 2, 1, 1, 1, 1};
static Berth berths[BERTHS];
static Grid sea, colour, nearInset, farInset;

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }
static int inset(int line) { return smaller(line, 9 - line); }
static int decksOf(int shape) { return (shape + 3) / 2; }
static int stepOf(int shape) { return shape % 2 ? 1 : ROW; }

static int berthAt(int decks, int line, int start, bool down) {
  int shape = decks == 1 ? 0 : 2 * decks - 3 + down;
  return AREA * shape + (down ? ROW * start + line : ROW * line + start);
}

static void layOut(int decks, int line, int start, bool down) {
  static const int FIRST_SLOT[5] = {0, 0, 0, 25, 45};
  Berth &berth = berths[berthAt(decks, line, start, down)];
  berth.decks = berth.rimCells = 0;
  for (int across = larger(line - 1, 0); across <= smaller(line + 1, 9); across++)
    for (int along = larger(start - 1, 0); along <= smaller(start + decks, 9); along++) {
      if (across == line && along >= start && along < start + decks)
        berth.deck[berth.decks++] = berthAt(1, across, along, down);
      else
        berth.rim[berth.rimCells++] = berthAt(1, across, along, down);
    }
  int end = smaller(start, 10 - decks - start);
  berth.slot = FIRST_SLOT[decks] + inset(line) * ((12 - decks) / 2) + end;
}

static void surveyField() {
  for (int r = 0; r < 10; r++)
    for (int c = 0; c < 10; c++) {
      for (int decks = 1; decks <= 4 && c + decks <= 10; decks++)
        layOut(decks, r, c, false), layOut(decks, r, c, true);
      sea[ROW * r + c] = 1;
      colour[ROW * r + c] = (r + c) % 2 ? 1.0f : -1.0f;
      nearInset[ROW * r + c] = (float)smaller(inset(r), inset(c));
      farInset[ROW * r + c] = (float)larger(inset(r), inset(c));
    }
}

static void crossOut(Grid &grid, const Berth &berth) {
  int i;
  for (i = 0; i < berth.decks; i++) grid[berth.deck[i]] = 0;
  for (i = 0; i < berth.rimCells; i++) grid[berth.rim[i]] = 0;
}

// For each shape, 1 at the berths whose decks all lie on ones of `room`.
static void findRoom(const Grid &room, Grid fits[SHAPES]) {
  fits[0] = room;
  for (int shape = 1, i; shape < SHAPES; shape++) {
    int stern = (decksOf(shape) - 1) * stepOf(shape);
    EACH_CELL(i) fits[shape][i] = fits[larger(shape - 2, 0)][i] * room[i + stern];
  }
}

// Adds a number for each berth of a shape to the cells of its decks.
static void addToDecks(Grid &cells, const Grid &byBerth, int shape) {
  for (int deck = 0, i; deck < decksOf(shape); deck++)
    EACH_CELL(i) cells[i] += byBerth[i - deck * stepOf(shape)];
}

static double fraction() { return (rand() + 0.5) / (RAND_MAX + 1.0); }
static int below(int limit) { return (int)(limit * fraction()); }

// Draws an index, with a chance in proportion to its weight.
static int draw(const float weight[], int count) {
  float total = 0;
  int i;
  for (i = 0; i < count; i++) total += weight[i];
  float ticket = total * (float)fraction();
  for (i = 0; i < count - 1 && (ticket -= weight[i]) > 0;) i++;
  return i;
}

// ---- Hiding -------------------------------------------------------------------------------------
// A fleet is ten berths, longest ship first.

// Returns the number of ships set. The bits of `symmetry` mirror them across, down and diagonally.
static int setShips(int fleet[], const char *layout, int symmetry) {
  int ships = ((int)strlen(layout) + 1) / 4;
  for (int ship = 0; ship < ships; ship++) {
    const char *name = layout + 4 * ship;
    bool down = name[2] == '|';
    int row = name[0] - 'a', column = name[1] - '0';
    int line = down ? column : row, start = down ? row : column;
    if (symmetry & (down ? 1 : 2)) line = 9 - line;
    if (symmetry & (down ? 2 : 1)) start = 10 - DECKS[ship] - start;
    fleet[ship] = berthAt(DECKS[ship], line, start, symmetry & 4 ? !down : down);
  }
  return ships;
}

// Adds the one-deckers that are lacking. Starting again at a clash makes all ways equally likely.
static void strewSingles(int fleet[], int ships) {
  Grid open = sea;
  int hideout[AREA], hideouts = 0, ship, i;
  for (ship = 0; ship < ships; ship++) crossOut(open, berths[fleet[ship]]);
  EACH_CELL(i) if (open[i]) hideout[hideouts++] = i;
  for (Grid left = open; ship < SHIPS;) {
    fleet[ship] = hideout[below(hideouts)];
    if (left[fleet[ship]])
      crossOut(left, berths[fleet[ship++]]);
    else
      left = open, ship = ships;
  }
}

static void hideFleet(int fleet[]) {
  float share[LAYOUT_COUNT];
  for (int i = 0; i < LAYOUT_COUNT; i++) share[i] = (float)LAYOUTS[i].share;
  const Layout &layout = LAYOUTS[draw(share, LAYOUT_COUNT)];
  strewSingles(fleet, setShips(fleet, layout.ships, below(8)));
}

static void drawFleet(const int fleet[], tfield &field) {
  memset(field, '.', sizeof(tfield));
  for (int ship = 0; ship < SHIPS; ship++)
    for (int i = 0; i < DECKS[ship]; i++) {
      int cell = berths[fleet[ship]].deck[i];
      field[cell / ROW][cell % ROW] = '#';
    }
}

// ---- Inferring ----------------------------------------------------------------------------------

// What is known of the enemy's field.
struct Chart {
  Grid unknown;
  Grid open, unshared;  // not on or beside the wreck of a long ship; of a one-decker
  Grid nearness;        // to the wrecks of one-deckers
  Grid exposure;        // the sum of a cell's chances of being shot so far
  int afloat[5];        // by decks; a wounded ship counts
  int wounds, wound[4], misses;
  float missColour;  // summed over the misses

  // For each style: the chance of it and of the wrecks, and that of its next ship taking a berth.
  double credit[STYLE_COUNT];
  float chance[STYLE_COUNT][SHAPES][AREA];
  float slotWeight[STYLE_COUNT][SLOTS], rimWeight[STYLE_COUNT][15];

  void start(const Style styles[]) {
    memset(this, 0, sizeof *this);
    unknown = open = unshared = sea;
    int i;
    for (i = 1; i <= 4; i++) afloat[i] = 5 - i;
    for (int s = 0; s < STYLE_COUNT; s++) {
      credit[s] = exp(styles[s].prior / 100);
      for (i = 0; i < SLOTS; i++) slotWeight[s][i] = expf(styles[s].slot[i] / 100);
      for (i = 0; i < 15; i++) rimWeight[s][i] = expf(styles[s].sharedRim * i / 100);
    }
    weighBerths();
  }

  int longAfloat() const { return afloat[2] + afloat[3] + afloat[4]; }

  void note(int cell, char answer) {
    unknown[cell] = 0;
    if (answer == 'p') {
      misses++, missColour += colour[cell];
    } else if (wounds < 4) {
      int i = wounds++;
      for (; i > 0 && wound[i - 1] > cell; i--) wound[i] = wound[i - 1];
      wound[i] = cell;
      for (i = -1; i <= 1; i += 2) unknown[cell + i - ROW] = unknown[cell + i + ROW] = 0;
      if (answer == 'k') sink();
    }
  }

  bool extendsWound(int cell) const {
    for (int i = 0; i < wounds; i++)
      if (abs(cell - wound[i]) == 1 || abs(cell - wound[i]) == ROW) return true;
    return false;
  }

  void sink() {
    int shape = wounds == 1 ? 0 : 2 * wounds - 3 + (wound[1] - wound[0] > 1), bow = wound[0], i;
    const Berth &wreck = berths[AREA * shape + bow];
    afloat[wounds]--;
    wounds = 0;
    crossOut(unknown, wreck);
    crossOut(shape ? open : unshared, wreck);
    if (shape) {
      for (i = 0; i < STYLE_COUNT; i++) credit[i] *= chance[i][shape][bow];
      weighBerths();
    } else {
      EACH_CELL(i) nearness[i] += 5 - larger(abs(i / ROW - bow / ROW), abs(i % ROW - bow % ROW));
    }
  }

  void weighBerths() {
    static Grid fits[SHAPES];
    findRoom(open, fits);
    memset(chance, 0, sizeof chance);
    for (int first = 1; first < SHAPES; first += 2) {
      if (afloat[decksOf(first)] <= 0) continue;
      float total[STYLE_COUNT] = {0};
      int shape, s, i;
      for (shape = first; shape <= first + 1; shape++)
        EACH_CELL(i) {
          if (!fits[shape][i]) continue;
          const Berth &berth = berths[AREA * shape + i];
          int shared = berth.rimCells;
          for (int j = 0; j < berth.rimCells; j++) shared -= (int)open[berth.rim[j]];
          for (s = 0; s < STYLE_COUNT; s++)
            total[s] += chance[s][shape][i] = slotWeight[s][berth.slot] * rimWeight[s][shared];
        }
      for (s = 0; s < STYLE_COUNT; s++)
        for (shape = first; shape <= first + 1; shape++)
          EACH_CELL(i) chance[s][shape][i] /= total[s];
    }
  }
};

// Where the ships afloat are likely to lie.
struct Belief {
  Grid ships[SHAPES];        // the chance of each berth
  Grid opinion[2][SHAPES];   // the same, were the style known to be ANYWHERE, or TIGHT
  float style[STYLE_COUNT];
};

// Weighs the styles by Bayes' rule, and by them each berth, as if ships could touch. Wounds are
// taken for unknown cells; `keepWounded` allows for them afterwards.
static void weighAlone(const Chart &chart, Belief &belief) {
  static Grid room, fits[SHAPES];
  int shape, s, i;
  room = chart.unknown;
  for (i = 0; i < chart.wounds; i++) room[chart.wound[i]] = 1;
  findRoom(room, fits);
  belief.ships[0] = chart.unknown;

  float unhit[STYLE_COUNT][5] = {{0}};  // the chance that a ship has escaped every shot
  double evidence[STYLE_COUNT], total = 0;
  for (s = 0; s < STYLE_COUNT; s++) {
    for (shape = 1; shape < SHAPES; shape++) {
      if (chart.afloat[decksOf(shape)] <= 0) continue;
      float sum = 1e-12f;
      EACH_CELL(i) sum += chart.chance[s][shape][i] * fits[shape][i];
      unhit[s][decksOf(shape)] += sum;
    }
    evidence[s] = chart.credit[s];
    for (int decks = 2; decks <= 4; decks++)
      for (i = 0; i < chart.afloat[decks]; i++) evidence[s] *= unhit[s][decks];
    total += evidence[s];
  }
  for (s = 0; s < STYLE_COUNT; s++) belief.style[s] = (float)(evidence[s] / total) + 1e-6f;

  for (shape = 1; shape < SHAPES; shape++) {
    int decks = decksOf(shape);
    belief.ships[shape].clear();
    for (s = 0; s < STYLE_COUNT && chart.afloat[decks] > 0; s++) {
      float scale = chart.afloat[decks] / unhit[s][decks], credit = belief.style[s];
      static Grid unused;
      Grid &opinion = s <= TIGHT ? belief.opinion[s][shape] : unused;
      EACH_CELL(i) opinion[i] = scale * chart.chance[s][shape][i] * fits[shape][i];
      EACH_CELL(i) belief.ships[shape][i] += credit * opinion[i];
    }
  }
}

// The chance that a ship of one length touches each berth. Ships and rims are rectangles, so one
// that reaches n cells of another reaches n - 1 of the links between them: cells less links is 1.
static void findTouches(const Grid ships[], int decks, int afloat, Grid touch[SHAPES]) {
  static Grid cells, across, down, three, two, downThree, link[2];
  int shape = larger(2 * decks - 3, 0), i;
  cells.clear(), across.clear(), down.clear();
  if (decks == 1) {
    cells = ships[0];
  } else {
    addToDecks(across, ships[shape], larger(shape - 2, 0));
    addToDecks(down, ships[shape + 1], shape - 1);
    EACH_CELL(i)
      cells[i] = across[i] + ships[shape][i + 1 - decks] +
                 down[i] + ships[shape + 1][i + ROW - ROW * decks];
  }
  float each = 1.0f / afloat;
  EACH_CELL(i) {
    two[i] = cells[i] + cells[i + 1] - across[i];
    three[i] = two[i] + cells[i - 1] - across[i - 1];
    downThree[i] = down.inRow(i);
  }
  EACH_CELL(i) {
    link[0][i] = each * (three[i] + three[i + ROW] - downThree[i]);
    link[1][i] = each * (two.inColumn(i) - down[i] - down[i + 1] - down[i - ROW] -
                         down[i + 1 - ROW]);
  }
  EACH_CELL(i) touch[0][i] = link[0][i] + each * (three[i - ROW] - downThree[i - ROW]);
  for (shape = 1; shape < SHAPES; shape++) {
    int step = stepOf(shape), stern = (decksOf(shape) - 1) * step;
    EACH_CELL(i)
      touch[shape][i] = touch[larger(shape - 2, 0)][i] + touch[0][i + stern] -
                        link[shape % 2][i + stern - step];
  }
}

static void normalise(const Chart &chart, Grid ships[]) {
  float total[5] = {0};
  int shape, i;
  for (shape = 0; shape < SHAPES; shape++) total[decksOf(shape)] += ships[shape].total();
  for (shape = 0; shape < SHAPES; shape++) {
    float scale = chart.afloat[decksOf(shape)] / (total[decksOf(shape)] + 1e-30f);
    EACH_CELL(i) ships[shape][i] *= scale;
  }
}

// Ships keep each other out: a berth is as likely as the others are to have room elsewhere.
// A few rounds of that come close to the exact odds.
static void infer(const Chart &chart, Belief &belief) {
  enum { ROUNDS = 2 };
  static Grid alone[SHAPES], before[SHAPES], touch[SHAPES];
  weighAlone(chart, belief);
  normalise(chart, belief.ships);
  memcpy(alone, belief.ships, sizeof alone);
  for (int round = 0; round < ROUNDS; round++) {
    memcpy(before, belief.ships, sizeof before);
    memcpy(belief.ships, alone, sizeof alone);
    for (int decks = 1; decks <= 4; decks++) {
      if (chart.afloat[decks] <= 0) continue;
      findTouches(before, decks, chart.afloat[decks], touch);
      for (int shape = 0, i; shape < SHAPES; shape++) {
        if (chart.afloat[decksOf(shape)] <= 0) continue;
        // A little over 1, so that an estimate never rules a berth out.
        for (int others = chart.afloat[decks] - (decks == decksOf(shape)); others > 0; others--)
          EACH_CELL(i) belief.ships[shape][i] *= 1.02f - touch[shape][i];
      }
    }
    normalise(chart, belief.ships);
  }
}

// Keeps only the berths that the wounded ship may have, and makes their chances add up to 1.
static void keepWounded(const Chart &chart, Grid ships[]) {
  int kept[18], count = 0, shape, i;
  float chance[18], total = 1e-30f;
  for (shape = 1; shape < SHAPES; shape++) {
    int decks = decksOf(shape), step = stepOf(shape);
    bool lined = chart.wounds == 1 || chart.wound[1] - chart.wound[0] == step;
    if (!lined || decks <= chart.wounds || chart.afloat[decks] <= 0) continue;
    for (i = 0; i <= decks - chart.wounds; i++) {
      int bow = chart.wound[0] - i * step;
      if (bow >= 0) kept[count] = AREA * shape + bow, total += chance[count++] = ships[shape][bow];
    }
  }
  for (shape = 0; shape < SHAPES; shape++) ships[shape].clear();
  for (i = 0; i < count; i++) ships[kept[i] / AREA][kept[i] % AREA] = chance[i] / total;
}

// ---- Aiming -------------------------------------------------------------------------------------

// The cells worth a shot, and what the gunner is told. Features are scaled to about 1.
struct Targets {
  int count, cell[AREA];
  float game[GAME_FEATURES], feature[CELL_FEATURES][AREA];
};

// What a belief says about each cell.
struct Prospects {
  Grid deck[5];     // the chance of a deck, by its ship's length; [0] is for any long ship
  Grid opinion[2];  // as deck[0]
  Grid rim;         // the chance of lying beside a long ship: a miss there is wasted
  Grid cleared;     // the unknown cells that a hit here reveals, times its chance

  void find(const Chart &chart, const Belief &belief) {
    static Grid strip[2], span[SHAPES], share, reach[2];
    int shape, i;
    for (i = 0; i <= 4; i++) deck[i].clear();
    opinion[0].clear(), opinion[1].clear(), cleared.clear(), reach[0].clear(), reach[1].clear();
    deck[1] = belief.ships[0];
    EACH_CELL(i) strip[0][i] = chart.unknown.inRow(i), strip[1][i] = chart.unknown.inColumn(i);
    EACH_CELL(i) span[0][i] = strip[0].inColumn(i);
    for (shape = 1; shape < SHAPES && chart.longAfloat(); shape++) {
      int decks = decksOf(shape), step = stepOf(shape), way = shape % 2;
      EACH_CELL(i) span[shape][i] = span[larger(shape - 2, 0)][i] + strip[way][i + decks * step];
      if (chart.afloat[decks] <= 0) continue;
      const Grid &ships = belief.ships[shape];
      EACH_CELL(i) share[i] = ships[i] * (span[shape][i] - decks + chart.wounds);
      addToDecks(cleared, share, shape);
      for (i = 0; i < 2; i++) addToDecks(opinion[i], belief.opinion[i][shape], shape);
      share.clear();
      addToDecks(share, ships, shape);
      EACH_CELL(i) deck[decks][i] += share[i];
      EACH_CELL(i) reach[way][i] += share[i] + ships[i + step] + ships[i - decks * step];
    }
    EACH_CELL(i) deck[0][i] = deck[2][i] + deck[3][i] + deck[4][i];
    EACH_CELL(i) rim[i] = reach[0].inRow(i) + reach[1].inColumn(i) - deck[0][i];
  }
};

static void describeGame(const Chart &chart, const Belief &belief, float *feature) {
  *feature++ = 1;
  *feature++ = chart.wounds > 0;
  *feature++ = chart.afloat[1] / 2.0f - 1;
  *feature++ = chart.afloat[1] == 0;
  *feature++ = chart.afloat[1] == 1;
  *feature++ = chart.longAfloat() / 3.0f - 1;
  *feature++ = chart.longAfloat() == 0;
  *feature++ = chart.unknown.total() / 40 - 1;
  float width = (chart.open.total() - 7 * chart.longAfloat() - 52) / 10;  // of the sea to be left
  *feature++ = width;
  *feature++ = 2 * belief.style[ANYWHERE] - 1;
  *feature++ = belief.style[TIGHT];
  *feature++ = tanhf(3 * width + 1);
  *feature++ = chart.misses / 20.0f - 1;
}

static float logOdds(float chance) { return logf(chance + 0.004f) / 2 + 1.5f; }
static float root(float x) { return sqrtf(fabsf(x)); }

static void describeCells(const Chart &chart, const Prospects &odds, float feature[][AREA]) {
  static Grid stays, revealed, shared, crowd;
  int f = 0, i;
  EACH_CELL(i) {
    stays[i] = chart.open[i] * (1 - odds.deck[0][i] - odds.rim[i]);
    revealed[i] = chart.unknown[i] * stays[i];
    shared[i] = chart.open[i] * (1 - chart.unshared[i]);
    crowd[i] = sea[i] * chart.unknown.around(i);
  }
#define FEATURE(value) EACH_CELL(i) feature[f][i] = value; f++
  // The ships that a shot may find, or may graze and so be wasted.
  FEATURE(2 * logOdds(odds.deck[0][i] + odds.deck[1][i]) - 1);
  FEATURE(logOdds(odds.deck[0][i]));
  FEATURE(logOdds(odds.opinion[ANYWHERE][i]));
  FEATURE(logOdds(odds.opinion[TIGHT][i]));
  FEATURE(2 * logOdds(odds.deck[1][i]));
  for (int decks = 2; decks <= 4; decks++) { FEATURE(3 * root(odds.deck[decks][i])); }
  FEATURE(root(odds.cleared[i]));
  FEATURE(3 * odds.rim[i]);
  FEATURE(odds.deck[0].sides(i));
  // The water that a one-decker here would give away, and how snug it would lie.
  FEATURE(chart.unknown.sides(i) / 2 - 1);
  FEATURE(crowd[i] / 2 - 2);
  FEATURE(crowd.around(i) / 16 - 2);
  FEATURE(chart.open.around(i) / 2 - 3);
  FEATURE(stays.around(i) / 2 - 2);
  FEATURE(revealed.around(i) / 2 - 1);
  FEATURE(shared.around(i) / 2);
  // Its place on the field, and how it stands to the misses and to the one-deckers found.
  FEATURE(nearInset[i] == 0 ? 1.0f : 0.0f);
  FEATURE(nearInset[i] == 1 ? 1.0f : 0.0f);
  FEATURE(nearInset[i] == 2 ? 1.0f : 0.0f);
  FEATURE(farInset[i] == 0 ? 1.0f : 0.0f);
  FEATURE(farInset[i] / 2 - 1);
  FEATURE(colour[i] * chart.missColour / (chart.misses + 2));
  FEATURE(2 * chart.exposure[i] - chart.misses / 25.0f);
  FEATURE(chart.nearness[i] / 4);
}

// A wounded ship is finished first; otherwise any cell that may hold a deck is a target.
static void listTargets(const Chart &chart, Belief &belief, Targets &targets) {
  static Prospects odds;
  if (chart.wounds) {
    keepWounded(chart, belief.ships);
    for (int s = 0; s < 2; s++) keepWounded(chart, belief.opinion[s]);
  }
  odds.find(chart, belief);
  describeGame(chart, belief, targets.game);
  describeCells(chart, odds, targets.feature);
  int count = 0, i;
  EACH_CELL(i) {
    targets.cell[count] = i;
    bool useful = chart.unknown[i] * (odds.deck[0][i] + odds.deck[1][i]) > 0;
    count += useful & (!chart.wounds || chart.extendsWound(i));
  }
  targets.count = count;
}

// The gunner's view of one shot.
struct Aim {
  float bias[NEURONS], output[NEURONS], direct[CELL_FEATURES];
  float neuron[AREA][NEURONS], chance[AREA];  // by target

  void take(const Gunner &gunner, const Targets &targets) {
    int g, f, n, t;
    for (n = 0; n < NEURONS; n++) bias[n] = output[n] = 0;
    for (f = 0; f < CELL_FEATURES; f++) direct[f] = 0;
    for (g = 0; g < GAME_FEATURES; g++) {
      float game = targets.game[g];
      for (n = 0; n < NEURONS; n++) bias[n] += game * gunner.bias[g][n];
      for (n = 0; n < NEURONS; n++) output[n] += game * gunner.output[g][n] / 10000;
      for (f = 0; f < CELL_FEATURES; f++) direct[f] += game * gunner.direct[g][f] / 100;
    }
    float linear[AREA] = {0}, best = -1e30f, total = 0;
    for (f = 0; f < CELL_FEATURES; f++) EACH_CELL(t) linear[t] += direct[f] * targets.feature[f][t];
    for (t = 0; t < targets.count; t++) {
      float sum[NEURONS], score = linear[targets.cell[t]];
      for (n = 0; n < NEURONS; n++) sum[n] = bias[n];
      for (f = 0; f < CELL_FEATURES; f++)
        for (n = 0; n < NEURONS; n++)
          sum[n] += targets.feature[f][targets.cell[t]] * gunner.input[f][n];
      for (n = 0; n < NEURONS; n++) neuron[t][n] = sum[n] > 0 ? sum[n] : 0;
      for (n = 0; n < NEURONS; n++) score += neuron[t][n] * output[n];
      chance[t] = score;
      if (score > best) best = score;
    }
    for (t = 0; t < targets.count; t++) total += chance[t] = expf(chance[t] - best) + 1e-9f;
    for (t = 0; t < targets.count; t++) chance[t] /= total;
  }

  // Returns the number of a target.
  int choose(const Targets &targets, Chart &chart) const {
    for (int t = 0; t < targets.count && !chart.wounds; t++)
      chart.exposure[targets.cell[t]] += chance[t];
    return draw(chance, targets.count);
  }
};

// ---- The game -----------------------------------------------------------------------------------
// The work is fixed by counts. The clock cuts it short only on a machine a thousand times slower.

static const double THINKING_SECONDS = 7;

static Chart chart;
static Belief belief;
static int lastShot;
static clock_t spent, callStarted;  // only our own calls count: the clock may run for both players

static double secondsSpent() { return (double)(spent + clock() - callStarted) / CLOCKS_PER_SEC; }

// With no time to think: beside a wound if there is one, or else the first unknown cell.
static int hastyShot() {
  int i;
  EACH_CELL(i) if (chart.unknown[i] && chart.extendsWound(i)) return i;
  EACH_CELL(i) if (chart.unknown[i]) return i;
  return 0;
}

static int aimedShot() {
  static Targets targets;
  static Aim aim;
  listTargets(chart, belief, targets);
  if (!targets.count) return hastyShot();
  aim.take(GUNNER, targets);
  return targets.cell[aim.choose(targets, chart)];
}

}  // namespace champion

void init(tfield &field) {
  using namespace champion;
  callStarted = clock();
  spent = 0;
  srand((unsigned)time(0) * 2654435761u + rand());  // so that near times give unlike games
  surveyField();
  chart.start(STYLES);
  int fleet[SHIPS];
  hideFleet(fleet);
  drawFleet(fleet, field);
  spent += clock() - callStarted;
}

void makemove(char result, int, tmove[], int &r, int &c) {
  using namespace champion;
  callStarted = clock();
  if (result == 'p' || result == 'w' || result == 'k') chart.note(lastShot, result);
  if (secondsSpent() > THINKING_SECONDS) {
    lastShot = hastyShot();
  } else {
    infer(chart, belief);
    lastShot = aimedShot();
  }
  r = lastShot / ROW;
  c = lastShot % ROW;
  spent += clock() - callStarted;
}
