-- lucky-reward schema, version 3, for PostgreSQL.
-- Apply it after version 2, by hand or with LuckyRewardSchema.migrate.
-- By hand, run it as one transaction, as psql -1 does: a cut then leaves version 2 as it was.

-- Every write of release 0.2.0 names a column that this file renames, so a node that still runs it stops without writing.
-- A campaign's revision rises with each version that is published or withdrawn.
ALTER TABLE lucky_reward_payout RENAME COLUMN due_time TO due_from;
ALTER TABLE lucky_reward_player RENAME COLUMN counts TO named_counts;
ALTER TABLE lucky_reward_campaign RENAME COLUMN versions TO revision;
ALTER TABLE lucky_reward_campaign RENAME COLUMN is_paused TO play_paused;

-- Each version. outline has what a node must know of it without reading its settings, as name=value words.
-- revision is the campaign's when this row last changed.
CREATE TABLE lucky_reward_version (
    campaign TEXT COLLATE "C" NOT NULL,
    version INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    is_withdrawn SMALLINT NOT NULL,
    outline TEXT NOT NULL,
    PRIMARY KEY (campaign, version)
);

-- Each publishing, withdrawal, pause and resumption, by the database's clock. Earlier releases stored none.
CREATE TABLE lucky_reward_history (
    campaign TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    done_at BIGINT NOT NULL,
    done_by TEXT NOT NULL,
    PRIMARY KEY (campaign, seq)
);

-- The prizes, pity rules, wheels and milestones of each version, so that publishing finds the last to have had one.
CREATE TABLE lucky_reward_version_tag (
    campaign TEXT COLLATE "C" NOT NULL,
    tag TEXT COLLATE "C" NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (campaign, tag, version)
);

INSERT INTO lucky_reward_version (campaign, version, revision, is_withdrawn, outline)
    SELECT s.campaign, s.version, 1, CASE WHEN MAX(w.version) IS NULL THEN 0 ELSE 1 END,
        'schema=' || CASE WHEN s.version <= c.upgraded_version THEN 1 ELSE 2 END
        || ' hash=pending publishedAt=' || CASE WHEN s.version <= c.upgraded_version THEN c.upgraded_at ELSE CAST(extract(epoch FROM now()) * 1000 AS BIGINT) END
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
        WHERE strpos(setting, ':') = 0 AND (setting LIKE 'wheel%]' OR setting LIKE 'chest%]') AND setting NOT LIKE '%.%'
    UNION SELECT campaign, 'pity:' || content, version FROM lucky_reward_campaign_setting
        WHERE strpos(setting, ':') = 0 AND setting LIKE 'pity%]' AND setting NOT LIKE '%.%'
    UNION SELECT campaign, 'box:' || SUBSTR(setting, strpos(setting, ':') + 1), version FROM lucky_reward_campaign_setting
        WHERE SUBSTR(setting, 1, strpos(setting, ':')) LIKE '%copies:'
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
ALTER TABLE lucky_reward_campaign ADD COLUMN campaign_no BIGINT;
WITH RECURSIVE digits (campaign, done, total) AS (
    SELECT campaign, 0, CAST(0 AS BIGINT) FROM lucky_reward_campaign
    UNION ALL
    SELECT campaign, done + 1, (total * 131 + ASCII(SUBSTR(campaign, done + 1, 1))) % 9007199254740881
    FROM digits WHERE done < LENGTH(campaign))
UPDATE lucky_reward_campaign SET campaign_no = total FROM digits
    WHERE digits.campaign = lucky_reward_campaign.campaign AND done = LENGTH(digits.campaign);
ALTER TABLE lucky_reward_campaign ALTER COLUMN campaign_no SET NOT NULL,
    ADD CONSTRAINT uk_lucky_reward_campaign_no UNIQUE (campaign_no);
CREATE FUNCTION lucky_reward_number(TEXT) RETURNS BIGINT LANGUAGE SQL STABLE
    AS 'SELECT campaign_no FROM lucky_reward_campaign WHERE campaign = $1';

-- Each table is rewritten once and in place, so it keeps its partitions, its rights and a host's own columns.
-- details holds name=value fields, joined by &. A field that is 0 or has its default is left out.
-- Earlier releases counted a player's spins only under a version that needed them. u: is the number in the records.
UPDATE lucky_reward_player SET named_counts = SUBSTR(CASE phase WHEN 'NO_CHEST' THEN '' ELSE '&u:=' || (SELECT COUNT(*) FROM lucky_reward_spin_record r
            WHERE r.campaign = lucky_reward_player.campaign AND r.uid = lucky_reward_player.uid
                AND r.cycle_id = lucky_reward_player.cycle_id AND r.paid_with <> 'CHEST') END
        || REPLACE(CASE named_counts WHEN '' THEN '' ELSE '&' || named_counts END, '%3A', ':'), 2);
ALTER TABLE lucky_reward_player
    ALTER COLUMN campaign TYPE BIGINT USING lucky_reward_number(campaign),
    ALTER COLUMN import_hash TYPE TEXT USING SUBSTR(CASE day_id WHEN 0 THEN '' ELSE '&d=' || day_id END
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
            REPLACE(REPLACE(REPLACE(REPLACE(target_asset, '%', '%25'), '+', '%2B'), '&', '%26'), '=', '%3D') || '=' || target_amount END, 2),
    DROP COLUMN day_id, DROP COLUMN cycle_received, DROP COLUMN kept_received, DROP COLUMN cycle_id,
    DROP COLUMN phase, DROP COLUMN cycle_ends_at, DROP COLUMN my_amount, DROP COLUMN target,
    DROP COLUMN target_asset, DROP COLUMN target_amount, DROP COLUMN erased, DROP COLUMN extra_rewards;
ALTER TABLE lucky_reward_player RENAME COLUMN campaign TO campaign_no;
ALTER TABLE lucky_reward_player RENAME COLUMN import_hash TO details;

-- A target's reward joins the other extra rewards. payout_keys has 16 bytes for each payout that the record owed.
CREATE FUNCTION lucky_reward_payout_keys(TEXT, BIGINT, BIGINT) RETURNS BYTEA LANGUAGE SQL STABLE AS '
    SELECT DECODE(COALESCE(STRING_AGG(payout_key, ''''
        ORDER BY CASE cause WHEN ''PRIZE'' THEN 0 WHEN ''MILESTONE'' THEN 1 ELSE 2 END, part), ''''), ''hex'')
    FROM lucky_reward_payout WHERE campaign = $1 AND uid = $2 AND seq = $3';
ALTER TABLE lucky_reward_spin_record
    ALTER COLUMN campaign TYPE BIGINT USING lucky_reward_number(campaign),
    ALTER COLUMN draw_state DROP DEFAULT,
    ALTER COLUMN draw_state TYPE BYTEA USING lucky_reward_payout_keys(campaign, uid, seq),
    ALTER COLUMN rolls TYPE TEXT USING 'r=' || rolls
        || CASE misses WHEN 0 THEN '' ELSE '&m=' || misses END
        || CASE availability WHEN 'AVAILABLE' THEN '' ELSE '&v=' || availability END
        || CASE my_amount WHEN 0 THEN '' ELSE '&p=' || my_amount END
        || CASE balance WHEN 0 THEN '' ELSE '&b=' || balance END
        || CASE lapsed_daily WHEN 0 THEN '' ELSE '&d=' || lapsed_daily END
        || CASE lapsed_cycle WHEN 0 THEN '' ELSE '&c=' || lapsed_cycle END
        || CASE allowance WHEN 0 THEN '' ELSE '&a=' || allowance END
        || REPLACE(REPLACE(REPLACE(CASE draw_state WHEN '' THEN '' ELSE '&' || draw_state END,
            '&count.', '&n.'), '&passed.', '&o.'), '%3A', ':'),
    ALTER COLUMN extra_rewards TYPE TEXT USING SUBSTR(CASE extra_rewards WHEN '' THEN '' ELSE '&' || extra_rewards END
        || CASE target_amount WHEN 0 THEN '' ELSE '&TARGET.ASSET.' ||
            REPLACE(REPLACE(REPLACE(REPLACE(target_asset, '%', '%25'), '+', '%2B'), '&', '%26'), '=', '%3D') || '=' || target_amount END, 2),
    DROP COLUMN misses, DROP COLUMN availability, DROP COLUMN my_amount, DROP COLUMN target_asset,
    DROP COLUMN target_amount, DROP COLUMN balance, DROP COLUMN lapsed_daily, DROP COLUMN lapsed_cycle,
    DROP COLUMN allowance;
ALTER TABLE lucky_reward_spin_record RENAME COLUMN campaign TO campaign_no;
ALTER TABLE lucky_reward_spin_record RENAME COLUMN rolls TO details;
ALTER TABLE lucky_reward_spin_record RENAME COLUMN draw_state TO payout_keys;

DROP INDEX ix_lucky_reward_ledger_key;
-- key_prefix is the first 4 bytes of the SHA-256 of grant_key, and key_hash the first 15.
ALTER TABLE lucky_reward_ledger
    ALTER COLUMN campaign TYPE BIGINT USING lucky_reward_number(campaign),
    ALTER COLUMN key_hash TYPE BYTEA USING DECODE(SUBSTR(key_hash, 1, 8), 'hex'),
    ALTER COLUMN requested TYPE TEXT USING SUBSTR(CASE kept WHEN 0 THEN '' ELSE '&k=' || kept END
        || CASE requested WHEN 0 THEN '' ELSE '&q=' || requested END
        || CASE queue_position WHEN 0 THEN '' ELSE '&p=' || queue_position END
        || CASE balance WHEN 0 THEN '' ELSE '&b=' || balance END
        || CASE lapsed_daily WHEN 0 THEN '' ELSE '&d=' || lapsed_daily END
        || CASE lapsed_cycle WHEN 0 THEN '' ELSE '&c=' || lapsed_cycle END
        || CASE allowance WHEN 0 THEN '' ELSE '&a=' || allowance END, 2),
    DROP COLUMN kept, DROP COLUMN queue_position, DROP COLUMN balance, DROP COLUMN lapsed_daily,
    DROP COLUMN lapsed_cycle, DROP COLUMN allowance;
ALTER TABLE lucky_reward_ledger RENAME COLUMN campaign TO campaign_no;
ALTER TABLE lucky_reward_ledger RENAME COLUMN key_hash TO key_prefix;
ALTER TABLE lucky_reward_ledger RENAME COLUMN requested TO details;
CREATE INDEX ix_lucky_reward_ledger_key ON lucky_reward_ledger (key_prefix, campaign_no, uid);

ALTER TABLE lucky_reward_grant_key
    ALTER COLUMN campaign TYPE BIGINT USING lucky_reward_number(campaign),
    ALTER COLUMN key_hash TYPE BYTEA USING DECODE(SUBSTR(key_hash, 1, 30), 'hex');
ALTER TABLE lucky_reward_grant_key RENAME COLUMN campaign TO campaign_no;

ALTER TABLE lucky_reward_erased_win
    ALTER COLUMN campaign TYPE BIGINT USING lucky_reward_number(campaign);
ALTER TABLE lucky_reward_erased_win RENAME COLUMN campaign TO campaign_no;

ALTER TABLE lucky_reward_erased_spins
    ALTER COLUMN campaign TYPE BIGINT USING lucky_reward_number(campaign);
ALTER TABLE lucky_reward_erased_spins RENAME COLUMN campaign TO campaign_no;

DROP FUNCTION lucky_reward_number(TEXT), lucky_reward_payout_keys(TEXT, BIGINT, BIGINT);
-- The planner has lost its statistics of the columns that changed.
ANALYZE lucky_reward_player, lucky_reward_spin_record, lucky_reward_ledger, lucky_reward_grant_key;

-- A player's counts for prizes and rules that the version in effect does not have, once there are many.
CREATE TABLE lucky_reward_dormant_counts (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    named_counts TEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid)
);

-- The uid of each text id, by the SHA-256 of its text. place counts a player's ids from 0. Erasure empties text_id.
CREATE TABLE lucky_reward_text_id (
    text_hash BYTEA NOT NULL PRIMARY KEY,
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
    campaign TEXT COLLATE "C" NOT NULL,
    won_hour BIGINT NOT NULL,
    writer BIGINT NOT NULL,
    paid BIGINT NOT NULL,
    PRIMARY KEY (campaign, won_hour, writer)
);
INSERT INTO lucky_reward_paid_count (campaign, won_hour, writer, paid)
    SELECT campaign, won_at - won_at % 3600000, 0, COUNT(*) FROM lucky_reward_payout WHERE state = 'PAID'
    GROUP BY campaign, won_at - won_at % 3600000;
DELETE FROM lucky_reward_payout WHERE state = 'PAID';
-- This changes no value. It rewrites the table, which frees the space.
ALTER TABLE lucky_reward_payout ALTER COLUMN attempts TYPE INTEGER USING attempts + 0;
-- On an empty table both indexes cost the same, and the planner takes the newer. That must be this one.
DROP INDEX ix_lucky_reward_payout_due;
CREATE INDEX ix_lucky_reward_payout_due ON lucky_reward_payout (campaign, state, due_from) WHERE state <> 'PAID';
ANALYZE lucky_reward_payout;

-- A node serves only if it knows the schema up to the highest needs_version.
ALTER TABLE lucky_reward_schema ADD COLUMN needs_version INTEGER NOT NULL DEFAULT 0;
INSERT INTO lucky_reward_schema (version, needs_version) VALUES (3, 3);
