# The chest brings a player most of the way to the target, and the prizes shrink as it comes near.
id: invite
zone: Asia/Shanghai
reset: 05:00
cycle: 72h
dailySpins: 3
target: {amount: 10000, assets: {coupon: 1}}
grantCap: {invite: 10}
chest:
  - {id: opening, weight: 1, progress: 9000-9500, display: {name: Head start, icon: 🚀}}
wheel:
  - {id: step, weight: 3, progress: 100-200, display: {name: Points, icon: ⭐}}
  - {id: leap, weight: 1, progress: 250, display: {name: Big points, icon: 🌟}}
  - {id: coins, weight: 1, assets: {coin: 20}, display: {name: Coins, icon: 💰}}
wheels:
  - named: close
    fromAmount: 9700
    prizes:
      - {id: step, weight: 3, progress: 20-60, display: {name: Points, icon: ⭐}}
      - {id: leap, weight: 1, progress: 80, display: {name: Big points, icon: 🌟}}
      - {id: coins, weight: 1, assets: {coin: 20}, display: {name: Coins, icon: 💰}}
  - named: last
    fromAmount: 9950
    prizes:
      - {id: step, weight: 3, progress: 5-15, display: {name: Points, icon: ⭐}}
      - {id: leap, weight: 1, progress: 20, display: {name: Big points, icon: 🌟}}
      - {id: coins, weight: 1, assets: {coin: 20}, display: {name: Coins, icon: 💰}}
