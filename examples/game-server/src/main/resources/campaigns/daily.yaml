# One free spin a day, and a bonus on every seventh.
id: daily
zone: Asia/Seoul
reset: 05:00
dailySpins: 1
wheel:
  - {id: coins, weight: 70, assets: {coin: 50-150}, display: {name: Coins, icon: 💰}}
  - {id: gems, weight: 9, assets: {gem: 5}, display: {name: Five gems, icon: 💎}}
  - id: ticket
    weight: 1
    assets: {ticket: 1}
    stockPerDay: 48
    releasedEvenly: true
    fallback: gems
    display: {name: Golden ticket, icon: 🎫}
  - {id: miss, weight: 20, display: {name: No luck, icon: 🍃}}
milestones:
  - {every: 7, assets: {gem: 20}}
