"""The history's tables. A new file is made by the same steps that bring an old one up to date."""

import sqlite3

from companion.storage.migration import rewrite_games

APPLICATION_ID = 0x43446E43  # "CDnC"

_VERSION_1 = f"""
CREATE TABLE games (
    position INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE, started REAL NOT NULL, rules TEXT NOT NULL,
    players TEXT NOT NULL, scores TEXT NOT NULL DEFAULT '{{}}', winners TEXT NOT NULL DEFAULT '[]', ended REAL,
    state TEXT, saved REAL
);
CREATE TABLE rounds (
    game INTEGER NOT NULL, number INTEGER NOT NULL, target INTEGER NOT NULL, hand TEXT NOT NULL,
    answer TEXT, winners TEXT NOT NULL, seconds REAL, PRIMARY KEY (game, number)
);
CREATE TABLE verdicts (
    position INTEGER PRIMARY KEY, game INTEGER NOT NULL, round INTEGER NOT NULL, player TEXT, working TEXT,
    valid INTEGER NOT NULL, message TEXT NOT NULL, value TEXT, points INTEGER NOT NULL, kind TEXT NOT NULL
);
CREATE TABLE bests (
    player TEXT NOT NULL, rules TEXT NOT NULL, kind TEXT NOT NULL, value REAL NOT NULL,
    PRIMARY KEY (player, rules, kind)
);
PRAGMA application_id = {APPLICATION_ID}
"""

_VERSION_2 = """
ALTER TABLE games ADD rule_set TEXT;
ALTER TABLE games ADD roster TEXT;
ALTER TABLE games ADD result_count INTEGER;
ALTER TABLE games ADD fast INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD boot TEXT;
ALTER TABLE rounds ADD won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD points TEXT;
ALTER TABLE rounds ADD distance INTEGER;
ALTER TABLE rounds ADD declarations TEXT NOT NULL DEFAULT '[]';
ALTER TABLE rounds ADD practice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD thinking REAL;
ALTER TABLE rounds ADD solved INTEGER;
ALTER TABLE rounds ADD player TEXT NOT NULL DEFAULT '';
ALTER TABLE rounds ADD variant TEXT;
ALTER TABLE rounds ADD dealt REAL;
CREATE TABLE results (
    game INTEGER NOT NULL, position INTEGER NOT NULL, result TEXT NOT NULL, PRIMARY KEY (game, position)
);
CREATE TABLE game_numbers (number INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE);
INSERT INTO game_numbers (game) SELECT game FROM games WHERE game IN (SELECT game FROM rounds) ORDER BY position;
CREATE INDEX verdicts_by_game ON verdicts (game);
CREATE INDEX practice_by_variant ON rounds (variant) WHERE practice;
CREATE INDEX practice_by_date ON rounds (dealt) WHERE practice
"""

# Each fact has one cell: a name is in `roster`, and a round's points are in its `record`. All else has players' ids.
_VERSION_3 = """
ALTER TABLE rounds RENAME TO old_rounds;
CREATE TABLE rounds (
    game INTEGER NOT NULL, number INTEGER NOT NULL, dealt REAL, practice TEXT, record TEXT, PRIMARY KEY (game, number)
)
"""
_AFTER_VERSION_3 = """
DROP TABLE old_rounds;
DROP TABLE results;
ALTER TABLE games DROP players;
ALTER TABLE games DROP scores;
ALTER TABLE games DROP winners;
ALTER TABLE games DROP rule_set;
CREATE INDEX practice_by_variant ON rounds (practice) WHERE practice IS NOT NULL;
CREATE INDEX practice_by_date ON rounds (dealt) WHERE practice IS NOT NULL
"""

_MIGRATIONS = ((_VERSION_1,), (_VERSION_2,), (_VERSION_3, rewrite_games, _AFTER_VERSION_3))
VERSION = len(_MIGRATIONS)


def migrate(connection: sqlite3.Connection) -> None:
    """One transaction, so a kill or a full disk leaves the file as it was."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()  # another process may have got here first
        for number, steps in enumerate(_MIGRATIONS[version:], version + 1):
            for step in (*steps, f"PRAGMA user_version = {number}"):
                if callable(step):
                    step(connection)
                else:
                    for statement in step.split(";"):
                        connection.execute(statement)
