# Pulls cost gems, or a ticket. The player chooses a champion, who is at least every second legendary prize.
id: summon
zone: UTC
wheel:
  prices:
    - {asset: gem, amount: 160, forSpins: {10: 1500}, firstOfDay: 80}
    - {asset: ticket, amount: 1}
  tiers: {Legendary: 2%, Rare: 8%, Common: rest}
  prizes:
    - {id: hero, tier: Legendary, weight: 1, assets: {hero: 1}, display: {name: Dawn Knight, icon: 🦸}}
    - {id: rare, tier: Rare, weight: 1, assets: {rare: 1}, display: {name: Silver sword, icon: 🗡️}}
    - {id: dust, tier: Common, weight: 3, assets: {dust: 15}, display: {name: Stardust, icon: ✨}}
    - {id: mermaid, tier: Legendary, weight: 1, assets: {mermaid: 1}, display: {name: Mermaid, icon: 🧜}}
    - {id: shield, tier: Rare, weight: 1, assets: {shield: 1}, display: {name: Shield, icon: 🛡️}}
    - {id: coins, tier: Common, weight: 3, assets: {coin: 50-150}, display: {name: Coins, icon: 💰}}
    - {id: genie, tier: Legendary, weight: 1, assets: {genie: 1}, display: {name: Genie, icon: 🧞}}
    - {id: potion, tier: Common, weight: 2, assets: {potion: 1}, display: {name: Potion, icon: 🧪}}
pity:
  - {named: legendary, tier: Legendary, guaranteedAt: 40, featured: [hero, mermaid, genie], playerChooses: true}
