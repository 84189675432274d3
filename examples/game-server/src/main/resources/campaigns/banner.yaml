# A top prize by the 90th pull, which is the hero at least every second time, and a rare one by the 10th.
id: banner
version: 2
zone: UTC
dailySpins: 20
wheel:
  csv: banner.csv
  columns: {tier: Rarity}
  display: [Rarity]
  tiers: {csv: banner-tiers.csv, columns: {id: Rarity, weight: Chance}}
pity:
  - {named: five, tier: Legendary, guaranteedAt: 90, rampFrom: {74: 6%}, featured: hero}
  - {named: four, tier: Rare, guaranteedAt: 10, rampFrom: {9: 51%}}
