-- lucky-reward schema, version 1, for PostgreSQL.
-- Apply it by hand or with LuckyRewardSchema.migrate. Instants are milliseconds since 1970, UTC.
-- No column is nullable: text that does not apply is empty, and a number is 0.

-- versions counts the stored versions, so that a node sees cheaply whether there is a new one.
CREATE TABLE IF NOT EXISTS lucky_reward_campaign (
    campaign TEXT COLLATE "C" NOT NULL,
    paused SMALLINT NOT NULL,
    versions INTEGER NOT NULL,
    PRIMARY KEY (campaign)
);

-- The definition of each version. Rows are only ever added.
CREATE TABLE IF NOT EXISTS lucky_reward_campaign_setting (
    campaign TEXT COLLATE "C" NOT NULL,
    version INTEGER NOT NULL,
    setting TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (campaign, version, setting)
);

-- The only rows that players share. A spin touches them only when it draws a stocked prize
-- that is not known to be sold out.
CREATE TABLE IF NOT EXISTS lucky_reward_stock (
    campaign TEXT COLLATE "C" NOT NULL,
    prize_id TEXT NOT NULL,
    won BIGINT NOT NULL,
    day_id BIGINT NOT NULL,
    won_that_day BIGINT NOT NULL,
    PRIMARY KEY (campaign, prize_id)
);

-- Every write for a player locks this row first. seq counts the player's records and ledger entries.
-- The free space lets an update stay in its page and leave the index alone.
CREATE TABLE IF NOT EXISTS lucky_reward_player (
    uid BIGINT NOT NULL,
    campaign TEXT COLLATE "C" NOT NULL,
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
    phase TEXT NOT NULL,
    cycle_ends_at BIGINT NOT NULL,
    my_amount BIGINT NOT NULL,
    target BIGINT NOT NULL,
    target_asset TEXT NOT NULL,
    target_amount BIGINT NOT NULL,
    counters TEXT NOT NULL,
    import_hash TEXT NOT NULL,
    erased SMALLINT NOT NULL,
    PRIMARY KEY (uid, campaign),
    CONSTRAINT ck_lucky_reward_no_overdraft CHECK (LEAST(daily_spins, cycle_spins, waiting_spins, kept_spins) >= 0)
) WITH (fillfactor = 70);

-- A chest or a spin. The last three columns book what lapsed, and the allowance that came, just before it.
CREATE TABLE IF NOT EXISTS lucky_reward_spin_record (
    uid BIGINT NOT NULL,
    campaign TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    spin_id TEXT COLLATE "C" NOT NULL,
    cycle_id BIGINT NOT NULL,
    source TEXT NOT NULL,
    spun_at BIGINT NOT NULL,
    paid_with TEXT NOT NULL,
    version INTEGER NOT NULL,
    misses BIGINT NOT NULL,
    rolls TEXT COLLATE "C" NOT NULL,
    drawn_prize_id TEXT NOT NULL,
    availability TEXT NOT NULL,
    prize_id TEXT NOT NULL,
    reward_kind TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL,
    my_amount BIGINT NOT NULL,
    target_asset TEXT NOT NULL,
    target_amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    lapsed_daily BIGINT NOT NULL,
    lapsed_cycle BIGINT NOT NULL,
    allowance BIGINT NOT NULL,
    PRIMARY KEY (uid, campaign, seq),
    CONSTRAINT uk_uid_spinid UNIQUE (uid, campaign, spin_id)
);
CREATE INDEX IF NOT EXISTS ix_lucky_reward_record_time ON lucky_reward_spin_record (spun_at, uid, seq);

-- A grant, a revoke or an import. key_hash is the SHA-256 of grant_key, so that no collation decides what is equal.
CREATE TABLE IF NOT EXISTS lucky_reward_ledger (
    uid BIGINT NOT NULL,
    campaign TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    booked_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    grant_key TEXT NOT NULL,
    key_hash TEXT COLLATE "C" NOT NULL,
    reason TEXT NOT NULL,
    kept SMALLINT NOT NULL,
    requested BIGINT NOT NULL,
    spins BIGINT NOT NULL,
    queue_position BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    lapsed_daily BIGINT NOT NULL,
    lapsed_cycle BIGINT NOT NULL,
    allowance BIGINT NOT NULL,
    PRIMARY KEY (uid, campaign, seq)
);
CREATE INDEX IF NOT EXISTS ix_lucky_reward_ledger_key ON lucky_reward_ledger (uid, campaign, key_hash);

-- Makes a key unique across all players, for good. It names no player, so it outlives erasure.
CREATE TABLE IF NOT EXISTS lucky_reward_grant_key (
    campaign TEXT COLLATE "C" NOT NULL,
    key_hash TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (campaign, key_hash)
);

CREATE TABLE IF NOT EXISTS lucky_reward_payout (
    uid BIGINT NOT NULL,
    campaign TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    cause TEXT NOT NULL,
    payout_key TEXT COLLATE "C" NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL,
    won_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    last_error TEXT NOT NULL,
    PRIMARY KEY (uid, campaign, seq, cause)
);
CREATE INDEX IF NOT EXISTS ix_lucky_reward_payout_due ON lucky_reward_payout (campaign, state, due_at) WHERE state <> 'PAID';

-- The wins of erased players, with no owner. A target's reward has empty prize ids.
CREATE TABLE IF NOT EXISTS lucky_reward_erased_win (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign TEXT COLLATE "C" NOT NULL,
    won_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    drawn_prize_id TEXT NOT NULL,
    prize_id TEXT NOT NULL,
    reward_kind TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS ix_lucky_reward_erased_time ON lucky_reward_erased_win (campaign, won_at);

-- The closing books of erased players, with no owner.
CREATE TABLE IF NOT EXISTS lucky_reward_erased_spins (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign TEXT COLLATE "C" NOT NULL,
    granted BIGINT NOT NULL,
    spent BIGINT NOT NULL,
    lapsed BIGINT NOT NULL,
    revoked BIGINT NOT NULL
);

-- Last, so that a file that stopped halfway does not count as applied.
CREATE TABLE IF NOT EXISTS lucky_reward_schema (
    version INTEGER NOT NULL,
    PRIMARY KEY (version)
);
INSERT INTO lucky_reward_schema (version) VALUES (1) ON CONFLICT DO NOTHING;
