-- The history, format 3. The format's number is in PRAGMA user_version.

-- A bot's source, stored once under its SHA-256.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    data BLOB NOT NULL
);
-- One bot on a list of cases.
CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,  -- ISO 8601, in UTC
    bot TEXT NOT NULL,
    note TEXT NOT NULL,
    settings TEXT NOT NULL,  -- a JSON object
    planned INTEGER NOT NULL,  -- games
    time_scale REAL NOT NULL,
    crowded INTEGER NOT NULL,  -- 1 if it had more games at once than cores
    place TEXT NOT NULL,  -- a machine's name, or "cluster"
    source INTEGER REFERENCES sources,
    rules TEXT NOT NULL DEFAULT '',  -- the game's digest of them
    lower_is_better INTEGER NOT NULL DEFAULT 0
);
-- If the generator is edited, a seed gets another digest, and old scores stay with the old field.
CREATE TABLE fields (
    id INTEGER PRIMARY KEY,
    seed INTEGER,
    digest TEXT NOT NULL,
    family TEXT NOT NULL,
    squares INTEGER NOT NULL,
    name TEXT NOT NULL,  -- this and the input are empty unless it has no seed
    input TEXT NOT NULL,
    UNIQUE (seed, digest)
);
CREATE UNIQUE INDEX seedless_fields ON fields (digest) WHERE seed IS NULL;
-- The best score on a field under each of the conditions. At time scale 1, uncrowded, it is the record.
CREATE TABLE bests (
    field INTEGER NOT NULL REFERENCES fields,
    rules TEXT NOT NULL,
    time_scale REAL NOT NULL,
    crowded INTEGER NOT NULL,
    points NUMERIC NOT NULL,  -- the score, negated if lower is better
    scorers INTEGER NOT NULL,  -- how many runs scored there
    PRIMARY KEY (field, rules, time_scale, crowded)
) WITHOUT ROWID;
CREATE TABLE games (
    run INTEGER NOT NULL REFERENCES runs,
    field INTEGER NOT NULL REFERENCES fields,
    verdict TEXT NOT NULL,
    score NUMERIC,
    time_ms REAL NOT NULL,
    metrics TEXT NOT NULL DEFAULT '{}',  -- the bot's [DATA] lines, as a JSON object
    PRIMARY KEY (run, field)
) WITHOUT ROWID;
-- Apart from the games, so that a sum of scores need not read past kilobytes of text.
CREATE TABLE answers (
    run INTEGER NOT NULL REFERENCES runs,
    field INTEGER NOT NULL REFERENCES fields,
    line TEXT NOT NULL,  -- what the bot printed, if the game can draw that
    message TEXT NOT NULL,  -- the referee's
    stderr TEXT NOT NULL DEFAULT '',  -- only of a lost game
    PRIMARY KEY (run, field)
);
-- One choice of settings in a tuning.
CREATE TABLE trials (
    id INTEGER PRIMARY KEY,
    search TEXT NOT NULL,  -- a digest of the bot, ranges, cases and time scale
    settings TEXT NOT NULL,  -- a JSON object
    scores TEXT NOT NULL,  -- a JSON list, for the search's first cases
    state TEXT NOT NULL,  -- "playing", "dropped" or "complete"
    verdicts TEXT NOT NULL DEFAULT '[]',  -- one for each score
    won_on_replay INTEGER NOT NULL DEFAULT 0,  -- games that were lost, played again and won
    attempt INTEGER NOT NULL DEFAULT 0,  -- rises with each --fresh
    rules TEXT NOT NULL DEFAULT ''
);
