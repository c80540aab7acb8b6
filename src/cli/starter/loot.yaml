# yaml-language-server: $schema=../schema/content.schema.json
items:
  - { id: pelt, name: Wolf Pelt, value: 4 }
  - { id: fang, name: Sharp Fang, value: 9 }
  - { id: moon_charm, name: Moon Charm, rarity: rare, value: 250 }

profiles:
  # Factors: each kill pays from 0.8 to 1.2 times its base XP.
  - { id: default, xp_band_min_pct: 0.8, xp_band_max_pct: 1.2 }

tables:
  # Every entry rolls on its own, so one wolf can drop all three.
  - id: wolf
    gold_min: 2
    gold_max: 8
    xp_base: 40
    entries:
      - { item: pelt, chance_pct: 75, count_min: 1, count_max: 2 }
      - { item: fang, chance_pct: 20 }
      - { item: moon_charm, chance_pct: "1/128" }
    # `lootc check` fails if an edit moves the charm out of this range.
    expect:
      - { stat: items.moon_charm.chance_pct, min: 0.5, max: 1.5 }
