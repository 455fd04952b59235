-- A tournament in format 1. Every later version must open it, so this file never changes.
PRAGMA application_id = 1802269803;
PRAGMA user_version = 1;
CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE bots (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
    source BLOB NOT NULL, file_name TEXT NOT NULL);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    first INTEGER NOT NULL REFERENCES bots, second INTEGER NOT NULL REFERENCES bots,
    result INTEGER NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL,
    forfeit INTEGER NOT NULL, transcript BLOB NOT NULL,
    first_seconds REAL NOT NULL, second_seconds REAL NOT NULL,
    first_output BLOB NOT NULL, second_output BLOB NOT NULL, seal INTEGER NOT NULL);
CREATE TABLE head (seal INTEGER NOT NULL, games INTEGER NOT NULL);
CREATE TRIGGER added AFTER INSERT ON games BEGIN UPDATE head SET games = games + 1; END;
CREATE TRIGGER dropped AFTER DELETE ON games BEGIN UPDATE head SET games = games - 1; END;
INSERT INTO settings VALUES
    ('seed', '5'), ('game', '"battleship"'), ('games', '1'), ('time', '10.0'), ('trust', 'false');
INSERT INTO bots VALUES (0, 'ann', 'cpp', x'61', 'ann.cpp'), (1, 'bob', 'python', x'62', 'bob.py');
INSERT INTO games VALUES (1, 0, 1, 1, 'crash', 'ann: shot 3: died', 1, CAST(
    '####.###............###.##.##...........##..............#.....#...............#.....#...............' ||
    '####.###............###.##.##...........##..............#.....#...............#.....#...............' ||
    x'00043863' AS BLOB), 0.25, 0.5, x'6869', x'', 3852779839);
INSERT INTO head VALUES (481859779, 1);
