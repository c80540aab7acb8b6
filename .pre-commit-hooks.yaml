# An edit to one file can break another, and so can deleting one, which pre-commit does not count as
# a changed file. So every hook runs on every commit, over the whole project.
- id: lootc-check
  name: lootc check
  description: Find mistakes in game balance data. Builds lootc with cargo.
  entry: lootc check
  language: rust
  pass_filenames: false
  always_run: true

- id: lootc-snapshot
  name: lootc snapshot
  description: Fail when the odds differ from the approved snapshots. Builds lootc with cargo.
  entry: lootc snapshot --check
  language: rust
  pass_filenames: false
  always_run: true

- id: lootc-check-system
  name: lootc check
  description: Find mistakes in game balance data, with the lootc on PATH.
  entry: lootc check
  language: system
  pass_filenames: false
  always_run: true

- id: lootc-snapshot-system
  name: lootc snapshot
  description: Fail when the odds differ from the approved snapshots, with the lootc on PATH.
  entry: lootc snapshot --check
  language: system
  pass_filenames: false
  always_run: true
