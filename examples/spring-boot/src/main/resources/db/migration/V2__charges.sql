-- One row for each key that was debited or refunded. The primary key lets only the first of them make it.
CREATE TABLE wallet_charge (
    charge_key VARCHAR(64) NOT NULL PRIMARY KEY,
    taken      BOOLEAN     NOT NULL,
    refunded   BOOLEAN     NOT NULL
);
