-- Keys are UTF-8 bytes, so that they sort by code point whatever the database's locale.
CREATE TABLE oddie_records (
    shelf bytea NOT NULL,
    name bytea NOT NULL,
    version bigint NOT NULL,
    expires double precision,
    value bytea NOT NULL,
    PRIMARY KEY (shelf, name)
);
CREATE INDEX oddie_expiring ON oddie_records (expires) WHERE expires IS NOT NULL;

-- Each writer's last commit, so that one whose answer was lost can be sent again.
CREATE TABLE oddie_writers (id uuid PRIMARY KEY, last bigint NOT NULL, seen timestamptz NOT NULL);

CREATE TABLE oddie_schema AS SELECT 1 AS version;

-- A whole commit is one call, so a client that stalls or dies holds no lock.
-- A null value drops a record, and a null name its shelf. Gives false for a conflict.
CREATE FUNCTION oddie_commit(
    writer uuid, number bigint,
    shelves bytea[], names bytea[], contents bytea[], expects bigint[], expiries double precision[]
) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    ours CONSTANT integer := 1331979369; -- "Oddi", which keeps our locks apart from others'.
    w record;
    written bigint;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;

    -- This waits for an earlier try that is still running.
    INSERT INTO oddie_writers AS old VALUES (writer, number, now())
    ON CONFLICT (id) DO UPDATE SET last = number, seen = now() WHERE old.last < number;
    IF NOT FOUND THEN
        RETURN true;
    END IF;

    -- All take their locks in one order, so none deadlock. Dropping a shelf locks everything.
    -- Records share 1,024 locks, so that a huge commit cannot use up the server's.
    IF array_position(names, NULL) IS NOT NULL THEN
        PERFORM pg_advisory_xact_lock(ours, -1);
    ELSE
        PERFORM pg_advisory_xact_lock_shared(ours, -1);
        PERFORM pg_advisory_xact_lock(ours, slot) FROM (
            SELECT DISTINCT hashtext(encode(shelf || name, 'hex')) & 1023 AS slot
            FROM unnest(shelves, names) AS key (shelf, name) ORDER BY slot
        ) AS slots;
    END IF;

    FOR w IN SELECT * FROM unnest(shelves, names, contents, expects, expiries)
        AS write (shelf, name, value, expect, expires)
    LOOP
        IF w.name IS NULL THEN
            DELETE FROM oddie_records WHERE shelf = w.shelf;
        ELSIF w.value IS NULL THEN
            DELETE FROM oddie_records WHERE shelf = w.shelf AND name = w.name;
        ELSE
            INSERT INTO oddie_records AS old VALUES (w.shelf, w.name, 1, w.expires, w.value)
            ON CONFLICT (shelf, name)
            DO UPDATE SET version = old.version + 1, expires = w.expires, value = w.value
            RETURNING version INTO written;
            IF written <> w.expect + 1 THEN
                RAISE SQLSTATE 'OD001';
            END IF;
        END IF;
    END LOOP;
    RETURN true;
EXCEPTION WHEN SQLSTATE 'OD001' THEN
    RETURN false;
END
$$;
