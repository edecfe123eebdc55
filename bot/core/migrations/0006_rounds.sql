-- A round's printable set. `basis` is a hash of what it was printed from.
CREATE TABLE printouts (
    contest INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    basis TEXT NOT NULL,
    pdf BLOB NOT NULL
);
CREATE INDEX contests_timed ON contests (closes) WHERE json_extract(terms, '$.limit') > 0;
