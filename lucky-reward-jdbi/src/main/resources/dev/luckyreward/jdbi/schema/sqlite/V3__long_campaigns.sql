-- lucky-reward schema, version 3, for SQLite.
-- Apply it after version 2, by hand or with LuckyRewardSchema.migrate.
-- By hand, run it between BEGIN and COMMIT: a cut then leaves version 2 as it was.

-- Every write of release 0.2.0 names a column that this file renames, so a node that still runs it stops without writing.
-- A campaign's revision rises with each version that is published or withdrawn.
ALTER TABLE lucky_reward_campaign RENAME COLUMN versions TO revision;
ALTER TABLE lucky_reward_campaign RENAME COLUMN is_paused TO play_paused;

-- Each version. outline has what a node must know of it without reading its settings, as name=value words.
-- revision is the campaign's when this row last changed.
CREATE TABLE lucky_reward_version (
    campaign TEXT NOT NULL,
    version INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    is_withdrawn SMALLINT NOT NULL,
    outline TEXT NOT NULL,
    PRIMARY KEY (campaign, version)
);

-- Each publishing, withdrawal, pause and resumption, by the database's clock. Earlier releases stored none.
CREATE TABLE lucky_reward_history (
    campaign TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    done_at INTEGER NOT NULL,
    done_by TEXT NOT NULL,
    PRIMARY KEY (campaign, seq)
);

-- The prizes, pity rules, wheels and milestones of each version, so that publishing finds the last to have had one.
CREATE TABLE lucky_reward_version_tag (
    campaign TEXT NOT NULL,
    tag TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (campaign, tag, version)
);

INSERT INTO lucky_reward_version (campaign, version, revision, is_withdrawn, outline)
    SELECT s.campaign, s.version, 1, CASE WHEN MAX(w.version) IS NULL THEN 0 ELSE 1 END,
        'schema=' || CASE WHEN s.version <= c.upgraded_version THEN 1 ELSE 2 END
        || ' hash=pending publishedAt=' || CASE WHEN s.version <= c.upgraded_version THEN c.upgraded_at ELSE CAST(strftime('%s', 'now') AS INTEGER) * 1000 END
        || ' capsSince=' || CASE WHEN c.revision > 1 THEN s.version ELSE 0 END
        || ' effectiveAt=' || COALESCE(MAX(CASE s.setting WHEN 'effectiveAt' THEN s.content END), '')
        || ' startsAt=' || COALESCE(MAX(CASE s.setting WHEN 'startsAt' THEN s.content END), '')
        || ' endsAt=' || COALESCE(MAX(CASE s.setting WHEN 'endsAt' THEN s.content END), '')
        || ' dailySpins=' || COALESCE(MAX(CASE s.setting WHEN 'dailySpins' THEN s.content END), '')
        || ' refill=' || COALESCE(MAX(CASE s.setting WHEN 'refill.spins' THEN s.content END), '')
        || ',' || COALESCE(MAX(CASE s.setting WHEN 'refill.every' THEN s.content END), '')
        || ',' || COALESCE(MAX(CASE s.setting WHEN 'refill.max' THEN s.content END), '')
        || ' pity=' || COALESCE(MAX(CASE s.setting WHEN 'pity.guaranteedAt' THEN s.content END), '')
    FROM lucky_reward_campaign_setting s
    JOIN lucky_reward_campaign c ON c.campaign = s.campaign
    LEFT JOIN lucky_reward_withdrawn_version w ON w.campaign = s.campaign AND w.version = s.version
    WHERE s.setting IN ('effectiveAt', 'startsAt', 'endsAt', 'dailySpins', 'refill.spins', 'refill.every', 'refill.max',
        'pity.guaranteedAt')
    GROUP BY s.campaign, s.version, c.revision, c.upgraded_version, c.upgraded_at;
DROP TABLE lucky_reward_withdrawn_version;
ALTER TABLE lucky_reward_campaign DROP COLUMN upgraded_at;
ALTER TABLE lucky_reward_campaign DROP COLUMN upgraded_version;

-- A setting's name has a colon only if it ends in a prize's id, or in other text of the campaign's own.
INSERT INTO lucky_reward_version_tag (campaign, tag, version)
    SELECT campaign, 'prize:' || content, version FROM lucky_reward_campaign_setting
        WHERE INSTR(setting, ':') = 0 AND (setting LIKE 'wheel%]' OR setting LIKE 'chest%]') AND setting NOT LIKE '%.%'
    UNION SELECT campaign, 'pity:' || content, version FROM lucky_reward_campaign_setting
        WHERE INSTR(setting, ':') = 0 AND setting LIKE 'pity%]' AND setting NOT LIKE '%.%'
    UNION SELECT campaign, 'box:' || SUBSTR(setting, INSTR(setting, ':') + 1), version FROM lucky_reward_campaign_setting
        WHERE SUBSTR(setting, 1, INSTR(setting, ':')) LIKE '%copies:'
    UNION SELECT campaign, 'milestone:' || SUBSTR(content, 1, 60), version FROM lucky_reward_campaign_setting
        WHERE setting LIKE 'milestone%' AND setting NOT LIKE '%.repeats'
    UNION SELECT campaign, 'uncounted:' || content, version FROM lucky_reward_campaign_setting
        WHERE setting LIKE 'wheel%.name' AND setting NOT LIKE '%:%'
    UNION SELECT campaign, 'uncounted:', version FROM lucky_reward_campaign_setting
        WHERE setting IN ('wheel[0]', 'wheel.name') GROUP BY campaign, version HAVING COUNT(*) = 1
    UNION SELECT s.campaign, 'rule:' || COALESCE(n.content, 'pity'), s.version FROM lucky_reward_campaign_setting s
        LEFT JOIN lucky_reward_campaign_setting n
            ON n.campaign = s.campaign AND n.version = s.version AND n.setting = REPLACE(s.setting, 'guaranteedAt', 'name')
        WHERE s.setting LIKE 'pity%.guaranteedAt';

-- A campaign's number: the characters of its id as digits to the base 131, modulo the prime 2^53 - 111.
ALTER TABLE lucky_reward_campaign ADD COLUMN campaign_no BIGINT NOT NULL DEFAULT 0;
UPDATE lucky_reward_campaign SET campaign_no = (
    WITH RECURSIVE digits (done, total) AS (
        SELECT 0, 0
        UNION ALL
        SELECT done + 1, (total * 131 + UNICODE(SUBSTR(campaign, done + 1, 1))) % 9007199254740881
        FROM digits WHERE done < LENGTH(campaign))
    SELECT total FROM digits WHERE done = LENGTH(campaign));
CREATE UNIQUE INDEX uk_lucky_reward_campaign_no ON lucky_reward_campaign (campaign_no);

-- SQLite cannot change a primary key, so these tables are made anew. A column that a host added to one is not kept.
-- details holds name=value fields, joined by &. A field that is 0 or has its default is left out.
-- Earlier releases counted a player's spins only under a version that needed them. u: is the number in the records.
CREATE TABLE lucky_reward_player_new (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    daily_spins BIGINT NOT NULL,
    cycle_spins BIGINT NOT NULL,
    waiting_spins BIGINT NOT NULL,
    kept_spins BIGINT NOT NULL,
    named_counts TEXT NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid),
    CONSTRAINT ck_lucky_reward_no_overdraft CHECK (MIN(daily_spins, cycle_spins, waiting_spins, kept_spins) >= 0)
);
INSERT INTO lucky_reward_player_new
    SELECT campaign_no, uid, revision, seq, seen_at, daily_spins, cycle_spins, waiting_spins, kept_spins,
        SUBSTR(CASE phase WHEN 'NO_CHEST' THEN '' ELSE '&u:=' || (SELECT COUNT(*) FROM lucky_reward_spin_record r
            WHERE r.campaign = lucky_reward_player.campaign AND r.uid = lucky_reward_player.uid
                AND r.cycle_id = lucky_reward_player.cycle_id AND r.paid_with <> 'CHEST') END
        || REPLACE(CASE counts WHEN '' THEN '' ELSE '&' || counts END, '%3A', ':'), 2),
        SUBSTR(CASE day_id WHEN 0 THEN '' ELSE '&d=' || day_id END
        || CASE cycle_received WHEN 0 THEN '' ELSE '&r=' || cycle_received END
        || CASE kept_received WHEN 0 THEN '' ELSE '&k=' || kept_received END
        || CASE cycle_id WHEN 0 THEN '' ELSE '&c=' || cycle_id END
        || CASE phase WHEN 'NO_CHEST' THEN '' ELSE '&s=' || phase END
        || CASE cycle_ends_at WHEN 0 THEN '' ELSE '&e=' || cycle_ends_at END
        || CASE my_amount WHEN 0 THEN '' ELSE '&p=' || my_amount END
        || CASE target WHEN 0 THEN '' ELSE '&t=' || target END
        || CASE import_hash WHEN '' THEN '' ELSE '&i=' || import_hash END
        || CASE erased WHEN 0 THEN '' ELSE '&x=' || erased END
        || CASE extra_rewards WHEN '' THEN '' ELSE '&' || extra_rewards END
        || CASE target_amount WHEN 0 THEN '' ELSE '&TARGET.ASSET.' ||
            REPLACE(REPLACE(REPLACE(REPLACE(target_asset, '%', '%25'), '+', '%2B'), '&', '%26'), '=', '%3D') || '=' || target_amount END, 2)
    FROM lucky_reward_player LEFT JOIN (SELECT campaign, campaign_no FROM lucky_reward_campaign) USING (campaign);
DROP TABLE lucky_reward_player;
ALTER TABLE lucky_reward_player_new RENAME TO lucky_reward_player;

-- A target's reward joins the other extra rewards. payout_keys has 16 bytes for each payout that the record owed.
CREATE TABLE lucky_reward_spin_record_new (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    spin_id TEXT NOT NULL,
    cycle_id BIGINT NOT NULL,
    source TEXT NOT NULL,
    spun_at BIGINT NOT NULL,
    paid_with TEXT NOT NULL,
    version INTEGER NOT NULL,
    wheel TEXT NOT NULL,
    drawn_prize_id TEXT NOT NULL,
    prize_id TEXT NOT NULL,
    reward_kind TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL,
    extra_rewards TEXT NOT NULL,
    details TEXT NOT NULL,
    payout_keys BLOB NOT NULL,
    PRIMARY KEY (campaign_no, uid, seq),
    CONSTRAINT uk_uid_spinid UNIQUE (uid, campaign_no, spin_id)
);
INSERT INTO lucky_reward_spin_record_new
    SELECT campaign_no, uid, seq, spin_id, cycle_id, source, spun_at, paid_with, version, wheel, drawn_prize_id,
        prize_id, reward_kind, asset, amount,
        SUBSTR(CASE extra_rewards WHEN '' THEN '' ELSE '&' || extra_rewards END
        || CASE target_amount WHEN 0 THEN '' ELSE '&TARGET.ASSET.' ||
            REPLACE(REPLACE(REPLACE(REPLACE(target_asset, '%', '%25'), '+', '%2B'), '&', '%26'), '=', '%3D') || '=' || target_amount END, 2),
        'r=' || rolls
        || CASE misses WHEN 0 THEN '' ELSE '&m=' || misses END
        || CASE availability WHEN 'AVAILABLE' THEN '' ELSE '&v=' || availability END
        || CASE my_amount WHEN 0 THEN '' ELSE '&p=' || my_amount END
        || CASE balance WHEN 0 THEN '' ELSE '&b=' || balance END
        || CASE lapsed_daily WHEN 0 THEN '' ELSE '&d=' || lapsed_daily END
        || CASE lapsed_cycle WHEN 0 THEN '' ELSE '&c=' || lapsed_cycle END
        || CASE allowance WHEN 0 THEN '' ELSE '&a=' || allowance END
        || REPLACE(REPLACE(REPLACE(CASE draw_state WHEN '' THEN '' ELSE '&' || draw_state END,
            '&count.', '&n.'), '&passed.', '&o.'), '%3A', ':'),
        (SELECT UNHEX(COALESCE(GROUP_CONCAT(payout_key, ''), '')) FROM (SELECT payout_key FROM lucky_reward_payout p
            WHERE p.campaign = lucky_reward_spin_record.campaign
            AND p.uid = lucky_reward_spin_record.uid AND p.seq = lucky_reward_spin_record.seq
            ORDER BY CASE cause WHEN 'PRIZE' THEN 0 WHEN 'MILESTONE' THEN 1 ELSE 2 END, part))
    FROM lucky_reward_spin_record LEFT JOIN (SELECT campaign, campaign_no FROM lucky_reward_campaign) USING (campaign);
DROP TABLE lucky_reward_spin_record;
ALTER TABLE lucky_reward_spin_record_new RENAME TO lucky_reward_spin_record;
CREATE INDEX ix_lucky_reward_record_time ON lucky_reward_spin_record (campaign_no, spun_at, uid, seq);

-- key_prefix is the first 4 bytes of the SHA-256 of grant_key, and key_hash the first 15.
CREATE TABLE lucky_reward_ledger_new (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    booked_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    grant_key TEXT NOT NULL,
    reason TEXT NOT NULL,
    spins BIGINT NOT NULL,
    key_prefix BLOB NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid, seq)
);
INSERT INTO lucky_reward_ledger_new
    SELECT campaign_no, uid, seq, booked_at, kind, grant_key, reason, spins,
        UNHEX(SUBSTR(key_hash, 1, 8)),
        SUBSTR(CASE kept WHEN 0 THEN '' ELSE '&k=' || kept END
        || CASE requested WHEN 0 THEN '' ELSE '&q=' || requested END
        || CASE queue_position WHEN 0 THEN '' ELSE '&p=' || queue_position END
        || CASE balance WHEN 0 THEN '' ELSE '&b=' || balance END
        || CASE lapsed_daily WHEN 0 THEN '' ELSE '&d=' || lapsed_daily END
        || CASE lapsed_cycle WHEN 0 THEN '' ELSE '&c=' || lapsed_cycle END
        || CASE allowance WHEN 0 THEN '' ELSE '&a=' || allowance END, 2)
    FROM lucky_reward_ledger LEFT JOIN (SELECT campaign, campaign_no FROM lucky_reward_campaign) USING (campaign);
DROP TABLE lucky_reward_ledger;
ALTER TABLE lucky_reward_ledger_new RENAME TO lucky_reward_ledger;
CREATE INDEX ix_lucky_reward_ledger_key ON lucky_reward_ledger (key_prefix, campaign_no, uid);

CREATE TABLE lucky_reward_grant_key_new (
    campaign_no BIGINT NOT NULL,
    key_hash BLOB NOT NULL,
    PRIMARY KEY (campaign_no, key_hash)
);
INSERT INTO lucky_reward_grant_key_new
    SELECT campaign_no,
        UNHEX(SUBSTR(key_hash, 1, 30))
    FROM lucky_reward_grant_key LEFT JOIN (SELECT campaign, campaign_no FROM lucky_reward_campaign) USING (campaign);
DROP TABLE lucky_reward_grant_key;
ALTER TABLE lucky_reward_grant_key_new RENAME TO lucky_reward_grant_key;

CREATE TABLE lucky_reward_erased_win_new (
    campaign_no BIGINT NOT NULL,
    id INTEGER PRIMARY KEY,
    won_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    drawn_prize_id TEXT NOT NULL,
    prize_id TEXT NOT NULL,
    reward_kind TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL,
    extra_rewards TEXT NOT NULL
);
INSERT INTO lucky_reward_erased_win_new
    SELECT campaign_no, id, won_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount, extra_rewards
    FROM lucky_reward_erased_win LEFT JOIN (SELECT campaign, campaign_no FROM lucky_reward_campaign) USING (campaign);
DROP TABLE lucky_reward_erased_win;
ALTER TABLE lucky_reward_erased_win_new RENAME TO lucky_reward_erased_win;
CREATE INDEX ix_lucky_reward_erased_time ON lucky_reward_erased_win (campaign_no, won_at);

CREATE TABLE lucky_reward_erased_spins_new (
    campaign_no BIGINT NOT NULL,
    id INTEGER PRIMARY KEY,
    granted BIGINT NOT NULL,
    spent BIGINT NOT NULL,
    lapsed BIGINT NOT NULL,
    revoked BIGINT NOT NULL
);
INSERT INTO lucky_reward_erased_spins_new
    SELECT campaign_no, id, granted, spent, lapsed, revoked
    FROM lucky_reward_erased_spins LEFT JOIN (SELECT campaign, campaign_no FROM lucky_reward_campaign) USING (campaign);
DROP TABLE lucky_reward_erased_spins;
ALTER TABLE lucky_reward_erased_spins_new RENAME TO lucky_reward_erased_spins;
CREATE INDEX ix_lucky_reward_erased_spins ON lucky_reward_erased_spins (campaign_no);

-- A player's counts for prizes and rules that the version in effect does not have, once there are many.
CREATE TABLE lucky_reward_dormant_counts (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    named_counts TEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid)
);

-- The uid of each text id, by the SHA-256 of its text. place counts a player's ids from 0. Erasure empties text_id.
CREATE TABLE lucky_reward_text_id (
    text_hash BLOB NOT NULL PRIMARY KEY,
    uid BIGINT NOT NULL,
    place INTEGER NOT NULL,
    text_id TEXT NOT NULL,
    CONSTRAINT uk_lucky_reward_text_id UNIQUE (uid, place)
);

-- What a player's purged steps add up to, as of the step seq.
CREATE TABLE lucky_reward_opening_balance (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    figures TEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid)
);
ALTER TABLE lucky_reward_campaign ADD COLUMN purged_before BIGINT NOT NULL DEFAULT 0;

-- Only unpaid payouts have rows. Paid ones are counted, by the hour of the win and the process that paid them.
CREATE TABLE lucky_reward_paid_count (
    campaign TEXT NOT NULL,
    won_hour BIGINT NOT NULL,
    writer BIGINT NOT NULL,
    paid BIGINT NOT NULL,
    PRIMARY KEY (campaign, won_hour, writer)
);
INSERT INTO lucky_reward_paid_count (campaign, won_hour, writer, paid)
    SELECT campaign, won_at - won_at % 3600000, 0, COUNT(*) FROM lucky_reward_payout WHERE state = 'PAID'
    GROUP BY campaign, won_at - won_at % 3600000;
DELETE FROM lucky_reward_payout WHERE state = 'PAID';
ALTER TABLE lucky_reward_payout RENAME COLUMN due_time TO due_from;

-- A node serves only if it knows the schema up to the highest needs_version.
ALTER TABLE lucky_reward_schema ADD COLUMN needs_version INTEGER NOT NULL DEFAULT 0;
INSERT INTO lucky_reward_schema (version, needs_version) VALUES (3, 3);
