PRAGMA application_id = 1350136395;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE cursors (name TEXT PRIMARY KEY, event INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "cursors" VALUES('',11);
INSERT INTO "cursors" VALUES('ladder',0);
CREATE TABLE entries (
        table_id TEXT NOT NULL,
        number INTEGER NOT NULL,
        data TEXT NOT NULL, event INTEGER,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "entries" VALUES('sample1',0,'{"seating":{"maker_hash":"9a59b397e9cf22e1091a735f52955c80be1b0aa165e2552fd6db790d4277d0d2","seats":[{},{}],"fixed":["seed"],"maker_user":"id-of-annika","clock":{"increment_seconds":5,"move_seconds":3600,"total_seconds":7200},"serious":true,"spectators":false},"record":{"format":1,"game":"pyramaze","rules_version":1,"players":2,"seed":7,"options":{"card":"random","double_goals":false,"layout":null,"move_limit":1000},"steps":[],"time":0.0,"outcome":null},"times":{"since":1700000000.7983694,"running":[],"turn":[0,0],"total":[0,0]},"at":1700000000.7983694,"number":0,"mark":"b10ff4b8"}',NULL);
INSERT INTO "entries" VALUES('sample1',1,'{"seating":{"maker_hash":"9a59b397e9cf22e1091a735f52955c80be1b0aa165e2552fd6db790d4277d0d2","seats":[{"name":"Annika","user":"id-of-annika"},{}],"fixed":["seed"],"maker_user":"id-of-annika","clock":{"increment_seconds":5.0,"move_seconds":3600.0,"total_seconds":7200.0},"serious":true,"spectators":false},"times":{"since":1700000000.829263,"running":[],"turn":[0.0,0.0],"total":[0.0,0.0]},"news":{"game":"pyramaze","match":1,"users":["id-of-annika",null],"events":[{"kind":"seat","seat":0}]},"at":1700000000.829263,"number":1,"mark":"26ff67f5"}',1);
INSERT INTO "entries" VALUES('sample1',2,'{"seating":{"maker_hash":"9a59b397e9cf22e1091a735f52955c80be1b0aa165e2552fd6db790d4277d0d2","seats":[{"name":"Annika","user":"id-of-annika"},{"name":"Boris","user":"id-of-boris"}],"fixed":["seed"],"maker_user":"id-of-annika","clock":{"increment_seconds":5.0,"move_seconds":3600.0,"total_seconds":7200.0},"serious":true,"spectators":false},"times":{"since":1700000000.8452694,"running":[0],"turn":[0.0,0.0],"total":[0.0,0.0]},"news":{"game":"pyramaze","match":1,"users":["id-of-annika","id-of-boris"],"events":[{"kind":"seat","seat":1},{"kind":"turn","seat":0}]},"at":1700000000.8452694,"number":2,"mark":"879af856"}',3);
INSERT INTO "entries" VALUES('sample1',3,'{"steps":[{"seat":0,"action":"a1-b3"}],"used":[0,"one","a1-b3"],"times":{"since":1700000000.8613453,"running":[1],"turn":[0,0.0],"total":[-4.984,0.0]},"news":{"game":"pyramaze","match":1,"users":["id-of-annika","id-of-boris"],"events":[{"kind":"move","seat":0,"action":"a1-b3"},{"kind":"turn","seat":1}]},"at":1700000000.8613453,"number":3,"mark":"5b275c0e"}',5);
INSERT INTO "entries" VALUES('sample2',0,'{"seating":{"maker_hash":"14c295b5dc253c33a8e4e36a4cbbdd28c3a0161904412046308d12d55e678de6","seats":[{},{}],"fixed":["hands"]},"record":{"format":1,"game":"hivemind","rules_version":1,"players":2,"seed":4939206676012771,"options":{"difficulty":"normal","colors":["white","red","orange","yellow","green","cyan","blue","purple","black"],"knock":false,"screens":"auto","display":"stack","strip":"shown","hands":["W1 K1","W2 K2"]},"steps":[],"time":0.0,"outcome":null},"at":1700000000.8972776,"number":0,"mark":"7a682a43"}',NULL);
INSERT INTO "entries" VALUES('sample2',1,'{"seating":{"maker_hash":"14c295b5dc253c33a8e4e36a4cbbdd28c3a0161904412046308d12d55e678de6","seats":[{"token_hash":"10f684969ca4732ee4b02ea0088bdb270e78863504753a57bd34e3b28d240479"},{}],"fixed":["hands"]},"news":{"game":"hivemind","match":1,"users":[null,null],"events":[{"kind":"seat","seat":0}]},"at":1700000000.9132895,"number":1,"mark":"27e6ec61"}',6);
INSERT INTO "entries" VALUES('sample2',2,'{"seating":{"maker_hash":"14c295b5dc253c33a8e4e36a4cbbdd28c3a0161904412046308d12d55e678de6","seats":[{"token_hash":"10f684969ca4732ee4b02ea0088bdb270e78863504753a57bd34e3b28d240479"},{"token_hash":"90103ce3388fbc8640a9e5bcfb9fb849c0f97f951570b2fde5eac569af0712e1"}],"fixed":["hands"]},"news":{"game":"hivemind","match":1,"users":[null,null],"events":[{"kind":"seat","seat":1}]},"at":1700000000.9374588,"number":2,"mark":"30da65b7"}',7);
INSERT INTO "entries" VALUES('sample2',3,'{"steps":[{"seat":0,"action":"ready","at":0.0113}],"news":{"game":"hivemind","match":1,"users":[null,null],"events":[{"kind":"move","seat":0,"action":"ready"}]},"at":1700000000.9560351,"number":3,"mark":"768dab49"}',8);
INSERT INTO "entries" VALUES('sample2',4,'{"steps":[{"seat":1,"action":"ready","at":0.0249}],"news":{"game":"hivemind","match":1,"users":[null,null],"events":[{"kind":"move","seat":1,"action":"ready"}]},"at":1700000000.9788816,"number":4,"mark":"f7738fad"}',9);
INSERT INTO "entries" VALUES('sample2',5,'{"seating":{"maker_hash":"14c295b5dc253c33a8e4e36a4cbbdd28c3a0161904412046308d12d55e678de6","seats":[{"token_hash":"10f684969ca4732ee4b02ea0088bdb270e78863504753a57bd34e3b28d240479"},{}],"fixed":["hands"],"changes":[{"seat":1,"what":"left","who":{"token_hash":"90103ce3388fbc8640a9e5bcfb9fb849c0f97f951570b2fde5eac569af0712e1"},"match":1,"step":2}]},"news":{"game":"hivemind","match":1,"users":[null,null],"events":[{"kind":"seat","seat":1}]},"at":1700000000.9931924,"number":5,"mark":"5f38621d"}',10);
INSERT INTO "entries" VALUES('sample2',6,'{"seating":{"maker_hash":"14c295b5dc253c33a8e4e36a4cbbdd28c3a0161904412046308d12d55e678de6","seats":[{"token_hash":"10f684969ca4732ee4b02ea0088bdb270e78863504753a57bd34e3b28d240479"},{"name":"Annika","user":"id-of-annika"}],"fixed":["hands"],"changes":[{"seat":1,"what":"left","who":{"token_hash":"90103ce3388fbc8640a9e5bcfb9fb849c0f97f951570b2fde5eac569af0712e1"},"match":1,"step":2},{"seat":1,"what":"taken","who":{"name":"Annika","user":"id-of-annika"},"match":1,"step":2}]},"unready":[0,1],"news":{"game":"hivemind","match":1,"users":[null,"id-of-annika"],"events":[{"kind":"seat","seat":1}]},"at":1700000001.0085945,"number":6,"mark":"1abc3bc2"}',11);
INSERT INTO "entries" VALUES('sample2',7,'{"unready":[1],"at":1700000001.021763,"number":7,"mark":"a96783e8"}',NULL);
CREATE TABLE members (
        user_id TEXT NOT NULL,
        table_id TEXT NOT NULL,
        present INTEGER NOT NULL,
        PRIMARY KEY (user_id, table_id)
    ) WITHOUT ROWID;
INSERT INTO "members" VALUES('id-of-annika','sample1',1);
INSERT INTO "members" VALUES('id-of-annika','sample2',1);
INSERT INTO "members" VALUES('id-of-boris','sample1',1);
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        entries INTEGER NOT NULL,
        changed REAL NOT NULL,
        due REAL,
        stage TEXT,
        summary TEXT
    );
INSERT INTO "tables" VALUES('sample1',4,1.70000000086134529114e+09,1.70000360086134529114e+09,'playing','{"active_seats":[1],"changed":"2023-11-14T22:13:20.861345Z","clock":{"increment_seconds":5.0,"move_seconds":3600.0,"total_seconds":7200.0},"deadline":"2023-11-14T23:13:20.861345Z","game":"pyramaze","id":"sample1","maker":"id-of-annika","match":1,"outcome":null,"seats":[{"bot":null,"is_open":false,"name":"Annika","user":"id-of-annika","wins":0},{"bot":null,"is_open":false,"name":"Boris","user":"id-of-boris","wins":0}],"serious":true,"spectators":false,"status":"playing"}');
INSERT INTO "tables" VALUES('sample2',8,1.70000000102176308629e+09,NULL,'new','{"active_seats":[1],"changed":"2023-11-14T22:13:21.021763Z","clock":null,"deadline":null,"game":"hivemind","id":"sample2","maker":null,"match":1,"outcome":null,"seats":[{"bot":null,"is_open":false,"name":"Player 1","user":null,"wins":0},{"bot":null,"is_open":false,"name":"Annika","user":"id-of-annika","wins":0}],"serious":false,"spectators":true,"status":"paused"}');
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX entries_event ON entries (event) WHERE event IS NOT NULL;
CREATE INDEX members_table ON members (table_id);
COMMIT;
