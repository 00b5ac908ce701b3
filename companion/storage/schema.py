"""The history's tables. A new file is made by the same steps that bring an old one up to date."""

import sqlite3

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

# A round of version 1 keeps null `points`, and the reader works them out from its verdicts.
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

_MIGRATIONS = (_VERSION_1, _VERSION_2)
VERSION = len(_MIGRATIONS)


def migrate(connection: sqlite3.Connection) -> None:
    """One transaction, so a kill or a full disk leaves the file as it was."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()  # another process may have got here first
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            for statement in (*script.split(";"), f"PRAGMA user_version = {number}"):
                connection.execute(statement)
