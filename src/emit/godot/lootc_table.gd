class_name LootcTable
extends LootcDefinition
## A loot table. Bonuses are percentages, taken as given: apply
## [method LootcProfile.cap_drop_bonus] first.

const _GOLD_MIN := 16
const _GOLD_MAX := 20
const _XP_BASE := 24
const _FLAGS := 28
const _NEEDS_PLAYER := 1


## Whether it, or a table it rolls, uses pity or prefer_unowned.
func needs_player() -> bool:
	return _file.u32(_at + _FLAGS) & _NEEDS_PLAYER != 0


## Rolls once, giving a {"item": String, "count": int} for each stack, and updates the player's
## state. A table that needs a player and gets none pushes an error, and draws and gives nothing.
func roll_drops(
	rng: RandomNumberGenerator, drop_bonus_pct := 0.0, player: LootcPlayer = null
) -> Array[Dictionary]:
	if player == null and needs_player():
		push_error('lootc: the table "%s" depends on who rolls it; pass a LootcPlayer' % id())
		return []
	var roll := LootcRoll.new(_file, rng, player)
	roll.table(_at, LootcBonus.from_pct(drop_bonus_pct))
	return roll.drops


## [method roll_drops], with its arguments in the order of the Rust runtime.
func roll_drops_for(
	player: LootcPlayer, rng: RandomNumberGenerator, drop_bonus_pct := 0.0
) -> Array[Dictionary]:
	return roll_drops(rng, drop_bonus_pct, player)


## Rolls the table's own gold.
func roll_gold(rng: RandomNumberGenerator) -> int:
	return LootcDraw.between(rng, _file.u32(_at + _GOLD_MIN), _file.u32(_at + _GOLD_MAX))


## The base to pass to [method LootcProfile.roll_xp]; 0 when the table pays no XP.
func xp_base() -> int:
	return _file.u32(_at + _XP_BASE)


## The chance of the entry at this position after the bonus, as a float; 250 is two copies and an
## even chance of a third. Null past the last entry, and for a pity entry.
func final_chance_pct(entry: int, drop_bonus_pct := 0.0) -> Variant:
	var position := -1
	for at: int in _file.rows("ENTR", _at + LootcRoll.TABLE_ENTRIES):
		if _file.u32(at + LootcRoll.ENTRY_FLAGS) & LootcRoll.ELSE != 0:
			continue
		position += 1
		if position == entry and _file.u32(at + LootcRoll.ENTRY_PITY) == LootcFile.NONE:
			return LootcDraw.percent(
				LootcRoll.chance(_file, at, LootcBonus.from_pct(drop_bonus_pct))
			)
	return null


## How many copies that entry gives on average, as a float, or null.
func expected_copies(entry: int, drop_bonus_pct := 0.0) -> Variant:
	var pct: Variant = final_chance_pct(entry, drop_bonus_pct)
	return null if pct == null else pct / 100.0
