-- A store as version 1 wrote it. Every later release must open it, so never edit this.
BEGIN TRANSACTION;
CREATE TABLE findings (
    folder TEXT PRIMARY KEY, stamp TEXT NOT NULL, state TEXT NOT NULL, since REAL NOT NULL,
    night INTEGER, repeats INTEGER NOT NULL, note TEXT NOT NULL
);
INSERT INTO "findings" VALUES('sum-75846a','9eb55e3223d3240dfa99704a5f0144f4a90e6f74a86a61d9f1e92d44b7e82329','open',1.79891418077062535283e+09,1,1,'');
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, updated REAL NOT NULL,
    seed TEXT NOT NULL, ending TEXT NOT NULL, error TEXT NOT NULL
);
INSERT INTO "nights" VALUES(1,1.79891417989858913421e+09,1.79891418100730061534e+09,'1','finished','');
INSERT INTO "nights" VALUES(2,1.79891418204324579242e+09,1.79891418373678612708e+09,'2','finished','');
CREATE TABLE problems (
    name TEXT PRIMARY KEY, sources TEXT NOT NULL, searched REAL NOT NULL, measured REAL NOT NULL, timings TEXT
);
INSERT INTO "problems" VALUES('sum','{"gen.py": "cbc5f0d5524967251a12ec30b1d19609ab56bcafc17545910cc02874fbbe9b64", "brute.py": "e7ccba74cae71ec1815f59a1bd7c67bff1d47f08d83091435693def0a22d6d5a", "fast.py": "d09a1fde70e7c24063f11987664229244ab47faa83627a7063e293c3889dd211"}',1.79891418236676669121e+09,0.0,'{"size_name": "n", "time_limit": 2.0, "curves": {"fast.py": [[10, 0.01, 9.0], [100000, 0.05, 20.0]]}, "complete": true}');
CREATE TABLE results (
    problem TEXT NOT NULL, night INTEGER NOT NULL, cases INTEGER NOT NULL, different INTEGER NOT NULL,
    seconds REAL NOT NULL, failing INTEGER NOT NULL, error TEXT NOT NULL, coverage TEXT,
    PRIMARY KEY (problem, night)
);
INSERT INTO "results" VALUES('sum',1,39,39,0.451249874000041,1,'','{"families": {"generator": {"cases": 39, "new": 39, "answers": {"241": 3, "250": 2, "375": 2, "147": 1, "261": 1, "325": 1, "530": 1, "45": 1}, "sizes": {}}}, "levels": [], "solvers": {"fast.py": 39}, "sanitized": 0, "exhausted": "", "notes": []}');
INSERT INTO "results" VALUES('sum',2,4,4,6.32247259999985544709e-01,1,'','{"families": {"generator": {"cases": 4, "new": 4, "answers": {"437": 1, "290": 1}, "sizes": {}}}, "levels": [], "solvers": {"fast.py": 4}, "sanitized": 0, "exhausted": "", "notes": []}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('nights',2);
COMMIT;
PRAGMA user_version = 1;
