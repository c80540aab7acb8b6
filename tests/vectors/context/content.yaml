# Parameters, attachments, linked pity and several prices. Each definition is here for a branch of the runtime.
params:
  - { id: depth, min: -5, max: 20, default: 1 }
  - { id: tide, values: [low, high, storm] }
  - { id: lamp }
  - { id: festival }

constants:
  - { id: pearl_rate, value: 7.5 }

pity:
  - id: leviathan
    base_pct: 5
    steps:
      - { after_failures: 1, step_pct: 2 }
      - { after_failures: 3, step_pct: 10 }
      - { after_failures: 5, step_pct: 30 }
    featured: { chance_pct: 50, guarantee_after: 1 }
    cap: { max: 3, per: day, instead: { item: scale } }
  - { id: shark, base_pct: 20, hard_at: 4, reset_by: [leviathan] }
  - { id: eel, base_pct: 10, step_pct: 5, advanced_by: [leviathan, shark] }

tables:
  - id: reef
    gold_min: { by: tide, values: { storm: 9 }, otherwise: 2 }
    gold_max: { by: depth, values: { -5: 9, 0: 12, 10: 40 } }
    xp_base: { formula: "10 + depth" }
    entries:
      - { item: map, when: lamp and not festival, bonus: false }
      - item: pearl
        when: depth >= 10 or tide in (high, storm)
        chance_pct: { formula: "pearl_rate * (6 + depth)" }
        else:
          item: coral
          when: lamp
          chance_pct: 50
          else: { item: sand, chance_pct: 80 }
      - item: kelp
        chance_pct:
          by: tide
          values: { low: 30, high: { formula: "50 + depth + 20 * lamp" }, storm: 250 }
        count_min: 1
        count_max: { by: lamp, values: { true: 4, false: 1 } }

  - id: deep_reef
    extends: reef
    entries:
      - { table: net, chance_pct: 70 }

  - id: net
    entries:
      - count: "1-3"
        one_of:
          - { item: cod, weight: 6, when: depth < 10 }
          - { item: crab, weight: 4, when: tide != storm }
          - { item: squid, weight: { by: depth, values: { -5: 0, 5: 2, 15: 0 } }, count: 1d3 }

  - id: dice
    entries:
      - { item: shell, count: "1d4 - 2" }
      - { item: bead, count: 4d6kh3 }
      - { item: coin, count: { by: tide, values: { low: "2-3", high: 2d4, storm: "3dF + 1" } } }
      - { table: net, count: 1d2 }

  - id: runes
    entries:
      - count: { by: lamp, values: { true: 9, false: 2 } }
        unique: true
        one_of:
          - { item: salt, weight: 6 }
          - { item: foam, weight: 3, count: "1-2" }
          - { item: brine, weight: 2 }
          - { item: mist, weight: 4, when: tide == storm }

  - id: charms
    entries:
      - count: 3
        unique: true
        prefer_unowned: true
        one_of:
          - { item: hook, weight: 4 }
          - { item: knot, weight: 2 }
          - { item: bell, weight: 6 }
          - { item: star, weight: 3, when: lamp }
          - { nothing: true, weight: 1 }

  - id: wreck
    entries:
      - chance_pct: 150
        count: 2
        with:
          - { item: rust, chance_pct: 60, else: { item: shine, when: lamp } }
        one_of:
          - { item: cutlass, weight: 2, with: [{ table: runes }] }
          - { table: net, weight: 1, with: [{ item: size, count: 2d6 }] }
          - { nothing: true, weight: 1 }

  - id: hunt
    entries:
      - pity: leviathan
        item: whale
        featured: [{ item: kraken }, { item: serpent, when: tide == storm }]
        with: [{ item: size, count: "90-99" }]
        else:
          pity: shark
          item: shark
          when: depth > 0
          else: { pity: eel, item: eel }

patches:
  - id: festival
    when: festival
    tables: [reef]
    remove: [{ item: sand }]
    scale: [{ item: kelp, factor: 1.5 }]
    add: [{ item: lantern, chance_pct: 50 }]

tracks:
  - { id: dock, currency: coin, cost: { values: [5, 10] }, max_level: 2 }
  - id: boat
    currency: coin
    cost: { values: [20, 30] }
    also: [{ currency: kelp, cost: { values: [2, 5] } }, { currency: pearl, cost: { values: [0, 1] } }]
    requires: { dock: 2 }
    max_level: 2

scenarios:
  - id: dive
    minutes: 10
    runs_per_day: 3
    given: { depth: 12 }
    sources: [{ table: deep_reef, times: 4, given: { tide: high } }, { table: dice }]

goals:
  - { id: necklace, table: reef, want: { pearl: 5 }, price: 2, given: { depth: 10 } }
  - { id: stores, scenario: dive, want: { kelp: 20 }, drop_bonus_pct: 10 }
