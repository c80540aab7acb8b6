# yaml-language-server: $schema=../schema/content.schema.json
# Emberwood, a small action RPG: a forest, the barrow beneath it, and a shrine to spend embers at.
items:
  - { id: ember, name: Ember, tags: [currency] }

  - { id: pelt, name: Wolf Pelt, rarity: common, value: 4 }
  - { id: fang, name: Sharp Fang, rarity: common, value: 9 }
  - { id: herb, name: Bitterleaf, rarity: common, value: 2 }
  - { id: potion, name: Red Potion, rarity: common, value: 15 }
  - { id: bone_dust, name: Bone Dust, rarity: common, value: 3 }
  - { id: barrow_key, name: Barrow Key, tags: [quest] }

  - { id: amber, name: Amber, rarity: uncommon, tags: [gem], value: 40 }
  - { id: opal, name: Opal, rarity: uncommon, tags: [gem], value: 90 }
  - { id: ruby, name: Ruby, rarity: rare, tags: [gem], value: 400 }

  - { id: hatchet, name: Woodsman's Hatchet, rarity: uncommon, tags: [weapon], value: 60 }
  - { id: longbow, name: Yew Longbow, rarity: uncommon, tags: [weapon], value: 75 }
  - { id: moon_charm, name: Moon Charm, rarity: rare, value: 250 }
  - { id: wight_blade, name: Wight's Blade, rarity: legendary, tags: [weapon], value: 1800 }
  - { id: barrow_crown, name: Barrow Crown, rarity: legendary, value: 2400 }

  - { id: phoenix, name: Phoenix, rarity: legendary, tags: [companion] }
  - { id: griffin, name: Griffin, rarity: legendary, tags: [companion] }
  - { id: white_stag, name: White Stag, rarity: legendary, tags: [companion] }
  - { id: fox, name: Ash Fox, rarity: rare, tags: [companion] }
  - { id: owl, name: Barn Owl, rarity: rare, tags: [companion] }
  - { id: feather, name: Spirit Feather, rarity: common }

  - { id: haste, name: Haste, tags: [boon] }
  - { id: thorns, name: Thorns, tags: [boon] }
  - { id: leech, name: Leech, tags: [boon] }
  - { id: frost, name: Frost, tags: [boon] }
  - { id: echo, name: Echo, tags: [boon] }
  - { id: bulwark, name: Bulwark, tags: [boon] }
  - { id: fury, name: Fury, tags: [boon] }
  - { id: fortune, name: Fortune, tags: [boon] }
