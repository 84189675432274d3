# A top prize by the 90th pull, which is the hero at least every second time, and a rare one by the 10th.
id: banner
zone: UTC
dailySpins: 20
wheel: {csv: banner.csv}
pity:
  - {named: five, prizes: [hero, other], guaranteedAt: 90, rampFrom: {74: 6%}, featured: hero}
  - {named: four, prizes: [rare], guaranteedAt: 10, rampFrom: {9: 51%}}
