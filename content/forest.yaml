# yaml-language-server: $schema=../schema/content.schema.json
tables:
  - id: wolf
    gold_min: 2
    gold_max: 8
    xp_base: 40
    entries:
      - { item: pelt, chance_pct: 75, count_min: 1, count_max: 2 }
      - { item: fang, chance_pct: 20 }
      - { item: ember, chance_pct: 10 }
      - { item: moon_charm, chance_pct: "1/128" }
    expect:
      - { stat: items.moon_charm.chance_pct, min: 0.5, max: 1.5 }

  - id: bandit
    gold_min: 10
    gold_max: 25
    xp_base: 70
    entries:
      - { item: herb, chance_pct: 40, count_min: 1, count_max: 3 }
      - { item: potion, chance_pct: 15 }
      - { table: gems, chance_pct: 5 }
      - chance_pct: 12
        one_of:
          - { item: hatchet, weight: 2 }
          - { item: longbow, weight: 1 }

  # Shared by everything that carries treasure, so an edit here reaches far.
  - id: gems
    entries:
      - item: ruby
        chance_pct: 2
        else: { item: opal, chance_pct: 25, else: { item: amber } }
