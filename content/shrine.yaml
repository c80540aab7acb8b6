# yaml-language-server: $schema=../schema/content.schema.json
curves:
  - { id: standard, geometric: { base: 20, ratio: 2.2 } }
  - { id: steep, formula: "round(60 * level^2.5)" }
  - { id: king_bounty, formula: "ceil(40 * 1.25^level)", first_level: 0, last_level: 4 }

tracks:
  - { id: vitality, key: hp, currency: ember, max_level: 5, cost: standard, effect: { base: 20, per_level: 4 } }
  - { id: might, key: atk, currency: ember, max_level: 5, cost: standard, effect: { base: 1, per_level: 0.08 } }
  - { id: stride, key: speed, currency: ember, max_level: 3, cost: standard, effect: { base: 1, per_level: 0.05 } }
  - { id: luck, currency: ember, max_level: 4, cost: steep, effect: { values: [0, 5, 12, 22, 35] } }
  - { id: boon_slots, key: slots, currency: ember, max_level: 2, cost: steep, effect: { base: 3, per_level: 1 } }
  - { id: second_wind, key: lives, currency: ember, max_level: 2, cost: { values: [250, 900] }, effect: { per_level: 1 } }
  - { id: banish, currency: ember, max_level: 3, cost: standard, effect: { per_level: 1 } }
  - { id: reroll, currency: ember, max_level: 3, cost: standard, effect: { base: 1, per_level: 1 } }
  - { id: satchel, currency: gold, max_level: 4, cost: { geometric: { base: 1500, ratio: 2 } }, effect: { base: 12, per_level: 6 } }

offers:
  - id: boon
    pool: [haste, thorns, leech, frost, echo, bulwark, fury, fortune]
    ban_tokens: banish
    reroll_tokens: reroll
    fallback: [potion]

scenarios:
  - id: barrow_run
    minutes: 25
    sources:
      - { table: wolf, times: 40 }
      - { table: bandit, times: 15 }
      - { table: skeleton, times: 120 }
      - { table: barrow_king }
      - { item: ember, curve: king_bounty, level: 2 }
    expect:
      - { stat: hours_to_max_all, min: 25, max: 40, note: "the shrine should last about a season" }
