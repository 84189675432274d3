-- lucky-reward schema, version 2, for MySQL and MariaDB.
-- Apply it after version 1, by hand or with LuckyRewardSchema.migrate.
-- These servers commit each statement by itself, so every step can be repeated: after a cut, apply the whole file again.
-- MySQL has no IF NOT EXISTS for a column, so each ALTER TABLE runs only if a column that it makes is missing.
-- Every write of release 0.1.0 names one of the renamed columns, so a node that still runs it stops without writing.
-- Keys now start with the campaign, so that a report on one campaign, or deleting it, reads no rows of another.

-- revision counts the writes of the row. A write commits only over the revision that it was decided on.
SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_player
        RENAME COLUMN counters TO counts,
        ADD COLUMN revision BIGINT NOT NULL DEFAULT 0,
        ADD COLUMN extra_rewards TEXT,
        DROP PRIMARY KEY,
        ADD PRIMARY KEY (campaign, uid)')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'counts');
PREPARE step FROM @step;
EXECUTE step;

SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_stock
        ADD COLUMN revision BIGINT NOT NULL DEFAULT 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_stock' AND column_name = 'revision');
PREPARE step FROM @step;
EXECUTE step;

-- Release 0.1.0 kept pity counts by prize. The new columns say which version's prizes give a player's count at the
-- next write. A deleted campaign keeps its row, so that its id is never used again.
SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_campaign
        RENAME COLUMN paused TO is_paused,
        ADD COLUMN is_deleted SMALLINT NOT NULL DEFAULT 0,
        ADD COLUMN upgraded_at BIGINT NOT NULL DEFAULT 0,
        ADD COLUMN upgraded_version INTEGER NOT NULL DEFAULT 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_campaign' AND column_name = 'is_paused');
PREPARE step FROM @step;
EXECUTE step;
UPDATE lucky_reward_campaign SET upgraded_at = UNIX_TIMESTAMP() * 1000, upgraded_version = (
    SELECT COALESCE(MAX(version), 0) FROM lucky_reward_campaign_setting
    WHERE lucky_reward_campaign_setting.campaign = lucky_reward_campaign.campaign)
    WHERE NOT EXISTS (SELECT 1 FROM lucky_reward_schema WHERE version = 2);

-- A bundle owes one payout for each of its assets, and part numbers them.
-- unsettled_claims counts the claims of a payout that stored no outcome, such as those of a process that died.
SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_payout
        RENAME COLUMN due_at TO due_time,
        ADD COLUMN part INTEGER NOT NULL DEFAULT 0,
        ADD COLUMN unsettled_claims INTEGER NOT NULL DEFAULT 0,
        DROP PRIMARY KEY,
        ADD PRIMARY KEY (campaign, uid, seq, cause, part)')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_payout' AND column_name = 'due_time');
PREPARE step FROM @step;
EXECUTE step;

-- draw_state is what the draw depended on besides its rolls and misses, in the form of a query string. extra_rewards
-- has the parts of bundles and the rewards of milestones in the same form; in a player's row, the target's bundle.
SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_spin_record
        ADD COLUMN draw_state MEDIUMTEXT,
        ADD COLUMN wheel VARCHAR(64) NOT NULL DEFAULT '''',
        ADD COLUMN extra_rewards MEDIUMTEXT,
        DROP PRIMARY KEY,
        ADD PRIMARY KEY (campaign, uid, seq),
        DROP INDEX ix_lucky_reward_record_time,
        ADD INDEX ix_lucky_reward_record_time (campaign, spun_at, uid, seq)')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_spin_record' AND column_name = 'draw_state');
PREPARE step FROM @step;
EXECUTE step;

SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_erased_win
        ADD COLUMN extra_rewards MEDIUMTEXT')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_win' AND column_name = 'extra_rewards');
PREPARE step FROM @step;
EXECUTE step;

ALTER TABLE lucky_reward_ledger DROP PRIMARY KEY, ADD PRIMARY KEY (campaign, uid, seq);

SET @step = (SELECT IF(COUNT(*) > 0, 'DO 0', 'ALTER TABLE lucky_reward_erased_spins
        ADD INDEX ix_lucky_reward_erased_spins (campaign)')
    FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND index_name = 'ix_lucky_reward_erased_spins');
PREPARE step FROM @step;
EXECUTE step;

-- Room for a roll for each range in a bundle, and for display fields.
ALTER TABLE lucky_reward_spin_record MODIFY rolls VARCHAR(4000) NOT NULL;
ALTER TABLE lucky_reward_campaign_setting MODIFY setting VARCHAR(200) NOT NULL, MODIFY content VARCHAR(2000) NOT NULL;

-- A version that was withdrawn before it took effect. Its definition stays, and its number stays used.
CREATE TABLE IF NOT EXISTS lucky_reward_withdrawn_version (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (campaign, version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The last three tables stay empty unless the players are sharded.

-- The player to whom a grant key is tied, so that a grant that was cut short can be repeated. Erasure deletes the row.
CREATE TABLE IF NOT EXISTS lucky_reward_key_holder (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    key_hash VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    uid BIGINT NOT NULL,
    PRIMARY KEY (campaign, key_hash),
    INDEX ix_lucky_reward_key_holder (campaign, uid)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Stock that was taken for wins that a shard was about to store. The last three columns were added to the stock's row.
CREATE TABLE IF NOT EXISTS lucky_reward_stock_hold (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    hold_id VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    prize_id VARCHAR(64) NOT NULL,
    won BIGINT NOT NULL,
    day_id BIGINT NOT NULL,
    won_that_day BIGINT NOT NULL,
    PRIMARY KEY (campaign, hold_id, prize_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Committed on the shard together with those wins, and so the proof that they were stored.
CREATE TABLE IF NOT EXISTS lucky_reward_stock_receipt (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    hold_id VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    PRIMARY KEY (campaign, hold_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

REPLACE INTO lucky_reward_schema (version) VALUES (2);
