-- lucky-reward schema, version 3, for SQLite.
-- Apply it after version 2, by hand or with LuckyRewardSchema.migrate.

-- Release 0.2.0 names these columns to play or to publish, so a node that still runs it stops.
-- revision rises with each version that is published or withdrawn.
ALTER TABLE lucky_reward_player RENAME COLUMN counts TO named_counts;
ALTER TABLE lucky_reward_campaign RENAME COLUMN versions TO revision;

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

-- The prizes, pity rules, boxes and milestones of each version, so that publishing finds the last to have had one.
CREATE TABLE lucky_reward_version_tag (
    campaign TEXT NOT NULL,
    tag TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (campaign, tag, version)
);

INSERT INTO lucky_reward_version (campaign, version, revision, is_withdrawn, outline)
    SELECT s.campaign, s.version, 1, CASE WHEN MAX(w.version) IS NULL THEN 0 ELSE 1 END,
        'schema=' || CASE WHEN s.version <= c.upgraded_version THEN 1 ELSE 2 END
        || ' publishedAt=' || CASE WHEN s.version <= c.upgraded_version THEN c.upgraded_at ELSE CAST(strftime('%s', 'now') AS INTEGER) * 1000 END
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

-- A setting's name has a colon only if it ends in a prize's id, or in other text of the campaign's own.
INSERT INTO lucky_reward_version_tag (campaign, tag, version)
    SELECT campaign, 'prize:' || content, version FROM lucky_reward_campaign_setting
        WHERE INSTR(setting, ':') = 0 AND (setting LIKE 'wheel%]' OR setting LIKE 'chest%]') AND setting NOT LIKE '%.%'
    UNION SELECT campaign, 'pity:' || content, version FROM lucky_reward_campaign_setting
        WHERE INSTR(setting, ':') = 0 AND setting LIKE 'pity%]' AND setting NOT LIKE '%.%'
    UNION SELECT campaign, 'box:' || SUBSTR(setting, INSTR(setting, ':') + 1), version FROM lucky_reward_campaign_setting
        WHERE SUBSTR(setting, 1, INSTR(setting, ':')) LIKE '%copies:'
    UNION SELECT campaign, 'milestone:' || SUBSTR(content, 1, 60), version FROM lucky_reward_campaign_setting
        WHERE setting LIKE 'milestone%' AND setting NOT LIKE '%.repeats';

-- Earlier releases counted a player's spins only under a version that needed them. This adds the number in the records.
UPDATE lucky_reward_player SET named_counts = 'u%3A='
        || (SELECT COUNT(*) FROM lucky_reward_spin_record r
            WHERE r.campaign = lucky_reward_player.campaign AND r.uid = lucky_reward_player.uid
                AND r.cycle_id = lucky_reward_player.cycle_id AND r.paid_with <> 'CHEST')
        || CASE WHEN named_counts = '' THEN '' ELSE '&' END
        || named_counts
    WHERE phase <> 'NO_CHEST';

INSERT INTO lucky_reward_schema (version) VALUES (3);
