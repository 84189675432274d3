# ShardingSphere-JDBC 5.5.2 rules for lucky-reward's tables. Put them after your dataSources, or merge them into your
# own !SHARDING rule. They expect two shards, players_0 and players_1, and a data source named shared.
# For another number of shards, change every 0..1 and the 2 in the last line.
rules:
  - !SHARDING
    tables:
      # A player's rows. All four must use one algorithm on uid, so that they stay in one database.
      lucky_reward_player:
        actualDataNodes: players_${0..1}.lucky_reward_player
        databaseStrategy: &by_uid
          standard: {shardingColumn: uid, shardingAlgorithmName: lucky_reward_by_uid}
      lucky_reward_spin_record:
        actualDataNodes: players_${0..1}.lucky_reward_spin_record
        databaseStrategy: *by_uid
      lucky_reward_ledger:
        actualDataNodes: players_${0..1}.lucky_reward_ledger
        databaseStrategy: *by_uid
      lucky_reward_payout:
        actualDataNodes: players_${0..1}.lucky_reward_payout
        databaseStrategy: *by_uid

      # On every shard too, but with no uid. The library writes them on the shard of the players concerned.
      lucky_reward_erased_win:
        actualDataNodes: players_${0..1}.lucky_reward_erased_win
      lucky_reward_erased_spins:
        actualDataNodes: players_${0..1}.lucky_reward_erased_spins
      lucky_reward_stock_receipt:
        actualDataNodes: players_${0..1}.lucky_reward_stock_receipt

      # What players share, all in one database. To use a shard for it, write players_0 for each shared below.
      # All play then needs that shard.
      lucky_reward_campaign:
        actualDataNodes: shared.lucky_reward_campaign
      lucky_reward_campaign_setting:
        actualDataNodes: shared.lucky_reward_campaign_setting
      lucky_reward_stock:
        actualDataNodes: shared.lucky_reward_stock
      lucky_reward_stock_hold:
        actualDataNodes: shared.lucky_reward_stock_hold
      lucky_reward_grant_key:
        actualDataNodes: shared.lucky_reward_grant_key
      lucky_reward_key_holder:
        actualDataNodes: shared.lucky_reward_key_holder

    shardingAlgorithms:
      # Any standard algorithm will do. A plain uid % 2 has no shard for a negative uid.
      lucky_reward_by_uid:
        type: INLINE
        props:
          algorithm-expression: players_${Math.floorMod(uid, 2L)}
