# One free spin a day, with the prizes in a designer's sheet.
id: daily-gems
version: 1
zone: UTC
dailySpins: 1
wheel: {csv: daily-gems.csv}
