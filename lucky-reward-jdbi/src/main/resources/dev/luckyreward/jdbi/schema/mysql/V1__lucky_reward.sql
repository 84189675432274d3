-- lucky-reward schema, version 1, for MySQL and MariaDB.
-- Apply it by hand or with LuckyRewardSchema.migrate. Instants are milliseconds since 1970, UTC.
-- No column is nullable: text that does not apply is empty, and a number is 0.

-- versions counts the stored versions, so that a node sees cheaply whether there is a new one.
CREATE TABLE IF NOT EXISTS lucky_reward_campaign (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    paused SMALLINT NOT NULL,
    versions INTEGER NOT NULL,
    PRIMARY KEY (campaign)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The definition of each version. Rows are only ever added.
CREATE TABLE IF NOT EXISTS lucky_reward_campaign_setting (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    version INTEGER NOT NULL,
    setting VARCHAR(100) NOT NULL,
    content VARCHAR(200) NOT NULL,
    PRIMARY KEY (campaign, version, setting)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The only rows that players share. A spin touches them only when it draws a stocked prize
-- that is not known to be sold out.
CREATE TABLE IF NOT EXISTS lucky_reward_stock (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    prize_id VARCHAR(64) NOT NULL,
    won BIGINT NOT NULL,
    day_id BIGINT NOT NULL,
    won_that_day BIGINT NOT NULL,
    PRIMARY KEY (campaign, prize_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Every write for a player locks this row first. seq counts the player's records and ledger entries.
CREATE TABLE IF NOT EXISTS lucky_reward_player (
    uid BIGINT NOT NULL,
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    seq BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    day_id BIGINT NOT NULL,
    daily_spins BIGINT NOT NULL,
    cycle_spins BIGINT NOT NULL,
    waiting_spins BIGINT NOT NULL,
    kept_spins BIGINT NOT NULL,
    cycle_received BIGINT NOT NULL,
    kept_received BIGINT NOT NULL,
    cycle_id BIGINT NOT NULL,
    phase VARCHAR(16) NOT NULL,
    cycle_ends_at BIGINT NOT NULL,
    my_amount BIGINT NOT NULL,
    target BIGINT NOT NULL,
    target_asset VARCHAR(64) NOT NULL,
    target_amount BIGINT NOT NULL,
    counters MEDIUMTEXT NOT NULL,
    import_hash VARCHAR(16) NOT NULL,
    erased SMALLINT NOT NULL,
    PRIMARY KEY (uid, campaign),
    CONSTRAINT ck_lucky_reward_no_overdraft CHECK (LEAST(daily_spins, cycle_spins, waiting_spins, kept_spins) >= 0)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A chest or a spin. The last three columns book what lapsed, and the allowance that came, just before it.
CREATE TABLE IF NOT EXISTS lucky_reward_spin_record (
    uid BIGINT NOT NULL,
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    seq BIGINT NOT NULL,
    spin_id VARCHAR(80) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    cycle_id BIGINT NOT NULL,
    source VARCHAR(64) NOT NULL,
    spun_at BIGINT NOT NULL,
    paid_with VARCHAR(16) NOT NULL,
    version INTEGER NOT NULL,
    misses BIGINT NOT NULL,
    rolls VARCHAR(80) NOT NULL,
    drawn_prize_id VARCHAR(64) NOT NULL,
    availability VARCHAR(16) NOT NULL,
    prize_id VARCHAR(64) NOT NULL,
    reward_kind VARCHAR(16) NOT NULL,
    asset VARCHAR(64) NOT NULL,
    amount BIGINT NOT NULL,
    my_amount BIGINT NOT NULL,
    target_asset VARCHAR(64) NOT NULL,
    target_amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    lapsed_daily BIGINT NOT NULL,
    lapsed_cycle BIGINT NOT NULL,
    allowance BIGINT NOT NULL,
    PRIMARY KEY (uid, campaign, seq),
    CONSTRAINT uk_uid_spinid UNIQUE (uid, campaign, spin_id),
    INDEX ix_lucky_reward_record_time (spun_at, uid, seq)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A grant, a revoke or an import. key_hash is the SHA-256 of grant_key, so that no collation decides what is equal.
CREATE TABLE IF NOT EXISTS lucky_reward_ledger (
    uid BIGINT NOT NULL,
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    seq BIGINT NOT NULL,
    booked_at BIGINT NOT NULL,
    kind VARCHAR(16) NOT NULL,
    grant_key VARCHAR(200) NOT NULL,
    key_hash VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    reason VARCHAR(64) NOT NULL,
    kept SMALLINT NOT NULL,
    requested BIGINT NOT NULL,
    spins BIGINT NOT NULL,
    queue_position BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    lapsed_daily BIGINT NOT NULL,
    lapsed_cycle BIGINT NOT NULL,
    allowance BIGINT NOT NULL,
    PRIMARY KEY (uid, campaign, seq),
    INDEX ix_lucky_reward_ledger_key (uid, campaign, key_hash)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Makes a key unique across all players, for good. It names no player, so it outlives erasure.
CREATE TABLE IF NOT EXISTS lucky_reward_grant_key (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    key_hash VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    PRIMARY KEY (campaign, key_hash)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS lucky_reward_payout (
    uid BIGINT NOT NULL,
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    seq BIGINT NOT NULL,
    cause VARCHAR(16) NOT NULL,
    payout_key VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    asset VARCHAR(64) NOT NULL,
    amount BIGINT NOT NULL,
    won_at BIGINT NOT NULL,
    state VARCHAR(16) NOT NULL,
    attempts INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    last_error VARCHAR(200) NOT NULL,
    PRIMARY KEY (uid, campaign, seq, cause),
    INDEX ix_lucky_reward_payout_due (campaign, state, due_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The wins of erased players, with no owner. A target's reward has empty prize ids.
CREATE TABLE IF NOT EXISTS lucky_reward_erased_win (
    id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    won_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    drawn_prize_id VARCHAR(64) NOT NULL,
    prize_id VARCHAR(64) NOT NULL,
    reward_kind VARCHAR(16) NOT NULL,
    asset VARCHAR(64) NOT NULL,
    amount BIGINT NOT NULL,
    INDEX ix_lucky_reward_erased_time (campaign, won_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The closing books of erased players, with no owner.
CREATE TABLE IF NOT EXISTS lucky_reward_erased_spins (
    id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    granted BIGINT NOT NULL,
    spent BIGINT NOT NULL,
    lapsed BIGINT NOT NULL,
    revoked BIGINT NOT NULL
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Last, so that a file that stopped halfway does not count as applied.
CREATE TABLE IF NOT EXISTS lucky_reward_schema (
    version INTEGER NOT NULL,
    PRIMARY KEY (version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
REPLACE INTO lucky_reward_schema (version) VALUES (1);
