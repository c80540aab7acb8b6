class_name LootcRoll
extends RefCounted
## One roll of a table. The order of draws here is a contract with the Rust runtime.

enum Kind { NOTHING, ITEM, TABLE, PICK }

const TABLE_ENTRIES := 8
const ENTRY_FLAGS := 8
const ENTRY_PITY := 12
const ELSE := 1

const _IGNORES_BONUS := 2
const _ENTRY_LEFTOVER := 4
const _ENTRY_FEATURED := 16
const _ENTRY_REWARD := 20
const _REWARD_TARGET := 4
const _REWARD_MIN := 8
const _REWARD_MAX := 12
const _PICK_OPTION_COUNT := 4
const _PICK_FLAGS := 8
const _PREFER_UNOWNED := 1
const _OPTION_REWARD := 4

var drops: Array[Dictionary] = []

var _file: LootcFile
var _rng: RandomNumberGenerator
var _player: LootcPlayer


func _init(file: LootcFile, rng: RandomNumberGenerator, player: LootcPlayer) -> void:
	_file = file
	_rng = rng
	_player = player


## A flat entry's chance in billionths, after its part of the bonus.
static func chance(file: LootcFile, entry: int, bonus: int) -> int:
	var plain := file.u32(entry) * LootcDraw.CERTAIN + file.u32(entry + _ENTRY_LEFTOVER)
	return plain if bonus == 0 else LootcBonus.scale(plain, _entry_bonus(file, entry, bonus))


func table(at: int, bonus: int) -> void:
	var chain_settled := false
	for entry: int in _file.rows("ENTR", at + TABLE_ENTRIES):
		if chain_settled and _file.u32(entry + ENTRY_FLAGS) & ELSE != 0:
			continue
		var is_flat := _file.u32(entry + ENTRY_PITY) == LootcFile.NONE
		chain_settled = _flat(entry, bonus) if is_flat else _attempt(entry, bonus)


static func _entry_bonus(file: LootcFile, entry: int, bonus: int) -> int:
	return bonus if file.u32(entry + ENTRY_FLAGS) & _IGNORES_BONUS == 0 else 0


## Returns whether the entry gave a copy.
func _flat(entry: int, bonus: int) -> bool:
	var billionths := chance(_file, entry, bonus)
	@warning_ignore("integer_division")
	var copies := billionths / LootcDraw.CERTAIN
	copies += int(LootcDraw.succeeds(_rng, billionths % LootcDraw.CERTAIN))
	for _copy in copies:
		_give(entry + _ENTRY_REWARD)
	return copies > 0


## Returns whether the attempt won.
func _attempt(entry: int, bonus: int) -> bool:
	var rule_at := _file.row("PITY", _file.u32(entry + ENTRY_PITY))
	var featured := _file.u32(entry + _ENTRY_FEATURED)
	var taken := _entry_bonus(_file, entry, bonus)
	match LootcPity.new(_file, rule_at).attempt(_player, _rng, taken, featured != LootcFile.NONE):
		LootcPity.Attempt.LOST:
			return false
		LootcPity.Attempt.WON:
			_give(entry + _ENTRY_REWARD)
		LootcPity.Attempt.FEATURED:
			_pick(featured)
		LootcPity.Attempt.CAPPED:
			_give(rule_at + LootcPity.INSTEAD)
	return true


func _give(reward: int) -> void:
	var target := _file.u32(reward + _REWARD_TARGET)
	var count := LootcDraw.between(
		_rng, _file.u32(reward + _REWARD_MIN), _file.u32(reward + _REWARD_MAX)
	)
	match _file.u32(reward):
		Kind.ITEM:
			if count > 0:
				drops.append({"item": _file.item_id(target), "count": count})
		Kind.TABLE:
			for _time in count:
				table(_file.row("TABL", target), 0)
		Kind.PICK:
			for _time in count:
				_pick(target)


func _pick(index: int) -> void:
	var pick := _file.row("PICK", index)
	var prefers_unowned := _file.u32(pick + _PICK_FLAGS) & _PREFER_UNOWNED != 0
	var chosen := _pick_unowned(_file.rows("OPTN", pick)) if prefers_unowned else -1
	_give((chosen if chosen >= 0 else _pick_any(pick)) + _OPTION_REWARD)


## A binary search for the first option whose running total is above the draw.
func _pick_any(pick: int) -> int:
	var low := _file.u32(pick)
	var high := low + _file.u32(pick + _PICK_OPTION_COUNT) - 1
	var drawn := LootcDraw.between(_rng, 0, _file.u32(_file.row("OPTN", high)) - 1)
	while low < high:
		var middle := (low + high) >> 1
		if drawn < _file.u32(_file.row("OPTN", middle)):
			high = middle
		else:
			low = middle + 1
	return _file.row("OPTN", low)


## -1, with no draw, when the player owns all of the items or none: the plain pick applies.
func _pick_unowned(options: Array) -> int:
	var weights := {}
	var full_total := 0
	var total := 0
	var divisor := 0
	var lacks_an_item := false
	for option: int in options:
		var weight := _file.u32(option) - full_total
		full_total += weight
		var is_item := _file.u32(option + _OPTION_REWARD) == Kind.ITEM
		if weight == 0 or (is_item and _is_owned(option + _OPTION_REWARD)):
			continue
		weights[option] = weight
		total += weight
		divisor = _greatest_common_divisor(divisor, weight)
		lacks_an_item = lacks_an_item or is_item
	if not lacks_an_item or total == full_total:
		return -1
	@warning_ignore("integer_division")
	var drawn := LootcDraw.between(_rng, 0, total / divisor - 1) * divisor
	for option: int in weights:
		drawn -= weights[option]
		if drawn < 0:
			return option
	return -1


func _is_owned(reward: int) -> bool:
	var item := _file.item_id(_file.u32(reward + _REWARD_TARGET))
	for stack in drops:
		if stack["item"] == item:
			return true
	return _player.owns(item)


static func _greatest_common_divisor(a: int, b: int) -> int:
	return a if b == 0 else _greatest_common_divisor(b, a % b)
