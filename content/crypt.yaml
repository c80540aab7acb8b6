# yaml-language-server: $schema=../schema/content.schema.json
# The crypt under the barrow, where drops depend on the difficulty, the player's magic find and an event.
params:
  - { id: difficulty, values: [normal, nightmare, hell] }
  - { id: magic_find, min: 0, max: 300 }
  - { id: rune_week }

constants:
  - { id: rune_rate, value: 2 }

items:
  - { id: rune, name: Grave Rune, rarity: rare, value: 300 }
  - { id: lantern, name: Festival Lantern, tags: [event] }
  - { id: club, name: Thighbone Club, rarity: common, tags: [weapon], value: 20 }
  - { id: sabre, name: Crypt Sabre, rarity: rare, tags: [weapon], value: 220 }
  - { id: durability, name: Durability }
  - { id: keen, name: Keen, tags: [affix], value: 40 }
  - { id: heavy, name: Heavy, tags: [affix], value: 60 }
  - { id: vampiric, name: Vampiric, tags: [affix], value: 500 }

tables:
  - id: undead
    gold_max: { by: difficulty, values: { normal: 10, nightmare: 30, hell: 90 } }
    entries:
      - { item: bone_dust, chance_pct: 60, count: 1d4 }
      - item: rune
        when: difficulty >= nightmare
        chance_pct: { formula: rune_rate * (1 + magic_find / 100) }
    expect:
      - { stat: items.rune.chance_pct, max: 10, given: { difficulty: hell, magic_find: 300 } }

  - id: ghoul
    extends: undead
    entries:
      - { table: crypt_weapons, chance_pct: 10 }

  - id: crypt_weapons
    entries:
      - one_of:
          - { item: club, weight: 3 }
          - item: sabre
            with:
              - { item: durability, count: 8-10 }
              - count: 2
                unique: true
                one_of:
                  - { item: keen, weight: 6 }
                  - { item: heavy, weight: 3 }
                  - { item: vampiric, weight: 1 }

patches:
  - id: rune_week
    when: rune_week
    tables: [undead]
    scale: [{ item: rune, factor: 2 }]
    add: [{ item: lantern, chance_pct: 5 }]
