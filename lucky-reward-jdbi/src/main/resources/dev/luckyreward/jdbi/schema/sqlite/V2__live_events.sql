-- lucky-reward schema, version 2, for SQLite.
-- Apply it after version 1, by hand or with LuckyRewardSchema.migrate.

-- Every write of release 0.1.0 names one of these three columns, so a node that still runs it stops without writing.
ALTER TABLE lucky_reward_player RENAME COLUMN counters TO counts;
ALTER TABLE lucky_reward_campaign RENAME COLUMN paused TO is_paused;
ALTER TABLE lucky_reward_payout RENAME COLUMN due_at TO due_time;

-- Counts the writes of the row. A write commits only over the revision that it was decided on.
ALTER TABLE lucky_reward_player ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE lucky_reward_stock ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;

-- Release 0.1.0 kept pity counts by prize. These say which version's prizes give a player's count at the next write.
ALTER TABLE lucky_reward_campaign ADD COLUMN upgraded_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE lucky_reward_campaign ADD COLUMN upgraded_version INTEGER NOT NULL DEFAULT 0;
UPDATE lucky_reward_campaign SET upgraded_at = CAST(strftime('%s', 'now') AS INTEGER) * 1000, upgraded_version = (
    SELECT COALESCE(MAX(version), 0) FROM lucky_reward_campaign_setting
    WHERE lucky_reward_campaign_setting.campaign = lucky_reward_campaign.campaign);

-- What the draw depended on besides its rolls and misses, in the form of a query string.
ALTER TABLE lucky_reward_spin_record ADD COLUMN draw_state TEXT NOT NULL DEFAULT '';
ALTER TABLE lucky_reward_spin_record ADD COLUMN wheel TEXT NOT NULL DEFAULT '';

-- The parts of bundles, and the rewards of milestones, in the same form. In a player's row it is the target's bundle.
ALTER TABLE lucky_reward_spin_record ADD COLUMN extra_rewards TEXT NOT NULL DEFAULT '';
ALTER TABLE lucky_reward_erased_win ADD COLUMN extra_rewards TEXT NOT NULL DEFAULT '';
ALTER TABLE lucky_reward_player ADD COLUMN extra_rewards TEXT NOT NULL DEFAULT '';

-- A bundle owes one payout for each of its assets, and part numbers them.
-- SQLite cannot change a primary key, so the table is made anew. A column that a host added to it is not kept.
CREATE TABLE lucky_reward_payout_new (
    uid BIGINT NOT NULL,
    campaign TEXT NOT NULL,
    seq BIGINT NOT NULL,
    cause TEXT NOT NULL,
    part INTEGER NOT NULL,
    payout_key TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL,
    won_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_time BIGINT NOT NULL,
    last_error TEXT NOT NULL,
    PRIMARY KEY (campaign, uid, seq, cause, part)
);
INSERT INTO lucky_reward_payout_new
    SELECT uid, campaign, seq, cause, 0, payout_key, asset, amount, won_at, state, attempts, due_time, last_error
    FROM lucky_reward_payout;
DROP TABLE lucky_reward_payout;
ALTER TABLE lucky_reward_payout_new RENAME TO lucky_reward_payout;
CREATE INDEX ix_lucky_reward_payout_due ON lucky_reward_payout (campaign, state, due_time);

-- unsettled_claims counts the claims of a payout that stored no outcome, such as those of a process that died.
ALTER TABLE lucky_reward_payout ADD COLUMN unsettled_claims INTEGER NOT NULL DEFAULT 0;

-- A deleted campaign keeps this row, so that its id is never used again.
ALTER TABLE lucky_reward_campaign ADD COLUMN is_deleted SMALLINT NOT NULL DEFAULT 0;

-- Keys start with the campaign, so that a report on one campaign, or deleting it, reads no rows of another.
CREATE INDEX ix_lucky_reward_player_campaign ON lucky_reward_player (campaign, uid);
CREATE INDEX ix_lucky_reward_spin_record_campaign ON lucky_reward_spin_record (campaign, uid, seq);
CREATE INDEX ix_lucky_reward_ledger_campaign ON lucky_reward_ledger (campaign, uid, seq);
DROP INDEX ix_lucky_reward_record_time;
CREATE INDEX ix_lucky_reward_record_time ON lucky_reward_spin_record (campaign, spun_at, uid, seq);
CREATE INDEX ix_lucky_reward_erased_spins ON lucky_reward_erased_spins (campaign);

-- A version that was withdrawn before it took effect. Its definition stays, and its number stays used.
CREATE TABLE lucky_reward_withdrawn_version (
    campaign TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (campaign, version)
);

INSERT INTO lucky_reward_schema (version) VALUES (2);
