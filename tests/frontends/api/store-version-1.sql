PRAGMA application_id = 1350136395;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
        table_id TEXT NOT NULL,
        number INTEGER NOT NULL,
        data TEXT NOT NULL,
        running INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "entries" VALUES('sample1',0,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{},{}],"fixed":["hands"]},"record":{"format":1,"game":"hivemind","rules_version":1,"players":2,"seed":5416510337997919,"options":{"difficulty":"normal","colors":["white","red","orange","yellow","green","cyan","blue","purple","black"],"knock":false,"screens":"auto","display":"stack","strip":"shown","hands":["W1 K1","W2 K2"]},"steps":[],"time":0.0,"outcome":null}}',0);
INSERT INTO "entries" VALUES('sample1',1,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"name":"Ann","token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","maker":true},{}],"fixed":["hands"]}}',0);
INSERT INTO "entries" VALUES('sample1',2,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"name":"Ann","token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","maker":true},{"name":"Bo","token_hash":"3d099d0f13df9d0bb4427a6ce99d61b988861761e286d6e34b17d6371b46b13f"}],"fixed":["hands"]}}',0);
INSERT INTO "entries" VALUES('sample1',3,'{"steps":[{"seat":0,"action":"ready","at":0.0034}]}',0);
INSERT INTO "entries" VALUES('sample1',4,'{"steps":[{"seat":1,"action":"ready","at":0.0284}]}',0);
INSERT INTO "entries" VALUES('sample1',5,'{"steps":[{"seat":0,"action":"play W1","at":0.0518}]}',0);
INSERT INTO "entries" VALUES('sample1',6,'{"steps":[{"seat":1,"action":"play W2","at":0.0677}]}',0);
INSERT INTO "entries" VALUES('sample1',7,'{"steps":[{"seat":0,"action":"play K1","at":0.0861}]}',0);
INSERT INTO "entries" VALUES('sample1',8,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"name":"Ann","token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","maker":true,"wins":1},{"name":"Bo","token_hash":"3d099d0f13df9d0bb4427a6ce99d61b988861761e286d6e34b17d6371b46b13f","wins":1}],"finished":1,"fixed":["hands"]},"steps":[{"seat":1,"action":"play K2","at":0.1091}]}',0);
INSERT INTO "entries" VALUES('sample1',9,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"name":"Ann","token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","maker":true,"wins":1},{"name":"Bo","token_hash":"3d099d0f13df9d0bb4427a6ce99d61b988861761e286d6e34b17d6371b46b13f","wins":1}],"match":2,"finished":1,"fixed":["hands"]},"record":{"format":1,"game":"hivemind","rules_version":1,"players":2,"seed":6892800551882302,"options":{"difficulty":"normal","colors":["white","red","orange","yellow","green","cyan","blue","purple","black"],"knock":false,"screens":"auto","display":"stack","strip":"shown","hands":["W1 K1","W2 K2"]},"steps":[],"time":0.0,"outcome":null}}',0);
INSERT INTO "entries" VALUES('sample1',10,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"name":"Ann","token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","maker":true,"wins":1},{"name":"Bo","token_hash":"3d099d0f13df9d0bb4427a6ce99d61b988861761e286d6e34b17d6371b46b13f","live":true,"wins":1}],"match":2,"finished":1,"fixed":["hands"]}}',0);
INSERT INTO "entries" VALUES('sample1',11,'{"steps":[{"seat":0,"action":"ready","at":0.0392}]}',0);
INSERT INTO "entries" VALUES('sample1',12,'{"steps":[{"seat":1,"action":"ready","at":0.0545}]}',0);
INSERT INTO "entries" VALUES('sample1',13,'{"steps":[{"seat":0,"action":"play W1","at":0.0706}],"used":[0,"first","play W1"]}',0);
INSERT INTO "entries" VALUES('sample2',0,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{},{}],"fixed":["seed"]},"record":{"format":1,"game":"pyramaze","rules_version":1,"players":2,"seed":7,"options":{"card":"random","double_goals":false,"move_limit":1000,"layout":null},"steps":[],"time":0.0,"outcome":null}}',0);
INSERT INTO "entries" VALUES('sample2',1,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1"},{}],"fixed":["seed"]}}',0);
INSERT INTO "entries" VALUES('sample2',2,'{"seating":{"maker_hash":"878c240fd717f39d8cec9f7a5cf936873ffcc0757beef703ad2c5f9ed1890344","seats":[{"token_hash":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1"},{"bot":"random"}],"fixed":["seed"]}}',0);
INSERT INTO "entries" VALUES('sample2',3,'{"steps":[{"seat":0,"action":"a1-b3"}]}',1);
CREATE TABLE running (table_id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "running" VALUES('sample2');
CREATE TRIGGER note_running AFTER INSERT ON entries BEGIN
        DELETE FROM running WHERE table_id = new.table_id AND NOT new.running;
        INSERT OR IGNORE INTO running SELECT new.table_id WHERE new.running;
    END;
COMMIT;
