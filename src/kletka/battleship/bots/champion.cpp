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
  {99,"a0- a5- j0- j4- a9| i9| j7-"}, {99,"a0- a5- e0| c0- a9| i0|"},
  {81,"a0- j7- h0| a5- a8- j4-"}, {79,"a0- a5- h0| a9| f9| i9| d9-"},
  {76,"a0- a5- c0| j0- a9| g0| c2-"}, {73,"a0- a7- j4- j8- i0| i2| a5-"},
  {69,"a2- a7- a0| e0- g0- i0| c2-"}, {62,"a2- a7- c9| a0| d0| g9| j9-"},
  {56,"a0- c0- e0| a5- a8- i0|"}, {53,"a0- a5- e0| a9| i0| i9| c0-"},
  {53,"a0- a5- h0| a9| e0| i9| c0-"}, {52,"a0- j3- j7- a5- a8- j0-"},
  {51,"a0- a7- h0| j2- j5- j8- a5-"}, {50,"a3- j0- f0| a0- a8- c0|"},
  {49,"a2- a7- j0- a0| d0| g0|"}, {46,"a0- j0- j4- a5- a8- j8-"},
  {45,"a2- a0| h0| a7| a9| e0| c2-"}, {44,"a0- j7- c9| a5- a8- g9| c0-"},
  {44,"a0- j0- j7- a5- a8- j4- c0-"}, {41,"a2- a7- e0| c0- j8- i0| a0-"},
  {40,"a0- a5- f0| j0- a9| c0|"}, {40,"a0- a5- a9| j2- j5- j8- j0-"},
  {38,"a0- a5- a9| h8- j8- e9|"}, {37,"a2- j7- a0| a9| d9| g9| a7-"},
  {35,"a0- j0- j7- a5- a8- j4-"}, {34,"a2- a9| h9| j0- a0| e9| a7-"},
  {34,"a2- a7- f0| j0- j8- c0| a0-"}, {31,"a0- a9| h9| a5| a7| e9| j0-"},
  {30,"a2- a7- a0| j0- g0| i9| e0-"}, {30,"a3- j0- j4- a0- a8- j8- c0-"},
  {30,"a0- a5- a9| j0- j3- j6- j9-"}, {29,"a0- j0- c0| a7| a9| g0| a5-"},
  {28,"a0- j7- c0| j0- a9| g0|"}, {26,"a2- a7- a0| j8- e0| i0|"},
  {25,"a2- a7- a0| j8- c9| i0|"}, {24,"a2- a7- a0| c9| f9| i9| e0-"},
  {24,"a0- j0- j7- a5- a8- j4- h0-"}, {23,"a0- j0- c0| a5- a8- g0| c2-"},
  {23,"a2- a7- c9| a0| g9| i0| j9-"}, {23,"a3- h0| h9| a0- a8- c0| f0-"},
  {22,"a2- a7- a0| c9| i0| i9|"}, {22,"a0- j5- h9| a5- a8- j0- j3-"},
  {22,"a0- a5- h9| j0- j3- j6- a9-"}, {22,"a0- a5- d9| c0- j8- a9| j0- h9-"},
  {21,"a0- a5- j0- a9| d9| g9| j9-"}, {21,"a0- a5- j7- j4- a9| i0| j2-"},
  {20,"a0- j2- h9| a8- j6- i0|"}, {20,"a2- a0| e0| c2- a9| i0|"},
  {20,"a0- a5- j3- j0- a9| i9| j7-"}, {20,"a0- j0- c0| a5- a8- g0| j9-"},
  {19,"a0- j0- f0| j6- c0| i9| j4-"}, {19,"a0- a7- c0| j0- g0| i9| a5-"},
  {18,"a2- a7- a0| c8- j0- g0| e0-"}, {18,"a2- a7- a0| j0- f9| i9| c2-"},
  {18,"a2- a7- f0| j0- a0| c9| d0-"}, {18,"a0- j0- j4- a5- a8- j8- h0-"},
  {18,"a0- a7- c7- c0- a5| e9| c3-"}, {18,"a0- a5- h0| a9| c0| i9| f0-"},
  {17,"a2- a7- f9| j8- a0| c9|"}, {17,"a0- a5- h9| c0- j0- a9|"},
  {16,"a0- a9| h9| j6- a7| e9| a5-"}, {16,"a0- a5- a9| c0- j0- j8- j6-"},
  {16,"a2- a7- a0| j8- c9| i0| g0-"}, {16,"a0- j0- f0| a5- a8- c0| j4-"},
  {16,"a2- a7- a0| c9| f9| i9|"}, {15,"a0- a5- h9| j0- j6- a9|"},
  {15,"a0- j7- f0| a8- j0- c0|"}, {15,"a0- j7- h0| a8- c0- j2- j5-"},
  {15,"a0- a5- h9| a9| i0| i7|"}, {15,"a0- a5- d9| j8- a9| i0| h9-"},
  {15,"a0- a7- f0| j0- a5| c0|"}, {15,"a0- j7- f9| c0| f0| i0|"},
  {14,"a0- a5- j2- j8- a9| i0| j6-"}, {14,"a0- j0- c0| a8- g0| i9|"},
  {13,"a0- j7- c9| a5- a8- g9|"}, {13,"a0- a5- d9| j8- a9| i0|"},
  {13,"a0- d9| h9| j0- j6- a9|"}, {12,"a0- j0- f0| a8- c0| g2|"},
  {12,"a0- a9| c0| a5| a7| i9|"}, {12,"a0- d9| h9| j0- j3- a9| a5-"},
  {12,"a2- a7- j0- c8- j8- a0|"}, {12,"a0- j0- j4- a8- j8- c0| c2-"},
  {12,"a2- a7- h0| j5- j8- a0|"}, {12,"a0- j7- c0| a5- a8- i0|"},
  {11,"a0- d9| h9| a7| a9| i0|"}, {11,"a2- a7- j0- j8- a0| c9|"},
  {11,"a0- j3- j7- j0- a9| g9|"}, {11,"a3- c0- h0| a0- a8- e0| j2-"},
  {11,"a2- a7| a9| e8- j0- a0| g9-"}, {11,"a0- j3- j7- c0- j0- g9|"},
  {11,"a0- j0- j4- a5- a8- j8- h9-"}, {11,"a0- a5- a9| c0| i7| i9|"},
  {10,"a2- a7- a0| j0- e0| i9| c2-"}, {10,"a2- a7- h9| j0- a0| c9| f9-"},
  {10,"a0- a5- j7- h8- a9| i0|"}, {10,"a0- j3- j7- a5- a8- j0- h9-"},
  {10,"a3- j0- j7- a0- a8- j4- c0-"}, {10,"a2- a7- h0| a0| e0| i2|"},
  {10,"a3- j0- f0| a0- a8- c0| j9-"}, {10,"a0- j0- f0| a8- j4- c0|"},
  {10,"a0- j0- h9| a5- a8- e9|"}, {10,"a0- a9| e9| a6- i7| i9|"},
  {10,"a0- a9| e9| c0- i0| i9| e0-"}, {9,"a2- a7- h0| j8- a0| c9|"},
  {9,"a0- j0- c0| a8- c8- g0|"}, {9,"a0- j0- j4- a5- a8- j8- c0-"},
  {9,"a2- a7- a0| j0- j3- j6- j9-"}, {9,"a0- a5- j0- a9| c0| i4|"},
  {9,"a0- a5- a9| j8- e9| i0| h9-"}, {9,"a0- a7- c9| j8- g9| i0| a5-"},
  {9,"a2- a0| h0| a7| a9| e0| j2-"}, {9,"a0- a5- j7- h8- j0- a9| d9-"},
  {9,"a0- d9| h9| a5- a8- j0-"}, {8,"a0- a5- a9| c0| i0| i9|"},
  {8,"a0- a5- a9| c0- e0- j0-"}, {8,"a0- j3- h9| a5- a8- j0- j7-"},
  {8,"a0- a7- h0| f0- c0| i9| a5-"}, {8,"a2- a7- h9| c8- a0| e9| j0-"},
  {8,"a0- j0- c0| a5- a8- j8- c2-"}, {8,"a0- j0- j7- c0- j4- a9| a5-"},
  {8,"a0- a5- j0- j4- a9| c0|"}, {8,"a0- a9| h9| j2- e9| i0|"},
  {7,"a0- a5- a9| j8- c0| e9|"}, {7,"a0- j0- j4- h0- j8- e0|"},
  {7,"a0- j7- a9| a5| a7| i0| e9-"}, {7,"a0- a5- j7- a9| g9| i0|"},
  {7,"a0- a5- c0| a9| d9| i0|"}, {7,"a0- j0- j7- a8- j4- g9|"},
  {7,"a0- j7- c0| a5- a8- j0-"}, {7,"a2- a7- a0| i0| i2| i9| e0-"},
  {7,"a0- j0- f0| a9| c0| c2|"}, {7,"a2- a7- h9| a0| f0| i0|"},
  {7,"a0- a9| c0| j0- j8- g0|"}, {6,"a0- a5- a9| c0| f0| i0| j9- h9-"},
  {6,"a0- j0- f0| j8- a9| c0|"}, {6,"a2- a7- a0| e0- j0- g0|"},
  {6,"a0- a9| e9| a6- i0| i9|"}, {6,"a0- h0| h9| c0| e9| i2| f0-"},
  {6,"a2- a7- a0| c2- e0- j8-"}, {6,"a0- a5- c0| g0- a9| i0|"},
  {6,"a0- c0| h9| g0- a9| i0|"}, {6,"a0- j0- j7- j4- a9| d9| a5-"},
  {6,"a0- j0- c0| a5- a8- g0| h2-"}, {5,"c0- a3- a7- a0- i0| i9|"},
  {5,"a0- a7- c9| a5| c0| i9| g9-"}, {5,"a0- a5- a9| j0- g0| i9| e9-"},
  {5,"a0- a5- c0| a9| g0| i9|"}, {5,"a0- h0| h9| a5- a8- e0|"},
  {5,"a2- a7- a0| j0- j8- i3|"}, {5,"a2- a7- j0- a0| d0| g0| j9-"},
  {5,"a0- a5- a9| c0- i0| i2|"}, {5,"a0- j0- j7- a5- a8- j4- h9-"},
  {5,"a2- a7- a0| c2| e0| i9| j7-"}, {5,"a0- a5- j7- c0- a9| i0| c3-"},
  {5,"a0- a9| h9| j0- a5| a7|"}, {4,"a0- a5- h0| j8- a9| c0| c2-"},
  {4,"a0- a7- c0| j0- j3- g0|"}, {4,"a0- a7- c0| c2- a5| i0|"},
  {4,"a3- j0- c9| a0- a8- i9| j4-"}, {4,"a2- a7- h0| a0| i7| i9|"},
  {4,"a0- j0- f0| c0| f9| i9| j4-"}, {4,"a0- j0- j7- a5- j4- c0|"},
  {3,"a0- a9| e9| c0- i0| i9| a5-"}, {3,"a0- j0- a9| c0- a7| i9| a5-"},
  {3,"a0- c0- e0| a5- a8- i0| j9-"}, {2,"a0- h0| h2| a5- a8- i9|"},
  {2,"a0- a5- a9| e8- j8- i0|"}, {2,"a0- j7- h0| c0- a9| e0| j5-"},
  {2,"a0- a5- a9| c0- j0- j8- h0-"}, {2,"a0- a5- h9| j6- a9| i0|"},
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
  {-28,54,47,-58,15,12,-21,27,-3,-48,50,-35,-76,1,-12,3,-35,-36,25,12,-49,40,45,-7},
  {44,2,9,31,-5,58,-67,-3,-4,23,-1,37,6,-8,72,63,35,54,62,11,-9,-27,6,101},
  {92,87,106,4,-5,32,-23,25,20,53,18,-63,-31,-47,-19,101,55,-38,59,21,47,-23,36,17},
  {-19,-32,40,14,-3,23,-28,70,52,-1,0,-22,-37,44,51,-4,-4,34,12,14,-61,-18,18,42},
  {-12,-49,-37,-45,8,89,-9,-45,16,-31,-52,-6,-78,-4,-83,33,35,-11,111,-2,-47,-8,85,33},
  {17,21,-51,-83,-44,-46,-28,-12,-14,-25,-15,-47,3,52,-24,-24,27,-57,-85,-4,23,3,-51,52},
  {30,59,8,15,-34,57,-1,-25,-44,7,26,-44,-38,-7,-24,66,-4,-42,19,-31,10,11,-17,-55},
  {117,56,45,24,18,-6,20,-39,-34,31,-17,2,-51,-97,37,47,-9,7,1,-18,26,-24,-14,0},
  {-100,-89,-48,15,-63,-2,7,102,-47,-67,-134,9,-13,18,30,-95,-17,-52,-22,-3,-23,-7,3,-39},
  {14,-39,-71,91,-22,-54,-34,-16,-30,-20,-9,-98,27,-44,2,-43,-29,19,-51,-72,-76,-31,-102,-45},
  {88,-42,61,2,-12,13,2,-18,-35,-5,84,2,-18,-18,-132,54,6,13,-35,11,-19,-8,-49,-18},
  {-46,17,35,-36,49,-26,21,28,10,7,1,24,-59,-79,-112,46,5,-15,7,-12,-25,21,-9,-66},
  {-81,-34,6,3,37,18,-40,-1,26,-6,-53,16,46,15,-31,-132,-41,-26,10,-4,3,33,-34,-5},
  {32,0,5,54,1,-19,37,3,27,50,-25,-8,56,30,23,-16,5,-12,1,-16,53,2,13,-40},
  {2,-1,24,-6,-45,29,-8,14,29,14,-8,12,49,7,-8,84,47,-19,6,16,-90,-5,-23,51},
  {-13,52,26,-20,-41,41,-15,5,-18,37,-36,-54,-9,6,-22,-17,7,-10,-24,-8,-38,-27,-20,11},
  {-9,-31,-28,-19,66,-9,7,23,-18,10,1,-36,-25,-48,51,25,-4,-2,8,48,-57,44,-27,32},
  {7,-48,16,2,35,-67,-16,24,53,-11,36,14,-31,26,18,17,66,-22,-43,-45,87,2,2,-35},
  {20,28,-15,58,-41,-39,-9,14,-19,10,-54,42,-5,40,-32,13,-1,-20,2,-4,31,-67,-43,-11},
  {-35,-21,23,-24,12,-65,20,-14,36,-59,32,-48,-38,-24,-87,-6,-75,46,94,13,-14,-30,-17,35},
  {-65,33,34,-15,-41,8,-33,-36,-8,-10,-20,-17,-10,-30,19,24,52,29,17,-27,-16,-41,-44,3},
  {41,31,1,59,-1,-28,-20,21,-12,33,19,-16,70,-39,-61,5,4,-18,-22,-16,-15,-16,27,-19},
  {20,42,0,3,22,13,-8,13,-59,21,44,-5,-8,-8,44,-16,-21,-63,18,-31,13,-5,25,-6},
  {-8,27,-74,49,2,-10,21,-17,-63,6,-22,27,23,-24,40,1,17,-23,26,-1,13,-34,-25,102},
  {14,-13,12,8,15,-5,-10,1,30,-7,-37,1,7,22,2,3,-4,-19,2,-5,-2,1,-41,-14},
  {14,-9,-11,-4,-7,21,10,21,-6,2,-9,-36,-25,-26,-21,2,-26,15,-4,35,25,20,-9,23},
  },
  {  // bias
  {-43,-66,4,-83,-21,15,-45,-39,-3,-19,-2,-44,-6,-4,1,2,-50,-35,21,-84,-26,-95,-34,-42},
  {57,45,-53,5,19,-40,8,-1,13,-16,16,-17,6,26,77,-38,-39,7,-51,-5,6,-3,-43,4},
  {8,-42,-70,23,24,45,16,-27,-10,-7,-22,-4,8,-20,-75,1,10,-40,-12,-51,-90,-14,28,20},
  {-69,90,-64,-44,16,33,-51,-14,-2,27,22,0,-10,-69,36,-109,19,32,-11,-56,44,1,-17,49},
  {13,-4,-16,-10,-15,2,22,-1,25,-20,-15,-37,6,-23,-11,-34,-50,-27,-49,-64,5,-11,-11,-73},
  {-16,19,28,-15,9,-15,6,47,79,2,51,42,57,69,3,95,13,-4,-6,-1,77,0,15,13},
  {-30,-3,17,-27,-30,-16,23,-9,-5,-21,-56,54,-37,-42,-68,1,-37,5,-12,-36,-29,-42,20,-16},
  {21,22,18,-20,-46,-47,20,17,3,-1,-15,18,28,-27,43,37,-41,-35,29,-6,45,-20,9,-4},
  {3,-41,-11,-11,-2,-38,0,-67,3,-51,-18,-23,0,-18,-42,18,13,-12,11,27,7,-3,-98,1},
  {63,23,78,23,-26,32,10,31,50,-40,31,-47,52,31,4,22,33,6,80,45,-66,-19,62,24},
  {-36,-29,-89,-6,-102,-109,50,-36,-19,-131,67,-74,-37,0,40,-45,-41,5,-29,-5,-48,1,-19,18},
  {20,58,-28,-34,-62,13,-7,-46,40,-21,8,-60,-32,-18,11,-54,8,-6,53,35,-5,22,-12,-45},
  {15,-10,-59,-52,-17,-22,-5,-22,19,-9,23,-21,20,-13,-24,68,13,-21,7,-32,-16,65,23,-33},
  },
  {  // output
  {17,24,32,-43,-15,45,1,-10,14,14,1,2,-34,-28,-48,42,38,2,47,-12,11,-31,34,-43},
  {95,70,51,22,14,33,11,-55,-14,-14,73,26,-22,-4,-61,61,-11,52,17,-12,24,-11,-5,15},
  {40,11,-60,12,-14,-12,-5,-38,-26,-28,-9,-11,23,3,45,-5,-12,8,3,-13,18,-2,6,-7},
  {2,73,-29,19,-7,-24,-13,27,13,1,-19,-4,4,10,-31,0,6,-46,0,1,-19,7,-10,14},
  {-33,23,19,-7,32,28,-17,21,3,-33,36,38,-5,-39,23,4,-15,-2,3,1,23,38,-17,22},
  {28,14,-54,25,0,-9,4,-23,42,-22,10,-3,-32,-30,31,13,13,1,-44,3,-7,-3,10,26},
  {-11,-11,13,38,23,-27,41,-34,-3,-41,-2,47,-4,13,24,-44,-19,3,-34,25,-7,-9,-41,7},
  {-34,12,6,-30,42,0,6,7,-15,9,-2,12,-37,-36,-1,14,-14,-30,3,10,0,-15,13,6},
  {1,-33,58,27,31,26,4,-3,48,7,14,-21,-31,-13,2,-7,-24,13,1,-12,9,6,-42,1},
  {3,4,51,19,37,-20,16,4,0,48,25,-20,-26,22,-38,26,-17,1,37,-6,-43,17,24,-14},
  {-6,20,-21,-10,23,-58,7,5,-15,49,12,-59,16,15,-18,-18,-19,-2,-19,22,-31,-16,28,-8},
  {-17,17,-41,-9,-2,35,23,-16,18,44,10,-30,13,8,16,-18,-17,25,17,-20,-25,-21,-6,-30},
  {46,25,-15,-26,16,53,-24,-2,-26,-12,32,-23,0,-41,-27,59,33,8,10,2,21,-25,33,23},
  },
  {  // direct
  {318,37,156,-40,62,-52,51,41,-65,-58,41,69,-88,-45,-45,57,3,37,-54,38,-10,-29,-16,-43,15,-13},
  {8,45,29,-47,-31,-6,88,92,-169,-45,59,-34,-55,-31,46,-27,-38,-28,33,18,-18,52,-26,18,13,-4},
  {42,41,-6,-17,34,-6,-12,10,-47,-18,31,-45,-37,38,-18,-4,34,3,-18,1,4,-15,-20,23,-15,-6},
  {77,11,45,-37,19,34,58,3,42,22,2,89,-3,-31,-3,2,-1,-8,17,-31,-23,18,20,56,-11,-64},
  {7,25,37,14,-27,-17,33,2,1,-55,-15,-11,32,-45,1,-24,19,-4,-25,7,6,-35,-16,-6,-10,10},
  {3,25,11,6,-68,1,45,1,-59,104,-2,13,-40,-27,-34,15,27,-14,1,22,24,-17,-48,-14,21,-8},
  {38,4,-35,23,19,-4,4,-18,-18,30,-22,-59,31,43,-27,-1,48,19,23,-51,5,-9,-30,0,23,12},
  {27,35,43,-31,32,-12,25,8,-49,-89,-62,2,28,-24,-6,4,5,2,-28,-25,-15,-58,9,-10,4,35},
  {-55,18,-26,17,-61,-4,25,17,-44,13,15,8,-12,-4,27,-31,-3,-12,28,25,11,3,-2,30,0,-1},
  {95,-28,3,32,2,-64,12,-11,48,-47,40,12,-11,-5,-19,16,30,32,10,1,1,-2,-24,-14,11,2},
  {-31,-40,11,-8,-32,21,-13,-5,0,32,-9,20,32,-47,3,1,15,0,18,-6,13,-14,-12,-15,3,-12},
  {5,0,-19,-13,18,43,14,-26,8,21,-27,-15,-23,3,12,-1,25,-4,-20,-22,0,9,8,-6,3,-8},
  {51,17,67,-13,12,-22,4,42,-28,30,93,12,-64,20,-8,-3,63,-10,-38,0,-6,-33,-3,-12,-3,30},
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
  int afloat[5];        // by decks; a wounded ship counts
  int wounds, wound[4], misses;
  float missColour, singleColour, singleRoom;  // sums over the misses and the one-deckers sunk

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
      singleColour += colour[bow];
      singleRoom += open.around(bow) - 6;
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
  *feature++ = (chart.open.total() - 7 * chart.longAfloat() - 52) / 10;
  *feature++ = 2 * belief.style[ANYWHERE] - 1;
  *feature++ = belief.style[TIGHT];
  *feature++ = chart.singleRoom / 6;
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
  FEATURE(colour[i] * chart.singleColour / 2);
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
  return targets.cell[draw(aim.chance, targets.count)];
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
