-- The host's own tables, in SQL that SQLite, PostgreSQL, MySQL and MariaDB all take.

CREATE TABLE account (
    uid  BIGINT      NOT NULL PRIMARY KEY,
    name VARCHAR(64) NOT NULL UNIQUE,
    gems BIGINT      NOT NULL
);

-- The primary key is what makes a payout count once.
CREATE TABLE wallet_credit (
    payout_key VARCHAR(64) NOT NULL PRIMARY KEY,
    uid        BIGINT      NOT NULL,
    gems       BIGINT      NOT NULL
);

CREATE TABLE spin_order (
    id      VARCHAR(36) NOT NULL PRIMARY KEY,
    uid     BIGINT      NOT NULL,
    spins   INTEGER     NOT NULL,
    granted BOOLEAN     NOT NULL
);

CREATE INDEX spin_order_granted ON spin_order (granted);

INSERT INTO account (uid, name, gems) VALUES (1, 'player-1', 0), (2, 'player-2', 0), (3, 'player-3', 0);
