-- The history, format 1. docs/workbench.md describes each column.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    data BLOB NOT NULL
);
CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    bot TEXT NOT NULL,
    note TEXT NOT NULL,
    settings TEXT NOT NULL,
    planned INTEGER NOT NULL,
    time_scale REAL NOT NULL,
    crowded INTEGER NOT NULL,
    place TEXT NOT NULL,
    source INTEGER REFERENCES sources
);
CREATE TABLE fields (
    id INTEGER PRIMARY KEY,
    seed INTEGER NOT NULL,
    digest TEXT NOT NULL,
    family TEXT NOT NULL,
    squares INTEGER NOT NULL,
    best INTEGER NOT NULL,
    UNIQUE (seed, digest)
);
CREATE TABLE games (
    run INTEGER NOT NULL REFERENCES runs,
    field INTEGER NOT NULL REFERENCES fields,
    verdict TEXT NOT NULL,
    score INTEGER NOT NULL,
    time_ms REAL NOT NULL,
    PRIMARY KEY (run, field)
) WITHOUT ROWID;
-- Apart from the games, so that a sum of scores need not read past kilobytes of text.
CREATE TABLE answers (
    run INTEGER NOT NULL REFERENCES runs,
    field INTEGER NOT NULL REFERENCES fields,
    line TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (run, field)
);
CREATE TABLE trials (
    id INTEGER PRIMARY KEY,
    search TEXT NOT NULL,
    settings TEXT NOT NULL,
    scores TEXT NOT NULL,
    state TEXT NOT NULL
);
