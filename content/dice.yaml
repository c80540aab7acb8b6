# yaml-language-server: $schema=../schema/content.schema.json
checks:
  # Red dice add and blue dice subtract. Each rank of skill takes a blue die away.
  - id: skill
    roll:
      untrained: 4d6 - 5d6
      novice: 4d6 - 4d6
      trained: 4d6 - 3d6
      veteran: 4d6 - 2d6
      elite: 4d6 - 1d6
      mythic: 4d6
    against: { simple: 4d6 - 5d6, routine: 4d6 - 4d6, demanding: 4d6 - 3d6, daunting: 4d6 - 2d6, severe: 4d6 - 1d6, heroic: 4d6 }
    outcomes:
      - { name: triumph, margin_min: 9 }
      - { name: success, margin_min: 1 }
      - { name: failure, margin_min: -8 }
      - { name: calamity }
    expect:
      - { stat: trained/demanding.entropy_bits, min: 1.5, note: "an even match should stay tense" }

  # A natural 20 or 1 is one roll in twenty, whatever the target.
  - id: attack
    roll: d20
    against: { unarmoured: 8, mail: 13, plate: 18 }
    outcomes:
      - { name: critical, roll_min: 20 }
      - { name: fumble, roll_max: 1 }
      - { name: hit, margin_min: 0 }
      - { name: miss }

  # Criticals slide with the margin, so a weak target takes more of them.
  - id: aimed_shot
    roll: d20 + 3
    against: { unarmoured: 8, mail: 13, plate: 18 }
    outcomes:
      - { name: critical, margin_min: 10 }
      - { name: hit, margin_min: 0 }
      - { name: miss, margin_min: -9 }
      - { name: fumble }

  # Each rank of skill given up buys 3 points of initiative.
  - id: initiative
    roll: { no_ranks: 2d6, one_rank: 2d6 + 3, two_ranks: 2d6 + 6 }
    against: 2d6
    outcomes:
      - { name: two_free_actions, margin_min: 8 }
      - { name: one_free_action, margin_min: 4 }
      - { name: no_lead }

  - id: lockpick
    roll: 4d6kh3
    against: 12
    outcomes:
      - { name: open, margin_min: 0 }
      - { name: stuck, margin_min: -5 }
      - { name: broken_pick }

damage:
  - id: soldier
    stamina: 30
    hit_points: 16
    threshold: 4
    attacks:
      - { id: fists, damage: 1d4 }
      - { id: knife, damage: 1d6 + 3 }
      - { id: pistol, damage: 2d6 + 6 }
    expect:
      - { stat: attacks.fists.mean_hits, min: 15, max: 22 }
      - { stat: attacks.knife.mean_hits, min: 5, max: 8 }
      - { stat: attacks.pistol.mean_hits, min: 2, max: 3 }
      - { stat: attacks.pistol.one_hit_pct, max: 0, note: "no soldier dies to the first shot" }
