-- What release 0.1.0 sent for each kind of write, in turn, with the bound values filled in.

-- spin
SELECT uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased FROM lucky_reward_player WHERE campaign = 'spring' AND uid IN (3) FOR UPDATE SKIP LOCKED;
REPLACE INTO lucky_reward_player (campaign,uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased) VALUES ('spring',3,8,1772604060000,20260304,1,0,0,9,0,10,1,'PLAYING',1772669460000,148,1000,'优惠券',1,'m%3Acrown=2&m%3Aticket=4','',0);
INSERT INTO lucky_reward_spin_record (campaign,uid,seq,spin_id,cycle_id,source,spun_at,paid_with,version,misses,rolls,drawn_prize_id,availability,prize_id,reward_kind,asset,amount,my_amount,target_asset,target_amount,balance,lapsed_daily,lapsed_cycle,allowance) VALUES ('spring',3,8,'manual:3:1:ed3331fbf745fb53',1,'app',1772604060000,'DAILY',3,3,'600','gems','AVAILABLE','gems','ASSET','gem💎',5,148,'',0,10,0,0,2);
INSERT INTO lucky_reward_payout (campaign,payout_key,uid,seq,cause,asset,amount,won_at,state,attempts,due_at,last_error) VALUES ('spring','09646e8a414d4d3b97eb63b2f1591881',3,8,'PRIZE','gem💎',5,1772604060000,'PENDING',0,1772604060000,'');

-- first chest
SELECT uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased FROM lucky_reward_player WHERE campaign = 'spring' AND uid IN (13) FOR UPDATE SKIP LOCKED;
SELECT uid FROM lucky_reward_player WHERE campaign = 'spring' AND uid IN (13);
INSERT INTO lucky_reward_player (campaign,uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased) VALUES ('spring',13,1,1772604120000,20260304,2,0,0,0,0,0,1,'PLAYING',1772863320000,104,1000,'优惠券',1,'','',0);
INSERT INTO lucky_reward_spin_record (campaign,uid,seq,spin_id,cycle_id,source,spun_at,paid_with,version,misses,rolls,drawn_prize_id,availability,prize_id,reward_kind,asset,amount,my_amount,target_asset,target_amount,balance,lapsed_daily,lapsed_cycle,allowance) VALUES ('spring',13,1,'auto_first:13:1',1,'首页',1772604120000,'CHEST',3,0,'0,4','opening','AVAILABLE','opening','PROGRESS','',104,104,'',0,2,0,0,2);

-- grant
SELECT uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased FROM lucky_reward_player WHERE campaign = 'spring' AND uid IN (6) FOR UPDATE SKIP LOCKED;
SELECT uid,seq,booked_at,kind,grant_key,reason,kept,requested,spins,queue_position,balance,lapsed_daily,lapsed_cycle,allowance,key_hash FROM lucky_reward_ledger WHERE campaign = 'spring' AND uid = 6 AND key_hash = '29ed32ec70d441824d80ba3bcbd652c0572b8fe054faa0702775182199b88e58';
SELECT key_hash FROM lucky_reward_grant_key WHERE campaign = 'spring' AND key_hash = '29ed32ec70d441824d80ba3bcbd652c0572b8fe054faa0702775182199b88e58';
INSERT INTO lucky_reward_grant_key (campaign,key_hash) VALUES ('spring','29ed32ec70d441824d80ba3bcbd652c0572b8fe054faa0702775182199b88e58');
REPLACE INTO lucky_reward_player (campaign,uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased) VALUES ('spring',6,3,1772604180000,20260304,2,0,0,1,0,1,1,'COMPLETE',1772669580000,1015,1000,'优惠券',1,'m%3Aticket=1','',0);
INSERT INTO lucky_reward_ledger (campaign,uid,seq,booked_at,kind,grant_key,reason,kept,requested,spins,queue_position,balance,lapsed_daily,lapsed_cycle,allowance,key_hash) VALUES ('spring',6,3,1772604180000,'GRANT','order-6','',1,1,1,1,3,1,0,2,'29ed32ec70d441824d80ba3bcbd652c0572b8fe054faa0702775182199b88e58');

-- erase
SELECT uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased FROM lucky_reward_player WHERE campaign = 'spring' AND uid = 9 FOR UPDATE;
REPLACE INTO lucky_reward_player (campaign,uid,seq,seen_at,day_id,daily_spins,cycle_spins,waiting_spins,kept_spins,cycle_received,kept_received,cycle_id,phase,cycle_ends_at,my_amount,target,target_asset,target_amount,counters,import_hash,erased) VALUES ('spring',9,0,0,0,0,0,0,0,0,0,0,'NO_CHEST',0,0,0,'',0,'','',1);
DELETE FROM lucky_reward_spin_record WHERE uid = 9 AND campaign = 'spring';
DELETE FROM lucky_reward_ledger WHERE uid = 9 AND campaign = 'spring';
DELETE FROM lucky_reward_payout WHERE uid = 9 AND campaign = 'spring';
INSERT INTO lucky_reward_erased_win (campaign,won_at,version,drawn_prize_id,prize_id,reward_kind,asset,amount) VALUES ('spring',1772583000000,3,'opening','opening','PROGRESS','',130),('spring',1772583060000,3,'꽝','꽝','NOTHING','',0),('spring',1772583060000,3,'꽝','꽝','NOTHING','',0),('spring',1772583060000,3,'again','again','SPINS','',1),('spring',1772583060000,3,'꽝','꽝','NOTHING','',0);
INSERT INTO lucky_reward_erased_spins (campaign,granted,spent,lapsed,revoked) VALUES ('spring',8,4,1,3);

-- publish
SELECT paused FROM lucky_reward_campaign WHERE campaign = 'spring' FOR UPDATE;
SELECT DISTINCT version FROM lucky_reward_campaign_setting WHERE campaign = 'spring';
SELECT version,setting,content FROM lucky_reward_campaign_setting WHERE campaign = 'spring' AND version = 1;
SELECT version,setting,content FROM lucky_reward_campaign_setting WHERE campaign = 'spring' AND version = 2;
SELECT version,setting,content FROM lucky_reward_campaign_setting WHERE campaign = 'spring' AND version = 3;
SELECT version,setting,content FROM lucky_reward_campaign_setting WHERE campaign = 'spring' AND version = 4;
INSERT INTO lucky_reward_campaign_setting (campaign,version,setting,content) VALUES ('spring',5,'calendar.cycle.kind','PER_PLAYER'),('spring',5,'calendar.day.time','05:00'),('spring',5,'calendar.day.zone','Asia/Seoul'),('spring',5,'cycleDuration','PT72H'),('spring',5,'dailySpins','2'),('spring',5,'effectiveAt','1970-01-01T00:00:00Z'),('spring',5,'reward:step','PROGRESS 1 1'),('spring',5,'weight:step','1'),('spring',5,'wheel[0]','step');
UPDATE lucky_reward_campaign SET versions = versions + 1 WHERE campaign = 'spring';

-- pause
UPDATE lucky_reward_campaign SET paused = 1 WHERE campaign = 'spring';

-- redrive
UPDATE lucky_reward_payout SET state = 'PENDING', attempts = 0, due_at = 1772604180000 WHERE campaign = 'spring' AND state = 'PARKED';

-- claim
SELECT payout_key,uid,seq,cause,asset,amount,won_at,state,attempts,due_at,last_error FROM lucky_reward_payout WHERE campaign = 'spring' AND state = 'PENDING' AND due_at <= 1772604180000 ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED;
REPLACE INTO lucky_reward_payout (campaign,payout_key,uid,seq,cause,asset,amount,won_at,state,attempts,due_at,last_error) VALUES ('spring','ea9c3a28dbc173a096ecb5a586974cde',1,8,'PRIZE','gem💎',5,1772582460000,'PENDING',2,1772604240000,'java.lang.IllegalStateException: timed out');

-- settle
UPDATE lucky_reward_payout SET state = 'PAID', due_at = 1772604180000, last_error = '' WHERE uid = 1 AND campaign = 'spring' AND seq = 8 AND cause = 'PRIZE' AND state <> 'PAID' AND (1 = 1 OR (state <> 'PARKED' AND attempts = 2));
