# What vectors.json rolls. It is made to reach every branch of a runtime, not to be a good game.
items:
  - { id: herb, name: Healing herb, rarity: common, tags: [plant, "débutant"], value: 2.5 }
  - { id: dust, value: 0 }
  - { id: poción }
  - { id: "剣" }
  # In UTF-8 these two sort as written; in UTF-16, the other way round.
  - { id: "ｚ" }
  - { id: "🗡" }
  - { id: Zircon }
  - { id: bow }
  - { id: coin }
  - { id: crown }
  - { id: ember }
  - { id: key }
  - { id: ruby }
  - { id: sword }

tables:
  - id: wolf
    gold_min: 10
    gold_max: 20
    xp_base: 120
    entries:
      - { item: herb, count_min: 1, count_max: 3 }
      - { item: poción, chance_pct: 50 }
      - { item: dust, chance_pct: 250, count_min: 0, count_max: 2 }
      - { item: key, chance_pct: 40, bonus: false }
      - { item: crown, chance_pct: 0 }
      - { item: ruby, chance_pct: 1/128 }
  - id: settled
    gold_min: 5
    gold_max: 5
    entries:
      - { item: herb, chance_pct: 200, count_min: 2, count_max: 2 }
      - { item: null }
      - { one_of: [{ item: key, weight: 7 }] }
  - id: gems
    gold_min: 999
    gold_max: 1000
    entries:
      - { item: ruby, chance_pct: 30 }
      - { item: Zircon, chance_pct: 60, count_max: 4 }
  - id: lair
    xp_base: 7
    entries:
      - { table: gems, chance_pct: 75, count_min: 0, count_max: 2 }
      - chance_pct: 120
        count_max: 2
        one_of:
          - { item: sword, weight: 3 }
          - { item: crown, weight: 0 }
          - { table: gems, weight: 0.5 }
          - { nothing: true, weight: 2 }
          - { item: coin, count_min: 5, count_max: 50 }
      - item: crown
        chance_pct: 10
        else: { item: bow, chance_pct: 30, bonus: false, else: { item: dust, chance_pct: 80 } }
      - { item: herb, chance_pct: 25 }
  # Bounds just over 2^32 / 3 discard a third of all outputs.
  - id: vast
    gold_max: 2000000000
    xp_base: 2000000000
    entries:
      - { item: coin, count_min: 1, count_max: 1431655766 }
      - one_of: [{ item: ruby, weight: 3000000001 }, { item: dust, weight: 2000000000 }]
  - id: swarm
    entries: [{ item: dust, chance_pct: 9999999.9999999 }]
  - id: "🗡"
    entries: [{ item: "🗡" }]
  - id: "ｚ"
    entries: [{ item: "ｚ" }]
  - id: banner
    gold_max: 3
    xp_base: 33
    entries:
      - pity: legendary
        featured: [{ item: crown, weight: 2 }, { item: "剣" }]
        one_of: [{ item: sword }, { item: bow }, { item: "🗡" }, { item: "ｚ" }]
        prefer_unowned: true
        else: { pity: rare, item: ruby, bonus: false, else: { item: dust } }
  - id: outer
    entries:
      - { table: banner, count_min: 2, count_max: 2 }
      - { pity: legendary, item: Zircon }
  - id: daily
    entries: [{ pity: daily, item: key }]
  - id: visit
    entries: [{ pity: visit, item: key, else: { item: dust } }]
  - id: drought
    entries: [{ pity: steep, item: key }]
  - id: wardrobe
    entries:
      - count_min: 3
        count_max: 3
        prefer_unowned: true
        one_of:
          - { item: sword, weight: 4 }
          - { item: bow, weight: 6 }
          - { item: crown, weight: 3 }
          - { item: key, weight: 0 }
          - { nothing: true, weight: 2 }

profiles:
  - { id: default, xp_band_min_pct: 0.8, xp_band_max_pct: 1.2, drop_bonus_cap_pct: 75.5 }
  - { id: exact, xp_band_min_pct: 1.1, xp_band_max_pct: 1.1 }
  - { id: fine, xp_band_min_pct: 0.000000000123456789, xp_band_max_pct: 0.333333333333333 }
  - { id: huge, xp_band_min_pct: 1.5, xp_band_max_pct: 2000000000, drop_bonus_cap_pct: 10000 }
  - { id: inverted, xp_band_min_pct: 2, xp_band_max_pct: 1, drop_bonus_cap_pct: 0 }

pity:
  - id: legendary
    base_pct: 5
    step_pct: 7.5
    after_failures: 2
    hard_at: 7
    tokens_to_choose: 10
    featured: { chance_pct: 30, guarantee_after: 2 }
  - { id: rare, base_pct: 20, featured: { chance_pct: 50 } }
  - { id: daily, base_pct: 100, cap: { max: 2, per: day, instead: { item: coin, count_max: 9 } } }
  - { id: visit, base_pct: 70, cap: { max: 1, per: session, instead: { table: gems } } }
  - { id: steep, base_pct: 0, step_pct: 100, after_failures: 1 }

curves:
  - { id: standard, geometric: { base: 10, ratio: 2.5 } }

tracks:
  - { id: startingHp, key: hp, currency: ember, max_level: 3, cost: standard, effect: { base: 10, per_level: 0.1 } }
  - { id: bans, currency: ember, max_level: 2, cost: { values: [0, 5] }, effect: { values: [0, 1.9, 3] } }
  - { id: vault, currency: coin, max_level: 2, cost: { values: [5000000000, 9007199254740991] } }

scenarios:
  - { id: hunt, minutes: 20, sources: [{ table: wolf, times: 60 }, { item: ember, curve: standard, level: 2 }] }

offers:
  - { id: shrine, pool: [sword, bow, "剣", crown, herb], ban_tokens: bans, reroll_tokens: 2 }
  - { id: altar, choices: 1, pool: [key, ruby], ban_tokens: bans, reroll_tokens: bans }
  - { id: stall, choices: 2, pool: [sword, bow], fallback: [coin, dust], ban_tokens: 9 }
  - { id: bare, choices: 2, pool: ["🗡", "ｚ"], ban_tokens: 2 }

checks:
  - id: lockpick
    roll: 4d6 - 3d6
    against: 4d6 - 2d6
    outcomes:
      - { name: great, margin_min: 4 }
      - { name: success, margin_min: 1 }
      - { name: disaster, margin_max: -10 }
      - { name: failure }
  - id: save
    roll: { lucky: 2d20kh1, cursed: 2d20kl1 }
    against: { easy: 5, hard: 4dF + 12 }
    outcomes:
      - { name: critical, roll_min: 19 }
      - { name: fumble, roll_max: 2 }
      - { name: pass, margin_min: 0 }
      - { name: fail }
  - id: horde
    roll: 70d4kh3 + 2d1 - 3d6kl2 - 20
    against: -12
    outcomes: [{ name: held, margin_min: 0 }, { name: broken }]

damage:
  - id: soldier
    stamina: 32
    hit_points: 18
    threshold_pct: 10
    attacks: [{ id: knife, damage: 1d6 + 4 }, { id: feather, damage: 1d6 - 4 }, { id: fall, damage: 9 }]
