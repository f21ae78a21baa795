-- Turns a history of format 1 into one of format 2.
CREATE TABLE new_fields (
    id INTEGER PRIMARY KEY,
    seed INTEGER,
    digest TEXT NOT NULL,
    family TEXT NOT NULL,
    squares INTEGER NOT NULL,
    name TEXT NOT NULL,
    input TEXT NOT NULL,
    UNIQUE (seed, digest)
);
INSERT INTO new_fields SELECT id, seed, digest, family, squares, '', '' FROM fields;
DROP TABLE fields;
ALTER TABLE new_fields RENAME TO fields;
CREATE UNIQUE INDEX seedless_fields ON fields (digest) WHERE seed IS NULL;

CREATE TABLE bests (
    field INTEGER NOT NULL REFERENCES fields,
    time_scale REAL NOT NULL,
    crowded INTEGER NOT NULL,
    best INTEGER NOT NULL,
    scorers INTEGER NOT NULL,
    PRIMARY KEY (field, time_scale, crowded)
) WITHOUT ROWID;
INSERT INTO bests SELECT field, time_scale, crowded, max(score), count(*)
    FROM games JOIN runs ON number = run WHERE score > 0 GROUP BY field, time_scale, crowded;

ALTER TABLE games ADD metrics TEXT NOT NULL DEFAULT '{}';
ALTER TABLE answers ADD stderr TEXT NOT NULL DEFAULT '';
ALTER TABLE trials ADD verdicts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE trials ADD won_on_replay INTEGER NOT NULL DEFAULT 0;
ALTER TABLE trials ADD attempt INTEGER NOT NULL DEFAULT 0;

-- Format 1 kept only a trial's scores, so a 0 counts as a loss.
UPDATE trials SET verdicts = (
    SELECT json_group_array(CASE value WHEN 0 THEN 'lost' ELSE 'accepted' END) FROM json_each(scores)
);
