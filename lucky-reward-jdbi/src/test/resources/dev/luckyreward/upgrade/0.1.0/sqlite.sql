-- A database that release 0.1.0 wrote. See README.md beside this file, and never edit it.

CREATE TABLE IF NOT EXISTS "lucky_reward_flyway_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO lucky_reward_flyway_history VALUES(1,'1','lucky reward','SQL','V1__lucky_reward.sql',1383910057,'','2026-12-31 12:36:45.920',7,1);
CREATE TABLE lucky_reward_campaign (
    campaign TEXT NOT NULL,
    paused SMALLINT NOT NULL,
    versions INTEGER NOT NULL,
    PRIMARY KEY (campaign)
);
INSERT INTO lucky_reward_campaign VALUES('spring',0,4);
INSERT INTO lucky_reward_campaign VALUES('weekly',1,3);
CREATE TABLE lucky_reward_campaign_setting (
    campaign TEXT NOT NULL,
    version INTEGER NOT NULL,
    setting TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (campaign, version, setting)
);
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'calendar.cycle.kind','PER_PLAYER');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'calendar.day.time','05:00');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'calendar.day.zone','Asia/Seoul');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'capPerPlayer:ticket','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'chest[0]','opening');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'chest[1]','leap');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'cycleDuration','PT72H');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'dailySpins','2');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'effectiveAt','1970-01-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'fallback:crown','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'fallback:ticket','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'grantCap:초대','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'pity.guaranteedAt','8');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'pity.rampBasisPoints','2000');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'pity.rampFrom','6');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'pity[0]','ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:again','SPINS 1 1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:crown','ASSET 1 1 crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:gems','ASSET 5 5 gem💎');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:leap','PROGRESS 990 990');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:opening','PROGRESS 100 200');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:phone','ASSET 1 1 phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:step','PROGRESS 10 30');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:ticket','ASSET 1 1 ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'reward:꽝','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'stock:crown','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'target','1000');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'target.reward','ASSET 1 1 优惠券');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:again','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:crown','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:gems','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:leap','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:opening','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:phone','100');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:step','450');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:ticket','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'weight:꽝','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[0]','step');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[1]','꽝');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[2]','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[3]','again');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[4]','phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[5]','crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',1,'wheel[6]','ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'calendar.cycle.firstDay','TUESDAY');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'calendar.cycle.kind','WEEKS');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'calendar.cycle.time','00:00');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'calendar.cycle.zone','Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'calendar.day.time','00:00');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'calendar.day.zone','Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'dailySpins','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'effectiveAt','1970-01-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'endsAt','2026-04-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'fallback:pet','dust');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'pity.guaranteedAt','4');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'pity.rampBasisPoints','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'pity.rampFrom','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'pity[0]','pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'pity[1]','skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'reward:dust','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'reward:pet','ASSET 1 1 pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'reward:skin','ASSET 1 1 skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'startsAt','2026-03-02T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'stockPerDay:pet','1');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'weight:dust','90');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'weight:pet','6');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'weight:skin','4');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'wheel[0]','dust');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'wheel[1]','pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',1,'wheel[2]','skin');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'calendar.cycle.kind','PER_PLAYER');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'calendar.day.time','05:00');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'calendar.day.zone','Asia/Seoul');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'capPerPlayer:ticket','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'chest[0]','opening');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'chest[1]','leap');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'cycleDuration','PT72H');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'dailySpins','2');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'effectiveAt','1970-01-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'fallback:crown','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'fallback:phone','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'fallback:ticket','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'grantCap:초대','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'pity.guaranteedAt','4');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'pity.rampBasisPoints','0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'pity.rampFrom','0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'pity[0]','crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:again','SPINS 1 1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:crown','ASSET 1 1 crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:gems','ASSET 5 5 gem💎');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:leap','PROGRESS 990 990');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:opening','PROGRESS 100 200');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:phone','ASSET 1 1 phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:step','PROGRESS 10 30');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:ticket','ASSET 1 1 ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'reward:꽝','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'stock:crown','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'stock:phone','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'target','1000');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'target.reward','ASSET 1 1 优惠券');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:again','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:crown','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:gems','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:leap','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:opening','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:phone','100');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:step','450');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:ticket','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'weight:꽝','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[0]','step');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[1]','꽝');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[2]','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[3]','again');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[4]','phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[5]','crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',2,'wheel[6]','ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'calendar.cycle.kind','PER_PLAYER');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'calendar.day.time','05:00');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'calendar.day.zone','Asia/Seoul');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'capPerPlayer:ticket','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'chest[0]','opening');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'chest[1]','leap');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'cycleDuration','PT72H');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'dailySpins','2');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'effectiveAt','1970-01-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'fallback:crown','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'fallback:phone','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'fallback:ticket','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'grantCap:초대','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'pity.guaranteedAt','8');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'pity.rampBasisPoints','2000');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'pity.rampFrom','6');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'pity[0]','ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:again','SPINS 1 1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:crown','ASSET 1 1 crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:gems','ASSET 5 5 gem💎');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:leap','PROGRESS 990 990');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:opening','PROGRESS 100 200');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:phone','ASSET 1 1 phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:step','PROGRESS 10 30');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:ticket','ASSET 1 1 ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'reward:꽝','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'stock:crown','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'stock:phone','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'target','1000');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'target.reward','ASSET 1 1 优惠券');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:again','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:crown','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:gems','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:leap','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:opening','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:phone','100');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:step','450');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:ticket','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'weight:꽝','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[0]','step');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[1]','꽝');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[2]','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[3]','again');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[4]','phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[5]','crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',3,'wheel[6]','ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'calendar.cycle.kind','PER_PLAYER');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'calendar.day.time','05:00');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'calendar.day.zone','Asia/Seoul');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'capPerPlayer:ticket','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'chest[0]','opening');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'chest[1]','leap');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'cycleDuration','PT72H');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'dailySpins','2');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'effectiveAt','2099-01-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'fallback:crown','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'fallback:phone','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'fallback:ticket','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'grantCap:초대','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'pity.guaranteedAt','20');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'pity.rampBasisPoints','0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'pity.rampFrom','0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'pity[0]','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'pity[1]','crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:again','SPINS 1 1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:crown','ASSET 1 1 crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:gems','ASSET 5 5 gem💎');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:leap','PROGRESS 990 990');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:opening','PROGRESS 100 200');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:phone','ASSET 1 1 phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:step','PROGRESS 10 30');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:ticket','ASSET 1 1 ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'reward:꽝','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'stock:crown','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'stock:phone','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'target','1000');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'target.reward','ASSET 1 1 优惠券');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:again','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:crown','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:gems','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:leap','1');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:opening','3');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:phone','100');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:step','450');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:ticket','50');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'weight:꽝','150');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[0]','step');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[1]','꽝');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[2]','gems');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[3]','again');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[4]','phone');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[5]','crown');
INSERT INTO lucky_reward_campaign_setting VALUES('spring',4,'wheel[6]','ticket');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'calendar.cycle.firstDay','TUESDAY');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'calendar.cycle.kind','WEEKS');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'calendar.cycle.time','00:00');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'calendar.cycle.zone','Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'calendar.day.time','00:00');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'calendar.day.zone','Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'dailySpins','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'effectiveAt','2026-03-09T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'endsAt','2026-04-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'fallback:pet','dust');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'pity.guaranteedAt','4');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'pity.rampBasisPoints','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'pity.rampFrom','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'pity[0]','pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'pity[1]','skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'reward:dust','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'reward:pet','ASSET 1 1 pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'reward:skin','ASSET 1 1 skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'startsAt','2026-03-02T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'stockPerDay:pet','1');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'weight:dust','80');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'weight:pet','6');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'weight:skin','4');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'wheel[0]','dust');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'wheel[1]','pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',2,'wheel[2]','skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'calendar.cycle.firstDay','TUESDAY');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'calendar.cycle.kind','WEEKS');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'calendar.cycle.time','00:00');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'calendar.cycle.zone','Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'calendar.day.time','00:00');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'calendar.day.zone','Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'dailySpins','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'effectiveAt','1970-01-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'endsAt','2026-04-01T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'fallback:pet','dust');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'pity.guaranteedAt','4');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'pity.rampBasisPoints','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'pity.rampFrom','0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'pity[0]','pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'pity[1]','skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'reward:dust','NOTHING 0 0');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'reward:pet','ASSET 1 1 pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'reward:skin','ASSET 1 1 skin');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'startsAt','2026-03-02T00:00:00Z');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'stockPerDay:pet','1');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'weight:dust','70');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'weight:pet','6');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'weight:skin','4');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'wheel[0]','dust');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'wheel[1]','pet');
INSERT INTO lucky_reward_campaign_setting VALUES('weekly',3,'wheel[2]','skin');
CREATE TABLE lucky_reward_stock (
    campaign TEXT NOT NULL,
    prize_id TEXT NOT NULL,
    won BIGINT NOT NULL,
    day_id BIGINT NOT NULL,
    won_that_day BIGINT NOT NULL,
    PRIMARY KEY (campaign, prize_id)
);
INSERT INTO lucky_reward_stock VALUES('spring','crown',1,20260302,1);
INSERT INTO lucky_reward_stock VALUES('spring','phone',1,20260303,1);
INSERT INTO lucky_reward_stock VALUES('weekly','pet',2,20260304,1);
CREATE TABLE lucky_reward_player (
    uid BIGINT NOT NULL,
    campaign TEXT NOT NULL,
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
    CONSTRAINT ck_lucky_reward_no_overdraft CHECK (MIN(daily_spins, cycle_spins, waiting_spins, kept_spins) >= 0)
);
INSERT INTO lucky_reward_player VALUES(2,'spring',11,1772410140000,20260302,0,0,0,7,0,14,1,'PLAYING',1772669160000,162,1000,'优惠券',1,'m%3Aticket=8&w%3Aticket=1','',0);
INSERT INTO lucky_reward_player VALUES(6,'spring',2,1772410440000,20260302,1,0,0,0,0,0,1,'COMPLETE',1772669580000,1015,1000,'优惠券',1,'m%3Aticket=1','',0);
INSERT INTO lucky_reward_player VALUES(10,'spring',0,0,0,0,0,0,0,0,0,0,'NO_CHEST',0,0,0,'',0,'','',1);
INSERT INTO lucky_reward_player VALUES(3,'spring',7,1772496120000,20260303,0,0,0,9,0,10,1,'PLAYING',1772669460000,148,1000,'优惠券',1,'m%3Acrown=2&m%3Aticket=3','',0);
INSERT INTO lucky_reward_player VALUES(4,'spring',6,1772496360000,20260303,0,0,0,4,0,6,1,'PLAYING',1772755440000,168,1000,'优惠券',1,'m%3Acrown=4','',0);
INSERT INTO lucky_reward_player VALUES(1,'spring',8,1772582460000,20260304,1,0,0,11,1,12,1,'PLAYING',1772668920000,113,1000,'优惠券',1,'m%3Acrown=1&m%3Aticket=5','',0);
INSERT INTO lucky_reward_player VALUES(5,'spring',7,1772582760000,20260304,0,2,0,9,2,10,1,'PLAYING',1772841840000,141,1000,'优惠券',1,'m%3Aticket=3&g%3A%EC%B4%88%EB%8C%80=1','',0);
INSERT INTO lucky_reward_player VALUES(7,'spring',2,1772582820000,20260304,2,0,3,0,3,0,0,'NO_CHEST',0,0,0,'',0,'','',0);
INSERT INTO lucky_reward_player VALUES(8,'spring',2,1772582880000,20260304,1,2,0,4,2,4,7,'PLAYING',1772838480000,995,1000,'优惠券',1,'','eb9ab1d893f64181',0);
INSERT INTO lucky_reward_player VALUES(9,'spring',7,1772583120000,20260304,0,0,0,1,0,6,1,'PLAYING',1772842200000,130,1000,'优惠券',1,'m%3Aticket=4','',0);
INSERT INTO lucky_reward_player VALUES(11,'spring',2,1772583240000,20260304,1,0,0,0,0,0,1,'COMPLETE',1772842380000,1000,1000,'优惠券',1,'m%3Aticket=1','',0);
INSERT INTO lucky_reward_player VALUES(1,'weekly',6,1772583420000,20260304,0,0,0,2,5,3,20260303,'PLAYING',1773100800000,0,0,'',0,'m%3Askin=1&m%3Apet=1','',0);
INSERT INTO lucky_reward_player VALUES(12,'weekly',4,1772583600000,20260304,0,0,0,3,0,5,20260303,'PLAYING',1773100800000,0,0,'',0,'m%3Askin=3&m%3Apet=3','',0);
CREATE TABLE lucky_reward_spin_record (
    uid BIGINT NOT NULL,
    campaign TEXT NOT NULL,
    seq BIGINT NOT NULL,
    spin_id TEXT NOT NULL,
    cycle_id BIGINT NOT NULL,
    source TEXT NOT NULL,
    spun_at BIGINT NOT NULL,
    paid_with TEXT NOT NULL,
    version INTEGER NOT NULL,
    misses BIGINT NOT NULL,
    rolls TEXT NOT NULL,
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
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',2,'auto_first:1:1',1,'首页',1772409720000,'CHEST',1,0,'0,13','opening','AVAILABLE','opening','PROGRESS','',113,113,'',0,14,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',3,'manual:1:1:95174cd6683f7a8b',1,'app',1772409780000,'DAILY',1,0,'800','phone','AVAILABLE','phone','ASSET','phone',1,113,'',0,13,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',4,'manual:1:1:f03349e37c4ebea8',1,'app',1772409780000,'DAILY',1,1,'750','again','AVAILABLE','again','SPINS','',1,113,'',0,13,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',5,'manual:1:1:285e6431d0ed4593',1,'app',1772409780000,'CYCLE',1,2,'450','꽝','AVAILABLE','꽝','NOTHING','',0,113,'',0,12,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',6,'manual:1:1:df9e57e3f46943dc',1,'app',1772409840000,'KEPT',1,3,'800','phone','AVAILABLE','phone','ASSET','phone',1,113,'',0,11,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',2,'auto_first:2:1',1,'首页',1772409960000,'CHEST',1,0,'0,42','opening','AVAILABLE','opening','PROGRESS','',142,142,'',0,16,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',3,'manual:2:1:c82908a679fd2541',1,'app',1772410020000,'DAILY',1,0,'950','ticket','AVAILABLE','ticket','ASSET','ticket',1,142,'',0,15,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',4,'manual:2:1:6881352512a0381d',1,'app',1772410080000,'DAILY',1,0,'0,10','step','AVAILABLE','step','PROGRESS','',20,162,'',0,14,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',5,'manual:2:1:60da796c9d1cc25b',1,'app',1772410080000,'KEPT',1,1,'450','꽝','AVAILABLE','꽝','NOTHING','',0,162,'',0,13,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',6,'manual:2:1:e6271d52d9183efc',1,'app',1772410080000,'KEPT',1,2,'950','ticket','CAPPED','gems','ASSET','gem💎',5,162,'',0,12,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',7,'manual:2:1:2afcee50d34ab7c6',1,'app',1772410080000,'KEPT',1,3,'450','꽝','AVAILABLE','꽝','NOTHING','',0,162,'',0,11,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',8,'manual:2:1:05ca90d92dcb4c8c',1,'app',1772410080000,'KEPT',1,4,'450','꽝','AVAILABLE','꽝','NOTHING','',0,162,'',0,10,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',9,'manual:2:1:3b0ab8db2e018a7f',1,'app',1772410080000,'KEPT',1,5,'2500000,450','꽝','AVAILABLE','꽝','NOTHING','',0,162,'',0,9,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',10,'manual:2:1:216695a21def6dd8',1,'app',1772410080000,'KEPT',1,6,'4500000,450','꽝','AVAILABLE','꽝','NOTHING','',0,162,'',0,8,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(2,'spring',11,'manual:2:1:dc48062d5a61d20e',1,'app',1772410140000,'KEPT',1,7,'0','ticket','CAPPED','gems','ASSET','gem💎',5,162,'',0,7,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(3,'spring',2,'auto_first:3:1',1,'首页',1772410260000,'CHEST',1,0,'0,31','opening','AVAILABLE','opening','PROGRESS','',131,131,'',0,12,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(3,'spring',3,'manual:3:1:8eca53d35f65cef5',1,'app',1772410320000,'DAILY',1,0,'0,7','step','AVAILABLE','step','PROGRESS','',17,148,'',0,11,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(3,'spring',4,'manual:3:1:36386d3db060135a',1,'app',1772410320000,'DAILY',1,1,'450','꽝','AVAILABLE','꽝','NOTHING','',0,148,'',0,10,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(3,'spring',5,'manual:3:1:d3d1bd231c5b5591',1,'app',1772410320000,'KEPT',1,2,'450','꽝','AVAILABLE','꽝','NOTHING','',0,148,'',0,9,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(6,'spring',1,'auto_first:6:1',1,'首页',1772410380000,'CHEST',1,0,'3','leap','AVAILABLE','leap','PROGRESS','',990,990,'',0,2,0,0,2);
INSERT INTO lucky_reward_spin_record VALUES(6,'spring',2,'manual:6:1:a860bf75a32cb21d',1,'app',1772410440000,'DAILY',1,0,'0,15','step','AVAILABLE','step','PROGRESS','',25,1015,'优惠券',1,1,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',7,'manual:1:1:df08d3308f5d5684',1,'app',1772496060000,'DAILY',2,0,'800','phone','AVAILABLE','phone','ASSET','phone',1,113,'',0,12,0,0,2);
INSERT INTO lucky_reward_spin_record VALUES(3,'spring',6,'manual:3:1:1f200aa0f2f5199f',1,'app',1772496120000,'DAILY',2,0,'450','꽝','AVAILABLE','꽝','NOTHING','',0,148,'',0,10,0,0,2);
INSERT INTO lucky_reward_spin_record VALUES(3,'spring',7,'manual:3:1:e94d1e13ed86595a',1,'app',1772496120000,'DAILY',2,1,'450','꽝','AVAILABLE','꽝','NOTHING','',0,148,'',0,9,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(4,'spring',2,'auto_first:4:1',1,'首页',1772496240000,'CHEST',2,0,'0,47','opening','AVAILABLE','opening','PROGRESS','',147,147,'',0,8,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(4,'spring',3,'manual:4:1:d73f46cfe02b9533',1,'app',1772496300000,'DAILY',2,0,'450','꽝','AVAILABLE','꽝','NOTHING','',0,147,'',0,7,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(4,'spring',4,'manual:4:1:dca6b05279c16dad',1,'app',1772496300000,'DAILY',2,1,'0,11','step','AVAILABLE','step','PROGRESS','',21,168,'',0,6,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(4,'spring',5,'manual:4:1:3b9ae96368e1c47d',1,'app',1772496300000,'KEPT',2,2,'450','꽝','AVAILABLE','꽝','NOTHING','',0,168,'',0,5,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(4,'spring',6,'manual:4:1:a54b4b4a40a54dee',1,'app',1772496360000,'KEPT',2,3,'0','crown','SOLD_OUT','gems','ASSET','gem💎',5,168,'',0,4,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'spring',8,'manual:1:1:e25326883a97ae9e',1,'app',1772582460000,'DAILY',3,4,'600','gems','AVAILABLE','gems','ASSET','gem💎',5,113,'',0,12,1,0,2);
INSERT INTO lucky_reward_spin_record VALUES(5,'spring',2,'auto_first:5:1',1,'首页',1772582640000,'CHEST',3,0,'0,18','opening','AVAILABLE','opening','PROGRESS','',118,118,'',0,12,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(5,'spring',3,'manual:5:1:f087ba23f220556c',1,'app',1772582700000,'DAILY',3,0,'0,13','step','AVAILABLE','step','PROGRESS','',23,141,'',0,11,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(5,'spring',4,'manual:5:1:b6aa6098e6c3cbfb',1,'app',1772582700000,'DAILY',3,1,'600','gems','AVAILABLE','gems','ASSET','gem💎',5,141,'',0,10,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(5,'spring',5,'manual:5:1:3be52c6e6796f7cb',1,'app',1772582700000,'KEPT',3,2,'450','꽝','AVAILABLE','꽝','NOTHING','',0,141,'',0,9,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(9,'spring',2,'auto_first:9:1',1,'首页',1772583000000,'CHEST',3,0,'0,30','opening','AVAILABLE','opening','PROGRESS','',130,130,'',0,7,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(9,'spring',3,'manual:9:1:fa85ab18678b3433',1,'app',1772583060000,'DAILY',3,0,'450','꽝','AVAILABLE','꽝','NOTHING','',0,130,'',0,6,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(9,'spring',4,'manual:9:1:11f388a6d3143ce9',1,'app',1772583060000,'DAILY',3,1,'450','꽝','AVAILABLE','꽝','NOTHING','',0,130,'',0,5,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(9,'spring',5,'manual:9:1:004b1d5434b18f8f',1,'app',1772583060000,'KEPT',3,2,'750','again','AVAILABLE','again','SPINS','',1,130,'',0,5,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(9,'spring',6,'manual:9:1:f0e4ca197fb85ff4',1,'app',1772583060000,'KEPT',3,3,'450','꽝','AVAILABLE','꽝','NOTHING','',0,130,'',0,4,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(11,'spring',1,'auto_first:11:1',1,'首页',1772583180000,'CHEST',3,0,'3','leap','AVAILABLE','leap','PROGRESS','',990,990,'',0,2,0,0,2);
INSERT INTO lucky_reward_spin_record VALUES(11,'spring',2,'manual:11:1:004918410faed159',1,'app',1772583240000,'DAILY',3,0,'0,0','step','AVAILABLE','step','PROGRESS','',10,1000,'优惠券',1,1,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'weekly',2,'auto_first:1:20260224',20260224,'首页',1772413260000,'CHEST',1,0,'0','dust','AVAILABLE','dust','NOTHING','',0,0,'',0,5,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'weekly',3,'manual:1:20260224:974ab7d235128d9b',20260224,'app',1772413320000,'CYCLE',1,1,'90','pet','AVAILABLE','pet','ASSET','pet',1,0,'',0,4,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'weekly',5,'auto_first:1:20260303',20260303,'首页',1772583360000,'CHEST',3,0,'70','pet','AVAILABLE','pet','ASSET','pet',1,0,'',0,3,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(1,'weekly',6,'manual:1:20260303:8833857e9f0083be',20260303,'app',1772583420000,'KEPT',3,0,'0','dust','AVAILABLE','dust','NOTHING','',0,0,'',0,2,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(12,'weekly',2,'auto_first:12:20260303',20260303,'首页',1772583540000,'CHEST',3,0,'0','dust','AVAILABLE','dust','NOTHING','',0,0,'',0,5,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(12,'weekly',3,'manual:12:20260303:0736a107f3ab4b6e',20260303,'app',1772583600000,'KEPT',3,1,'0','dust','AVAILABLE','dust','NOTHING','',0,0,'',0,4,0,0,0);
INSERT INTO lucky_reward_spin_record VALUES(12,'weekly',4,'manual:12:20260303:6c40eb62dda1fa35',20260303,'app',1772583600000,'KEPT',3,2,'70','pet','SOLD_OUT','dust','NOTHING','',0,0,'',0,3,0,0,0);
CREATE TABLE lucky_reward_ledger (
    uid BIGINT NOT NULL,
    campaign TEXT NOT NULL,
    seq BIGINT NOT NULL,
    booked_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    grant_key TEXT NOT NULL,
    key_hash TEXT NOT NULL,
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
INSERT INTO lucky_reward_ledger VALUES(1,'spring',1,1772409660000,'GRANT','order-1','0bafe22156d2698c143b86040446d366ead863ba600d5c924f3d15c786ef4057','',1,12,12,12,14,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(2,'spring',1,1772409900000,'GRANT','order-2','3d5e3106cd72ba03fededf6dbb9fc3367edcebe453e90db236ea763aa228bee3','',1,14,14,14,16,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(3,'spring',1,1772410200000,'GRANT','order-3','28ec9a8ff249fd5fb2993734c026afbbe4dea76ec7a999c23d774236bbb86de7','',1,10,10,10,12,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(4,'spring',1,1772496180000,'GRANT','order-4','70565c6a8b67843ae6ae616b15ecd9a1f97b5ab2138dc8fcfe5d3cabe9f33dfd','',1,6,6,6,8,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(5,'spring',1,1772582580000,'GRANT','订单-5 ''ü'' 😀','2ecc1b2e7cc3f6cdd87c9148066324b4820c5d1f7b56d7fc85c13420eabbfef9','购买',1,10,10,10,12,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(5,'spring',6,1772582760000,'GRANT','invite-1','80cf95714dcf7bf1d588907d9bd49dbb35da95ec795031874ae587db46eea1c0','초대',0,2,2,2,11,0,0,0);
INSERT INTO lucky_reward_ledger VALUES(5,'spring',7,1772582760000,'CAPPED','invite-2','3a12e2c535bea82ab2a4bacb05fb025967f220c97672089739e675b3060b7c0c','초대',0,2,0,0,11,0,0,0);
INSERT INTO lucky_reward_ledger VALUES(7,'spring',1,1772582820000,'REVOKE','refunded-early','4ce67bbddddea5b49a0832f324b6f601172a0df1b6ca6d313a79f504ecb20eff','',0,0,0,0,2,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(7,'spring',2,1772582820000,'GRANT','waiting','80cfa3e7f28dde4df64436b652230aff28d7779116d1369c21ef2bbf37261d71','',0,3,3,3,5,0,0,0);
INSERT INTO lucky_reward_ledger VALUES(8,'spring',1,1772582880000,'IMPORT','','e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855','',1,4,4,4,5,0,0,1);
INSERT INTO lucky_reward_ledger VALUES(8,'spring',2,1772582880000,'IMPORT','','e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855','',0,2,2,2,7,0,0,0);
INSERT INTO lucky_reward_ledger VALUES(9,'spring',1,1772582940000,'GRANT','order-9','dd4eb517653e60e918cd1868850d80b45e449ea99ecdfb9c907b7954e014b1cf','',1,5,5,5,7,0,0,2);
INSERT INTO lucky_reward_ledger VALUES(9,'spring',7,1772583120000,'REVOKE','order-9','dd4eb517653e60e918cd1868850d80b45e449ea99ecdfb9c907b7954e014b1cf','',1,5,3,5,1,0,0,0);
INSERT INTO lucky_reward_ledger VALUES(1,'weekly',1,1772413200000,'GRANT','week-1','03127487dcd2073e412d7069d2350da314179d97be79dfffa4a0e7ae977ae185','',0,5,5,5,5,0,0,0);
INSERT INTO lucky_reward_ledger VALUES(1,'weekly',4,1772583300000,'GRANT','order-1','0bafe22156d2698c143b86040446d366ead863ba600d5c924f3d15c786ef4057','',1,3,3,3,3,0,4,0);
INSERT INTO lucky_reward_ledger VALUES(12,'weekly',1,1772583480000,'GRANT','order-12','38b9b5e7fb610d49f9dc5df47bb61d04e77c65fc2c99e2fc0778d0a73b1c55e4','',1,5,5,5,5,0,0,0);
CREATE TABLE lucky_reward_grant_key (
    campaign TEXT NOT NULL,
    key_hash TEXT NOT NULL,
    PRIMARY KEY (campaign, key_hash)
);
INSERT INTO lucky_reward_grant_key VALUES('spring','0bafe22156d2698c143b86040446d366ead863ba600d5c924f3d15c786ef4057');
INSERT INTO lucky_reward_grant_key VALUES('spring','3d5e3106cd72ba03fededf6dbb9fc3367edcebe453e90db236ea763aa228bee3');
INSERT INTO lucky_reward_grant_key VALUES('spring','28ec9a8ff249fd5fb2993734c026afbbe4dea76ec7a999c23d774236bbb86de7');
INSERT INTO lucky_reward_grant_key VALUES('spring','39bdddc027e8b4255e146a3e15b79d579531e386cc40918aa8893404af045f80');
INSERT INTO lucky_reward_grant_key VALUES('spring','70565c6a8b67843ae6ae616b15ecd9a1f97b5ab2138dc8fcfe5d3cabe9f33dfd');
INSERT INTO lucky_reward_grant_key VALUES('spring','2ecc1b2e7cc3f6cdd87c9148066324b4820c5d1f7b56d7fc85c13420eabbfef9');
INSERT INTO lucky_reward_grant_key VALUES('spring','80cf95714dcf7bf1d588907d9bd49dbb35da95ec795031874ae587db46eea1c0');
INSERT INTO lucky_reward_grant_key VALUES('spring','3a12e2c535bea82ab2a4bacb05fb025967f220c97672089739e675b3060b7c0c');
INSERT INTO lucky_reward_grant_key VALUES('spring','4ce67bbddddea5b49a0832f324b6f601172a0df1b6ca6d313a79f504ecb20eff');
INSERT INTO lucky_reward_grant_key VALUES('spring','80cfa3e7f28dde4df64436b652230aff28d7779116d1369c21ef2bbf37261d71');
INSERT INTO lucky_reward_grant_key VALUES('spring','dd4eb517653e60e918cd1868850d80b45e449ea99ecdfb9c907b7954e014b1cf');
INSERT INTO lucky_reward_grant_key VALUES('weekly','03127487dcd2073e412d7069d2350da314179d97be79dfffa4a0e7ae977ae185');
INSERT INTO lucky_reward_grant_key VALUES('weekly','0bafe22156d2698c143b86040446d366ead863ba600d5c924f3d15c786ef4057');
INSERT INTO lucky_reward_grant_key VALUES('weekly','38b9b5e7fb610d49f9dc5df47bb61d04e77c65fc2c99e2fc0778d0a73b1c55e4');
CREATE TABLE lucky_reward_payout (
    uid BIGINT NOT NULL,
    campaign TEXT NOT NULL,
    seq BIGINT NOT NULL,
    cause TEXT NOT NULL,
    payout_key TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL,
    won_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    last_error TEXT NOT NULL,
    PRIMARY KEY (uid, campaign, seq, cause)
);
INSERT INTO lucky_reward_payout VALUES(1,'spring',3,'PRIZE','226576111aea6538a80fabd46552f311','phone',1,1772409780000,'PAID',1,1772410680000,'');
INSERT INTO lucky_reward_payout VALUES(1,'spring',6,'PRIZE','93e34932391d49c6f90f07a0f428f08e','phone',1,1772409840000,'PAID',1,1772410680000,'');
INSERT INTO lucky_reward_payout VALUES(2,'spring',3,'PRIZE','3d940de7cae1a7f7f9c6cd3616d41242','ticket',1,1772410020000,'PAID',1,1772410680000,'');
INSERT INTO lucky_reward_payout VALUES(2,'spring',6,'PRIZE','1d3bb47ac21b91222a362ceebf89adc2','gem💎',5,1772410080000,'PAID',1,1772410680000,'');
INSERT INTO lucky_reward_payout VALUES(2,'spring',11,'PRIZE','1a3b7ceb50d7f324f412c37968993fc1','gem💎',5,1772410140000,'PAID',1,1772410680000,'');
INSERT INTO lucky_reward_payout VALUES(6,'spring',2,'TARGET','6483c3285d63c50808497c65a57cfa09','优惠券',1,1772410440000,'PAID',1,1772410680000,'');
INSERT INTO lucky_reward_payout VALUES(1,'spring',7,'PRIZE','8b4846e7619454f9d47e7e610b64aae8','phone',1,1772496060000,'PARKED',1,1772496420000,'java.lang.IllegalStateException: 지갑 can''t take it; try later');
INSERT INTO lucky_reward_payout VALUES(4,'spring',6,'PRIZE','9f9b204c43c6c71d00ecb0c9284865af','gem💎',5,1772496360000,'PAID',1,1772496420000,'');
INSERT INTO lucky_reward_payout VALUES(1,'spring',8,'PRIZE','ea9c3a28dbc173a096ecb5a586974cde','gem💎',5,1772582460000,'PENDING',1,1772582520001,'java.lang.IllegalStateException: timed out');
INSERT INTO lucky_reward_payout VALUES(5,'spring',4,'PRIZE','37b122a8d71c19e26f4546d4b30ae193','gem💎',5,1772582700000,'PENDING',0,1772582700000,'');
INSERT INTO lucky_reward_payout VALUES(11,'spring',2,'TARGET','eba6af5cbf09e920b1d1d7dbbcdc8387','优惠券',1,1772583240000,'PENDING',0,1772583240000,'');
INSERT INTO lucky_reward_payout VALUES(1,'weekly',3,'PRIZE','d9eca119771a025d577b1f270e77f3f9','pet',1,1772413320000,'PENDING',0,1772413320000,'');
INSERT INTO lucky_reward_payout VALUES(1,'weekly',5,'PRIZE','3a48376fb53860756c769e51e6d51fc4','pet',1,1772583360000,'PENDING',0,1772583360000,'');
CREATE TABLE lucky_reward_erased_win (
    id INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL,
    won_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    drawn_prize_id TEXT NOT NULL,
    prize_id TEXT NOT NULL,
    reward_kind TEXT NOT NULL,
    asset TEXT NOT NULL,
    amount BIGINT NOT NULL
);
INSERT INTO lucky_reward_erased_win VALUES(1,'spring',1772410560000,1,'opening','opening','PROGRESS','',195);
INSERT INTO lucky_reward_erased_win VALUES(2,'spring',1772410620000,1,'crown','crown','ASSET','crown',1);
INSERT INTO lucky_reward_erased_win VALUES(3,'spring',1772410620000,1,'gems','gems','ASSET','gem💎',5);
INSERT INTO lucky_reward_erased_win VALUES(4,'spring',1772410620000,1,'phone','phone','ASSET','phone',1);
CREATE TABLE lucky_reward_erased_spins (
    id INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL,
    granted BIGINT NOT NULL,
    spent BIGINT NOT NULL,
    lapsed BIGINT NOT NULL,
    revoked BIGINT NOT NULL
);
INSERT INTO lucky_reward_erased_spins VALUES(1,'spring',6,3,0,3);
CREATE TABLE lucky_reward_schema (
    version INTEGER NOT NULL,
    PRIMARY KEY (version)
);
INSERT INTO lucky_reward_schema VALUES(1);
CREATE INDEX "lucky_reward_flyway_history_s_idx" ON "lucky_reward_flyway_history" ("success");
CREATE INDEX ix_lucky_reward_record_time ON lucky_reward_spin_record (spun_at, uid, seq);
CREATE INDEX ix_lucky_reward_ledger_key ON lucky_reward_ledger (uid, campaign, key_hash);
CREATE INDEX ix_lucky_reward_payout_due ON lucky_reward_payout (campaign, state, due_at);
CREATE INDEX ix_lucky_reward_erased_time ON lucky_reward_erased_win (campaign, won_at);
