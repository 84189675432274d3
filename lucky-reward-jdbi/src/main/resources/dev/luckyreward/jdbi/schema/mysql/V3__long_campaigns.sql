-- lucky-reward schema, version 3, for MySQL and MariaDB.
-- Apply it after version 2, by hand or with LuckyRewardSchema.migrate.
-- These servers commit each statement by itself, so every step can be repeated: after a cut, apply the whole file again.
-- Each step runs only if a column shows that it is still to do. The LIMIT on an UPDATE satisfies safe-update mode.

-- Every write of release 0.2.0 names a column that this file renames, so a node that still runs it stops without writing.
-- A campaign's revision rises with each version that is published or withdrawn.
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_player RENAME COLUMN counts TO old_counts', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'counts');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_payout RENAME COLUMN due_time TO due_from', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_payout' AND column_name = 'due_time');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_campaign
    RENAME COLUMN versions TO revision, RENAME COLUMN is_paused TO play_paused, ADD COLUMN campaign_no BIGINT,
    ADD COLUMN purged_before BIGINT NOT NULL DEFAULT 0', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_campaign' AND column_name = 'versions');
PREPARE step FROM @step;
EXECUTE step;

-- Each version. outline has what a node must know of it without reading its settings, as name=value words.
-- revision is the campaign's when this row last changed.
CREATE TABLE IF NOT EXISTS lucky_reward_version (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    version INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    is_withdrawn SMALLINT NOT NULL,
    outline VARCHAR(4000) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    PRIMARY KEY (campaign, version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Each publishing, withdrawal, pause and resumption, by the database's clock. Earlier releases stored none.
CREATE TABLE IF NOT EXISTS lucky_reward_history (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    seq BIGINT NOT NULL,
    kind VARCHAR(16) NOT NULL,
    version INTEGER NOT NULL,
    done_at BIGINT NOT NULL,
    done_by VARCHAR(200) NOT NULL,
    PRIMARY KEY (campaign, seq)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The prizes, pity rules, wheels and milestones of each version, so that publishing finds the last to have had one.
CREATE TABLE IF NOT EXISTS lucky_reward_version_tag (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    tag VARCHAR(80) NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (campaign, tag, version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

SET @step = (SELECT IF(COUNT(*) > 0, 'REPLACE INTO lucky_reward_version (campaign, version, revision, is_withdrawn, outline)
    SELECT s.campaign, s.version, 1, CASE WHEN MAX(w.version) IS NULL THEN 0 ELSE 1 END,
        CONCAT(''schema='', CASE WHEN s.version <= c.upgraded_version THEN 1 ELSE 2 END,
        '' hash=pending publishedAt='', CASE WHEN s.version <= c.upgraded_version THEN c.upgraded_at ELSE UNIX_TIMESTAMP() * 1000 END,
        '' capsSince='', CASE WHEN c.revision > 1 THEN s.version ELSE 0 END,
        '' effectiveAt='', COALESCE(MAX(CASE s.setting WHEN ''effectiveAt'' THEN s.content END), ''''),
        '' startsAt='', COALESCE(MAX(CASE s.setting WHEN ''startsAt'' THEN s.content END), ''''),
        '' endsAt='', COALESCE(MAX(CASE s.setting WHEN ''endsAt'' THEN s.content END), ''''),
        '' dailySpins='', COALESCE(MAX(CASE s.setting WHEN ''dailySpins'' THEN s.content END), ''''),
        '' refill='', COALESCE(MAX(CASE s.setting WHEN ''refill.spins'' THEN s.content END), ''''),
        '','', COALESCE(MAX(CASE s.setting WHEN ''refill.every'' THEN s.content END), ''''),
        '','', COALESCE(MAX(CASE s.setting WHEN ''refill.max'' THEN s.content END), ''''),
        '' pity='', COALESCE(MAX(CASE s.setting WHEN ''pity.guaranteedAt'' THEN s.content END), ''''))
    FROM lucky_reward_campaign_setting s
    JOIN lucky_reward_campaign c ON c.campaign = s.campaign
    LEFT JOIN lucky_reward_withdrawn_version w ON w.campaign = s.campaign AND w.version = s.version
    WHERE s.setting IN (''effectiveAt'', ''startsAt'', ''endsAt'', ''dailySpins'', ''refill.spins'', ''refill.every'', ''refill.max'',
        ''pity.guaranteedAt'')
    GROUP BY s.campaign, s.version, c.revision, c.upgraded_version, c.upgraded_at', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_withdrawn_version' AND column_name = 'version');
PREPARE step FROM @step;
EXECUTE step;
DROP TABLE IF EXISTS lucky_reward_withdrawn_version;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_campaign DROP COLUMN upgraded_at, DROP COLUMN upgraded_version', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_campaign' AND column_name = 'upgraded_at');
PREPARE step FROM @step;
EXECUTE step;

-- A setting's name has a colon only if it ends in a prize's id, or in other text of the campaign's own.
REPLACE INTO lucky_reward_version_tag (campaign, tag, version)
    SELECT campaign, CONCAT('prize:', content), version FROM lucky_reward_campaign_setting
        WHERE INSTR(setting, ':') = 0 AND (setting LIKE 'wheel%]' OR setting LIKE 'chest%]') AND setting NOT LIKE '%.%'
    UNION SELECT campaign, CONCAT('pity:', content), version FROM lucky_reward_campaign_setting
        WHERE INSTR(setting, ':') = 0 AND setting LIKE 'pity%]' AND setting NOT LIKE '%.%'
    UNION SELECT campaign, CONCAT('box:', SUBSTR(setting, INSTR(setting, ':') + 1)), version FROM lucky_reward_campaign_setting
        WHERE SUBSTR(setting, 1, INSTR(setting, ':')) LIKE '%copies:'
    UNION SELECT campaign, CONCAT('milestone:', SUBSTR(content, 1, 60)), version FROM lucky_reward_campaign_setting
        WHERE setting LIKE 'milestone%' AND setting NOT LIKE '%.repeats'
    UNION SELECT campaign, CONCAT('uncounted:', content), version FROM lucky_reward_campaign_setting
        WHERE setting LIKE 'wheel%.name' AND setting NOT LIKE '%:%'
    UNION SELECT campaign, 'uncounted:', version FROM lucky_reward_campaign_setting
        WHERE setting IN ('wheel[0]', 'wheel.name') GROUP BY campaign, version HAVING COUNT(*) = 1
    UNION SELECT s.campaign, CONCAT('rule:', COALESCE(n.content, 'pity')), s.version FROM lucky_reward_campaign_setting s
        LEFT JOIN lucky_reward_campaign_setting n
            ON n.campaign = s.campaign AND n.version = s.version AND n.setting = REPLACE(s.setting, 'guaranteedAt', 'name')
        WHERE s.setting LIKE 'pity%.guaranteedAt';

-- A campaign's number: the characters of its id as digits to the base 131, modulo the prime 2^53 - 111.
-- A shard has no row of a campaign, so it finds the ids in its other tables.
CREATE TABLE IF NOT EXISTS lucky_reward_number (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
    campaign_no BIGINT NOT NULL UNIQUE
) ENGINE = InnoDB;
SET @step = (SELECT IF(COUNT(*) > 0, 'INSERT INTO lucky_reward_number (campaign, campaign_no)
    WITH RECURSIVE digits (campaign, done, total) AS (
        SELECT campaign, 0, CAST(9007199254740881 AS SIGNED) FROM (
            SELECT campaign FROM lucky_reward_campaign
            UNION SELECT campaign FROM lucky_reward_player GROUP BY campaign
            UNION SELECT campaign FROM lucky_reward_spin_record GROUP BY campaign
            UNION SELECT campaign FROM lucky_reward_ledger GROUP BY campaign
            UNION SELECT campaign FROM lucky_reward_grant_key GROUP BY campaign
            UNION SELECT campaign FROM lucky_reward_key_holder GROUP BY campaign
            UNION SELECT campaign FROM lucky_reward_erased_win GROUP BY campaign
            UNION SELECT campaign FROM lucky_reward_erased_spins GROUP BY campaign) ids
        UNION ALL
        SELECT campaign, done + 1, (total * 131 + ASCII(SUBSTR(campaign, done + 1, 1))) % 9007199254740881
        FROM digits WHERE done < LENGTH(campaign))
    SELECT campaign, total FROM digits
    WHERE done = LENGTH(campaign) AND campaign NOT IN (SELECT campaign FROM lucky_reward_number)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_campaign SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_campaign.campaign)
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_campaign
    MODIFY campaign_no BIGINT NOT NULL, ADD UNIQUE INDEX uk_lucky_reward_campaign_no (campaign_no)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_campaign' AND column_name = 'campaign_no'
        AND is_nullable = 'YES');
PREPARE step FROM @step;
EXECUTE step;

-- Each table gains its new columns, has them filled, and then loses the old ones.
-- details holds name=value fields, joined by &. A field that is 0 or has its default is left out.
-- Earlier releases counted a player's spins only under a version that needed them. u: is the number in the records.
SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_player ADD COLUMN campaign_no BIGINT, ADD COLUMN named_counts MEDIUMTEXT, ADD COLUMN details MEDIUMTEXT', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_player SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_player.campaign),
    named_counts = SUBSTR(CONCAT(CASE phase WHEN ''NO_CHEST'' THEN '''' ELSE CONCAT(''&u:='', (SELECT COUNT(*) FROM lucky_reward_spin_record r
            WHERE r.campaign = lucky_reward_player.campaign AND r.uid = lucky_reward_player.uid
                AND r.cycle_id = lucky_reward_player.cycle_id AND r.paid_with <> ''CHEST'')) END,
        REPLACE(CASE COALESCE(old_counts, '''') WHEN '''' THEN '''' ELSE CONCAT(''&'', old_counts) END, ''%3A'', '':'')), 2),
    details = SUBSTR(CONCAT(CASE day_id WHEN 0 THEN '''' ELSE CONCAT(''&d='', day_id) END,
        CASE cycle_received WHEN 0 THEN '''' ELSE CONCAT(''&r='', cycle_received) END,
        CASE kept_received WHEN 0 THEN '''' ELSE CONCAT(''&k='', kept_received) END,
        CASE cycle_id WHEN 0 THEN '''' ELSE CONCAT(''&c='', cycle_id) END,
        CASE phase WHEN ''NO_CHEST'' THEN '''' ELSE CONCAT(''&s='', phase) END,
        CASE cycle_ends_at WHEN 0 THEN '''' ELSE CONCAT(''&e='', cycle_ends_at) END,
        CASE my_amount WHEN 0 THEN '''' ELSE CONCAT(''&p='', my_amount) END,
        CASE target WHEN 0 THEN '''' ELSE CONCAT(''&t='', target) END,
        CASE import_hash WHEN '''' THEN '''' ELSE CONCAT(''&i='', import_hash) END,
        CASE erased WHEN 0 THEN '''' ELSE CONCAT(''&x='', erased) END,
        CASE COALESCE(extra_rewards, '''') WHEN '''' THEN '''' ELSE CONCAT(''&'', extra_rewards) END,
        CASE target_amount WHEN 0 THEN '''' ELSE CONCAT(''&TARGET.ASSET.'',
            REPLACE(REPLACE(REPLACE(REPLACE(target_asset, ''%'', ''%25''), ''+'', ''%2B''), ''&'', ''%26''), ''='', ''%3D''), ''='', target_amount) END), 2)
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_player
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    MODIFY named_counts MEDIUMTEXT NOT NULL, MODIFY details MEDIUMTEXT NOT NULL,
    DROP COLUMN day_id, DROP COLUMN cycle_received, DROP COLUMN kept_received, DROP COLUMN cycle_id,
    DROP COLUMN phase, DROP COLUMN cycle_ends_at, DROP COLUMN my_amount, DROP COLUMN target,
    DROP COLUMN target_asset, DROP COLUMN target_amount, DROP COLUMN erased, DROP COLUMN extra_rewards,
    DROP COLUMN import_hash, DROP COLUMN old_counts,
    DROP PRIMARY KEY, ADD PRIMARY KEY (campaign_no, uid)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_player' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;

-- A target's reward joins the other extra rewards. payout_keys has 16 bytes for each payout that the record owed.
SET @host_concat_length = @@SESSION.group_concat_max_len, SESSION group_concat_max_len = 1000000;
SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_spin_record ADD COLUMN campaign_no BIGINT,
    ADD COLUMN all_extras MEDIUMTEXT, ADD COLUMN details MEDIUMTEXT, ADD COLUMN payout_keys BLOB', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_spin_record' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_spin_record SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_spin_record.campaign),
    payout_keys = (SELECT UNHEX(COALESCE(GROUP_CONCAT(payout_key
            ORDER BY CASE cause WHEN ''PRIZE'' THEN 0 WHEN ''MILESTONE'' THEN 1 ELSE 2 END, part SEPARATOR ''''), ''''))
        FROM lucky_reward_payout p WHERE p.campaign = lucky_reward_spin_record.campaign
            AND p.uid = lucky_reward_spin_record.uid AND p.seq = lucky_reward_spin_record.seq),
    all_extras = SUBSTR(CONCAT(CASE COALESCE(extra_rewards, '''') WHEN '''' THEN '''' ELSE CONCAT(''&'', extra_rewards) END,
        CASE target_amount WHEN 0 THEN '''' ELSE CONCAT(''&TARGET.ASSET.'',
            REPLACE(REPLACE(REPLACE(REPLACE(target_asset, ''%'', ''%25''), ''+'', ''%2B''), ''&'', ''%26''), ''='', ''%3D''), ''='', target_amount) END), 2),
    details = CONCAT(''r='', rolls,
        CASE misses WHEN 0 THEN '''' ELSE CONCAT(''&m='', misses) END,
        CASE availability WHEN ''AVAILABLE'' THEN '''' ELSE CONCAT(''&v='', availability) END,
        CASE my_amount WHEN 0 THEN '''' ELSE CONCAT(''&p='', my_amount) END,
        CASE balance WHEN 0 THEN '''' ELSE CONCAT(''&b='', balance) END,
        CASE lapsed_daily WHEN 0 THEN '''' ELSE CONCAT(''&d='', lapsed_daily) END,
        CASE lapsed_cycle WHEN 0 THEN '''' ELSE CONCAT(''&c='', lapsed_cycle) END,
        CASE allowance WHEN 0 THEN '''' ELSE CONCAT(''&a='', allowance) END,
        REPLACE(REPLACE(REPLACE(CASE COALESCE(draw_state, '''') WHEN '''' THEN '''' ELSE CONCAT(''&'', draw_state) END,
            ''&count.'', ''&n.''), ''&passed.'', ''&o.''), ''%3A'', '':''))
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_spin_record' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_spin_record
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    CHANGE all_extras extra_rewards MEDIUMTEXT NOT NULL, MODIFY details MEDIUMTEXT NOT NULL,
    MODIFY payout_keys BLOB NOT NULL,
    DROP COLUMN misses, DROP COLUMN availability, DROP COLUMN my_amount, DROP COLUMN target_asset,
    DROP COLUMN target_amount, DROP COLUMN balance, DROP COLUMN lapsed_daily, DROP COLUMN lapsed_cycle,
    DROP COLUMN allowance, DROP COLUMN draw_state, DROP COLUMN rolls, DROP COLUMN extra_rewards,
    DROP PRIMARY KEY, ADD PRIMARY KEY (campaign_no, uid, seq),
    DROP INDEX uk_uid_spinid, ADD UNIQUE INDEX uk_uid_spinid (uid, campaign_no, spin_id),
    DROP INDEX ix_lucky_reward_record_time, ADD INDEX ix_lucky_reward_record_time (campaign_no, spun_at, uid, seq)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_spin_record' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET SESSION group_concat_max_len = @host_concat_length;

-- key_prefix is the first 4 bytes of the SHA-256 of grant_key, and key_hash the first 15.
SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_ledger ADD COLUMN campaign_no BIGINT, ADD COLUMN key_prefix BINARY(4), ADD COLUMN details TEXT', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_ledger' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_ledger SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_ledger.campaign),
    key_prefix = UNHEX(SUBSTR(key_hash, 1, 8)),
    details = SUBSTR(CONCAT(CASE kept WHEN 0 THEN '''' ELSE CONCAT(''&k='', kept) END,
        CASE requested WHEN 0 THEN '''' ELSE CONCAT(''&q='', requested) END,
        CASE queue_position WHEN 0 THEN '''' ELSE CONCAT(''&p='', queue_position) END,
        CASE balance WHEN 0 THEN '''' ELSE CONCAT(''&b='', balance) END,
        CASE lapsed_daily WHEN 0 THEN '''' ELSE CONCAT(''&d='', lapsed_daily) END,
        CASE lapsed_cycle WHEN 0 THEN '''' ELSE CONCAT(''&c='', lapsed_cycle) END,
        CASE allowance WHEN 0 THEN '''' ELSE CONCAT(''&a='', allowance) END), 2)
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_ledger' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_ledger
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    MODIFY key_prefix BINARY(4) NOT NULL, MODIFY details TEXT NOT NULL,
    DROP COLUMN kept, DROP COLUMN queue_position, DROP COLUMN balance, DROP COLUMN lapsed_daily,
    DROP COLUMN lapsed_cycle, DROP COLUMN allowance, DROP COLUMN requested, DROP COLUMN key_hash,
    DROP PRIMARY KEY, ADD PRIMARY KEY (campaign_no, uid, seq),
    DROP INDEX ix_lucky_reward_ledger_key, ADD INDEX ix_lucky_reward_ledger_key (key_prefix, campaign_no, uid)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_ledger' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;

SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_grant_key ADD COLUMN campaign_no BIGINT, ADD COLUMN hash_bytes BINARY(15)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_grant_key' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_grant_key SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_grant_key.campaign),
    hash_bytes = UNHEX(SUBSTR(key_hash, 1, 30))
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_grant_key' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_grant_key
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    DROP COLUMN key_hash, CHANGE hash_bytes key_hash BINARY(15) NOT NULL,
    DROP PRIMARY KEY, ADD PRIMARY KEY (campaign_no, key_hash)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_grant_key' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;

SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_key_holder ADD COLUMN campaign_no BIGINT, ADD COLUMN hash_bytes BINARY(15)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_key_holder' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_key_holder SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_key_holder.campaign),
    hash_bytes = UNHEX(SUBSTR(key_hash, 1, 30))
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_key_holder' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_key_holder
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    DROP COLUMN key_hash, CHANGE hash_bytes key_hash BINARY(15) NOT NULL,
    DROP PRIMARY KEY, ADD PRIMARY KEY (campaign_no, key_hash),
    DROP INDEX ix_lucky_reward_key_holder, ADD INDEX ix_lucky_reward_key_holder (campaign_no, uid)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_key_holder' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;

SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_erased_win ADD COLUMN campaign_no BIGINT', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_win' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_erased_win SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_erased_win.campaign),
    extra_rewards = COALESCE(extra_rewards, '''')
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_win' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_erased_win
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    MODIFY extra_rewards MEDIUMTEXT NOT NULL,
    DROP INDEX ix_lucky_reward_erased_time, ADD INDEX ix_lucky_reward_erased_time (campaign_no, won_at)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_win' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;

SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_erased_spins ADD COLUMN campaign_no BIGINT', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_spins' AND column_name = 'campaign_no');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'UPDATE lucky_reward_erased_spins SET
    campaign_no = (SELECT n.campaign_no FROM lucky_reward_number n WHERE n.campaign = lucky_reward_erased_spins.campaign)
    LIMIT 9223372036854775807', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_spins' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;
SET @step = (SELECT IF(COUNT(*) > 0, 'ALTER TABLE lucky_reward_erased_spins
    DROP COLUMN campaign, MODIFY campaign_no BIGINT NOT NULL,
    DROP INDEX ix_lucky_reward_erased_spins, ADD INDEX ix_lucky_reward_erased_spins (campaign_no)', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_erased_spins' AND column_name = 'campaign');
PREPARE step FROM @step;
EXECUTE step;

DROP TABLE IF EXISTS lucky_reward_number;

-- A player's counts for prizes and rules that the version in effect does not have, once there are many.
CREATE TABLE IF NOT EXISTS lucky_reward_dormant_counts (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    named_counts MEDIUMTEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The uid of each text id, by the SHA-256 of its text. place counts a player's ids from 0. Erasure empties text_id.
CREATE TABLE IF NOT EXISTS lucky_reward_text_id (
    text_hash BINARY(32) NOT NULL PRIMARY KEY,
    uid BIGINT NOT NULL,
    place INTEGER NOT NULL,
    text_id VARCHAR(200) NOT NULL,
    CONSTRAINT uk_lucky_reward_text_id UNIQUE (uid, place)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- What a player's purged steps add up to, as of the step seq.
CREATE TABLE IF NOT EXISTS lucky_reward_opening_balance (
    campaign_no BIGINT NOT NULL,
    uid BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    figures MEDIUMTEXT NOT NULL,
    PRIMARY KEY (campaign_no, uid)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Only unpaid payouts have rows. Paid ones are counted, by the hour of the win and the process that paid them.
CREATE TABLE IF NOT EXISTS lucky_reward_paid_count (
    campaign VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    won_hour BIGINT NOT NULL,
    writer BIGINT NOT NULL,
    paid BIGINT NOT NULL,
    PRIMARY KEY (campaign, won_hour, writer)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
REPLACE INTO lucky_reward_paid_count (campaign, won_hour, writer, paid)
    SELECT campaign, won_at - won_at % 3600000, 0, COUNT(*) FROM lucky_reward_payout WHERE state = 'PAID'
    GROUP BY campaign, won_at - won_at % 3600000;
DELETE FROM lucky_reward_payout WHERE state = 'PAID' LIMIT 9223372036854775807;
-- This rebuilds the table, which frees the space.
ALTER TABLE lucky_reward_payout ENGINE = InnoDB;

-- A node serves only if it knows the schema up to the highest needs_version.
SET @step = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE lucky_reward_schema ADD COLUMN needs_version INTEGER NOT NULL DEFAULT 0', 'DO 0')
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'lucky_reward_schema' AND column_name = 'needs_version');
PREPARE step FROM @step;
EXECUTE step;
REPLACE INTO lucky_reward_schema (version, needs_version) VALUES (3, 3);
