# A stored version never changes, so raise the version with any change here.
id: spring-wheel
version: 2
zone: UTC
cycle: 3d
dailySpins: 3
chest:
  - {id: welcome, weight: 1, assets: {gem: 20}}
wheel:
  prices: [{asset: gem, amount: 10}]
  prizes:
    - {id: step, weight: 80, progress: 10}
    - {id: gems, weight: 15, assets: {gem: 5}}
    - {id: miss, weight: 5}
