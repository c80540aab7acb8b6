# yaml-language-server: $schema=../schema/content.schema.json
pity:
  - id: legendary_companion
    base_pct: 0.8
    step_pct: 5
    after_failures: 60
    hard_at: 80
    advertised_pct: 0.8
    tokens_to_choose: 200
    featured: { chance_pct: 50, guarantee_after: 1 }
    expect:
      - { stat: featured.max_attempts, max: 160 }
  - { id: rare_companion, base_pct: 6, hard_at: 10, advertised_pct: 6 }

tables:
  # Three tiers: the first that succeeds is what the summon gives.
  - id: summon
    entries:
      - pity: legendary_companion
        bonus: false
        featured: [{ item: phoenix }]
        one_of: [{ item: griffin }, { item: white_stag }]
        prefer_unowned: true
        else:
          pity: rare_companion
          bonus: false
          one_of: [{ item: fox }, { item: owl }]
          else: { item: feather, bonus: false }
