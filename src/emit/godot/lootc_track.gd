class_name LootcTrack
extends LootcDefinition
## An upgrade that is bought level by level.

const _KEY := 8
const _CURRENCY := 24
const _COSTS := 28
const _EFFECTS := 36


## Its short name for commands, or null.
func key() -> Variant:
	return _file.optional_text(_at + _KEY)


## The id of the item that pays for it.
func currency() -> String:
	return _file.item_id(_file.u32(_at + _CURRENCY))


## The highest level.
func max_level() -> int:
	return _file.u32(_at + _COSTS + 4)


## What buying this level costs, as an int. Null for level 0 and past the highest.
func cost(level: int) -> Variant:
	if level < 1 or level > max_level():
		return null
	return _file.i64(_file.row("COST", _file.u32(_at + _COSTS) + level - 1))


## The effect at this level as a float; null if the track has none. A level past the highest, as in
## a save from before the track was shortened, has the highest level's effect.
func effect(level: int) -> Variant:
	if _file.u32(_at + _EFFECTS + 4) == 0:
		return null
	return _file.f64(_file.row("EFCT", _file.u32(_at + _EFFECTS) + clampi(level, 0, max_level())))
