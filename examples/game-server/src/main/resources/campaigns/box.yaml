# Each player has eight prizes to draw, and one that is won leaves the box. Winning the skin refills it.
id: box
refillSpins: {every: 4h, max: 3}
wheel:
  refillWhenWon: skin
  prizes:
    - {id: skin, weight: 1, copies: 1, assets: {skin: 1}, display: {name: Dragon skin, icon: 🐉}}
    - {id: pack, weight: 1, copies: 2, assets: {gem: 5, coin: 100}, display: {name: Treasure pack, icon: 🎁}}
    - {id: coins, weight: 1, copies: 5, assets: {coin: 50}, display: {name: Coins, icon: 💰}}
