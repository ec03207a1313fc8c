CREATE TABLE version (version integer NOT NULL);
INSERT INTO version VALUES (0);

-- What is kept; sql.py describes these four.
CREATE TABLE tables (
    id text PRIMARY KEY,
    entries integer NOT NULL,
    changed double precision NOT NULL,
    due double precision,
    stage text,
    summary text
) WITH (fillfactor = 70);
CREATE INDEX ON tables (due) WHERE due IS NOT NULL;
CREATE TABLE entries (
    table_id text NOT NULL,
    number integer NOT NULL,
    data text NOT NULL,
    event bigint,
    PRIMARY KEY (table_id, number)
);
CREATE INDEX ON entries (event) WHERE event IS NOT NULL;
CREATE TABLE members (
    user_id text NOT NULL,
    table_id text NOT NULL,
    present integer NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE INDEX ON members (table_id);
CREATE TABLE cursors (name text PRIMARY KEY, event bigint NOT NULL);
INSERT INTO cursors VALUES ('', 0);

-- What the running servers note for each other. It ends with them, so it need not reach the disk.
CREATE UNLOGGED TABLE servers (id bigint PRIMARY KEY, seen timestamptz NOT NULL);
CREATE UNLOGGED TABLE owners (
    name text PRIMARY KEY,  -- of a table or a listener
    server bigint NOT NULL REFERENCES servers ON DELETE CASCADE,
    problem text
);
CREATE UNLOGGED TABLE sockets (
    table_id text NOT NULL,
    server bigint NOT NULL REFERENCES servers ON DELETE CASCADE,
    seats json NOT NULL,
    PRIMARY KEY (table_id, server)
);

-- A batch is one statement, so that a server that freezes holds no lock.
CREATE FUNCTION append(batch json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    given record;
    latest bigint;
BEGIN
    -- Batches take turns, so that no event appears behind one that a listener has heard.
    SELECT event INTO latest FROM cursors WHERE name = '' FOR UPDATE;
    FOR given IN SELECT * FROM json_to_recordset(batch) AS (
        table_id text, number integer, data text, changed double precision,
        due double precision, stage text, summary text, users text, events integer
    ) LOOP
        IF given.number = 0 THEN
            INSERT INTO tables VALUES (given.table_id, 0, given.changed);
        END IF;
        UPDATE tables SET entries = entries + 1,
            changed = given.changed, due = given.due, stage = given.stage, summary = given.summary
            WHERE id = given.table_id AND entries = given.number;
        IF NOT FOUND THEN
            RAISE EXCEPTION 'an entry is not its table''s next';
        END IF;
        latest := latest + given.events;
        INSERT INTO entries VALUES
            (given.table_id, given.number, given.data, CASE WHEN given.events > 0 THEN latest END);
        IF given.users IS NOT NULL THEN
            UPDATE members SET present = 0 WHERE table_id = given.table_id;
            INSERT INTO members SELECT json_array_elements_text(given.users::json), given.table_id, 1
                ON CONFLICT (user_id, table_id) DO UPDATE SET present = 1;
        END IF;
        PERFORM pg_notify('pyramidkit', given.table_id || ' ' || given.number + 1);
    END LOOP;
    UPDATE cursors SET event = latest WHERE name = '';
END $$
