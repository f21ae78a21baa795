-- Turns a history of format 2 into one of format 3, which schema.sql describes.
-- Only Invasion had a history, and this is the digest of the rules that it was released with.
ALTER TABLE runs ADD rules TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD lower_is_better INTEGER NOT NULL DEFAULT 0;
ALTER TABLE trials ADD rules TEXT NOT NULL DEFAULT '';
UPDATE runs SET rules = '92ee6437e752f6a5';
UPDATE trials SET rules = '92ee6437e752f6a5';

CREATE TABLE new_bests (
    field INTEGER NOT NULL REFERENCES fields,
    rules TEXT NOT NULL,
    time_scale REAL NOT NULL,
    crowded INTEGER NOT NULL,
    points NUMERIC NOT NULL,
    scorers INTEGER NOT NULL,
    PRIMARY KEY (field, rules, time_scale, crowded)
) WITHOUT ROWID;
INSERT INTO new_bests SELECT field, '92ee6437e752f6a5', time_scale, crowded, best, scorers FROM bests;
DROP TABLE bests;
ALTER TABLE new_bests RENAME TO bests;

CREATE TABLE new_games (
    run INTEGER NOT NULL REFERENCES runs,
    field INTEGER NOT NULL REFERENCES fields,
    verdict TEXT NOT NULL,
    score NUMERIC,
    time_ms REAL NOT NULL,
    metrics TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (run, field)
) WITHOUT ROWID;
INSERT INTO new_games SELECT * FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
