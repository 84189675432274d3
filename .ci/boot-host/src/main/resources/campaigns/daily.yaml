id: daily
zone: UTC
dailySpins: 1
wheel: {csv: daily.csv}
