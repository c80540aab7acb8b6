# yaml-language-server: $schema=../schema/content.schema.json
goals:
  - id: three_phoenixes
    table: summon
    want: { phoenix: 3 }
    price: 1.5
    expect:
      - { stat: max, max: 320, note: "the most that the store page promises" }
  - { id: a_full_purse, scenario: barrow_run, want: { gold: 5000 } }
