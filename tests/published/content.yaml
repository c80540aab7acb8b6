items:
  - { id: ruby, name: "Ruby, \"cut\"", rarity: rare }
  - { id: opal, name: "=Opal", rarity: rare }
  - { id: potion }
  - { id: relic }
  - { id: ghost }
  - { id: sword }
  - { id: dust }
  - { id: sand }
  - { id: crown }
  - { id: ring }
tables:
  - id: boss
    gold_min: 1000
    gold_max: 2500
    xp_base: 90
    entries:
      - { item: potion, chance_pct: 250, count_min: 1, count_max: 3 }
      - { table: gems, chance_pct: 12.5, count_min: 1, count_max: 2 }
      - { item: relic, chance_pct: 0.00003 }
      - { item: ghost, chance_pct: 0 }
      - { item: sword, chance_pct: 10, else: { table: tiers, chance_pct: 130, else: { item: dust } } }
  - id: gems
    entries:
      - prefer_unowned: true
        one_of: [{ item: ruby }, { item: opal }, { one_of: [{ item: sand, weight: 6 }, { nothing: true }] }]
  - id: tiers
    entries:
      - { item: crown, chance_pct: 1, else: { one_of: [{ item: ring }, { item: dust, weight: 2 }], chance_pct: 30 } }
offers:
  - { id: shrine, choices: 2, pool: [ruby, opal, ring] }
