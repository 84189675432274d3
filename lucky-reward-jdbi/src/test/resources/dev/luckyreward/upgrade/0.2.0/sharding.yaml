rules:
  - !SHARDING
    tables:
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
      lucky_reward_erased_win:
        actualDataNodes: players_${0..1}.lucky_reward_erased_win
      lucky_reward_erased_spins:
        actualDataNodes: players_${0..1}.lucky_reward_erased_spins
      lucky_reward_stock_receipt:
        actualDataNodes: players_${0..1}.lucky_reward_stock_receipt
      lucky_reward_campaign:
        actualDataNodes: shared.lucky_reward_campaign
      lucky_reward_campaign_setting:
        actualDataNodes: shared.lucky_reward_campaign_setting
      lucky_reward_withdrawn_version:
        actualDataNodes: shared.lucky_reward_withdrawn_version
      lucky_reward_stock:
        actualDataNodes: shared.lucky_reward_stock
      lucky_reward_stock_hold:
        actualDataNodes: shared.lucky_reward_stock_hold
      lucky_reward_grant_key:
        actualDataNodes: shared.lucky_reward_grant_key
      lucky_reward_key_holder:
        actualDataNodes: shared.lucky_reward_key_holder
    shardingAlgorithms:
      lucky_reward_by_uid:
        type: INLINE
        props:
          algorithm-expression: players_${Math.floorMod(uid, 2L)}
