extends RefCounted
## Gives the result of every step of the cases passed in. docs/format.md lists the calls.

var _content := LootcContent.open("res://content.lootb")
var _rng: RandomNumberGenerator
var _player: LootcPlayer
var _context: LootcContext
var _progress: LootcProgress
var _run: LootcRun
var _args: Array


func run(cases: Array) -> Array:
	var results := []
	for case: Dictionary in cases:
		_rng = RandomNumberGenerator.new()
		_rng.seed = _wrapped(str(case["seed"]))
		_player = LootcPlayer.new(LootcPlayerState.new(), 0)
		_progress = LootcProgress.new()
		_run = LootcRun.new()
		_context = _content.context()
		var steps: Array = case["steps"]
		results.append(steps.map(_step))
	return results


## Seeds from 2^63 up are negative in Godot.
func _wrapped(digits: String) -> int:
	var number := 0
	for digit in digits:
		number = number * 10 + digit.to_int()
	return number


func _step(step: Dictionary) -> Variant:
	_args = step.get("args", [])
	if not step.has("times"):
		return _once(step)
	var times: int = step["times"]
	return range(times).map(func(_time: int) -> Variant: return _once(step))


func _once(step: Dictionary) -> Variant:
	var kind := str(step["call"]).get_slice(".", 0)
	var method := str(step["call"]).get_slice(".", 1)
	if kind == "given":
		return _on_given(_content.table(str(step["id"])).given(_context), method)
	if kind == "context":
		return _on_context(method)
	if step.has("id"):
		# As a StringName, which is how games tend to hold ids; arguments stay Strings.
		var found: Variant = _content.call(kind, StringName(str(step["id"])))
		return "unknown_id" if found == null else call("_on_" + kind, found, method)
	if kind == "profile":
		return _on_profile(_content.default_profile(), method)
	if method in ["save", "load", "reload"]:
		return _persist(kind, method)
	return _on_case(str(step["call"]))


func _int(index: int) -> int:
	return _args[index]


func _text(index: int) -> String:
	return _args[index]


func _bonus(index: int) -> float:
	return {"nan": NAN, "inf": INF, "-inf": -INF}.get(_args[index], _args[index])


func _on_case(name: String) -> Variant:
	var result: Variant = "ok"
	var id_of := func(definition: LootcDefinition) -> String: return definition.id()
	match name:
		"rng.next":
			result = _rng.randi()
		"content.hash":
			result = _content.hash().hex_encode()
		"content.tables":
			result = _content.tables().map(id_of)
		"content.tracks":
			result = _content.tracks().map(id_of)
		"player.set":
			var owned: Array = _args[2]
			var owns := func(item: String) -> bool: return owned.has(item)
			_player = LootcPlayer.new(_player.state, _int(0)).in_session(_int(1)).owning(owns)
		"progress.balance":
			result = _progress.balance(_text(0))
		"progress.earn":
			result = _progress.earn(_text(0), _int(1))
		"progress.purchase":
			result = _purchase(_progress.purchase(_content, _text(0)))
		"run.start":
			_run = LootcRun.start(_content, _progress)
		"run.is_banned":
			result = _run.is_banned(_text(0))
		_:
			result = "unknown_call"
	return result


func _purchase(bought: LootcProgress.Purchase) -> Variant:
	if bought.error == LootcProgress.PurchaseError.NONE:
		return _fields(bought, ["level", "cost", "balance"])
	if bought.error == LootcProgress.PurchaseError.TOO_POOR:
		return {"too_poor": [bought.cost, bought.balance]}
	return _refusal(LootcProgress.PurchaseError, bought.error)


func _persist(kind: String, method: String) -> Variant:
	var held: Object = {"state": _player.state, "progress": _progress, "run": _run}[kind]
	var saved: Variant = held.call("to_dict")
	if method == "save":
		return saved
	var text := JSON.stringify(saved, "", true, true)
	var loaded: Variant = held.call(
		"from_dict", _args[0] if method == "load" else JSON.parse_string(text)
	)
	if loaded == null:
		return "refused"
	if kind == "state":
		_player.state = loaded
	else:
		set("_" + kind, loaded)
	return "ok"


func _on_item(item: LootcItem, _method: String) -> Variant:
	return _answers(item, ["id", "name", "rarity", "tags", "value"])


func _on_table(table: LootcTable, method: String) -> Variant:
	match method:
		"describe":
			return _answers(table, ["id", "needs_player", "xp_base"])
		"roll_drops":
			var drops: Variant = table.roll_drops(_rng, _bonus(0))
			return "needs_player" if table.needs_player() and drops == [] else drops
		"roll_drops_for":
			return table.roll_drops_for(_player, _rng, _bonus(0))
		"roll_gold":
			return table.roll_gold(_rng)
		"digest":
			return _digest(table, _int(0), _bonus(1), _bonus(2))
	return table.call(method, _int(0), _bonus(1))


func _digest(table: LootcTable, rolls: int, drop_bonus: float, xp_bonus: float) -> String:
	var profile := _content.default_profile()
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	for _roll in rolls:
		var line := ""
		for stack in table.roll_drops(_rng, drop_bonus, _player):
			line += "%s:%d," % [stack["item"], stack["count"]]
		line += (
			"%d,%d\n" % [table.roll_gold(_rng), profile.roll_xp(_rng, table.xp_base(), xp_bonus)]
		)
		hashing.update(line.to_utf8_buffer())
	return hashing.finish().hex_encode()


func _on_context(method: String) -> String:
	if method == "reset":
		_context.reset()
		return "ok"
	var error: int = _context.call(method, _text(0), _args[1])
	return _refusal(LootcContext.ContextError, error)


func _on_given(table: LootcGivenTable, method: String) -> Variant:
	match method:
		"roll":
			var loot := table.roll(_rng, _bonus(0))
			if table.needs_player() and loot.drops.is_empty():
				return "needs_player"
			return _loot(loot)
		"roll_for":
			return _loot(table.roll(_rng, _bonus(0), _player))
		"roll_gold":
			return table.roll_gold(_rng)
		"xp_base":
			return table.xp_base()
	return table.final_chance_pct(_int(0), _bonus(1))


func _loot(loot: LootcLoot) -> Dictionary:
	var attempts := []
	for attempt in loot.pity_attempts:
		var outcome := str(LootcPity.Attempt.find_key(attempt.outcome)).to_lower()
		attempts.append([attempt.rule, attempt.failures, outcome])
	return {"drops": loot.drops, "pity": attempts}


func _on_profile(profile: LootcProfile, method: String) -> Variant:
	if method == "xp_band":
		var band := profile.xp_band(_int(0))
		return [band.x, band.y]
	if method == "roll_xp":
		return profile.roll_xp(_rng, _int(0), _bonus(1))
	return profile.cap_drop_bonus(_bonus(0))


func _on_pity(rule: LootcPity, method: String) -> Variant:
	if method == "describe":
		return _answers(rule, ["id", "tokens_to_choose", "choices"])
	if method == "redeem":
		return _refusal(LootcPity.RedeemError, rule.redeem(_player.state, _text(0)))
	return {
		"chance_pct": rule.chance_pct(_player.state, _bonus(0)),
		"featured_chance_pct": rule.featured_chance_pct(_player.state),
		"failures": rule.failures(_player.state),
		"wins_left": rule.wins_left(_player),
		"tokens": rule.tokens(_player.state),
	}


func _on_track(track: LootcTrack, method: String) -> Variant:
	match method:
		"describe":
			return _answers(track, ["id", "key", "currency", "max_level"])
		"standing":
			return _fields(
				_progress.standing(track), ["level", "effect", "next_cost", "next_effect"]
			)
		"requirements":
			return track.requirements()
		"starting_effect":
			return _run.starting_effect(track)
	return track.call(method, _int(0))


func _on_offer(offer: LootcOffer, method: String) -> Variant:
	match method:
		"draw":
			return offer.draw(_run, _rng)
		"reroll":
			var items: Variant = offer.reroll(_run, _rng)
			return "no_tokens" if items == [] else items
		"ban":
			return _refusal(LootcOffer.OfferError, offer.ban(_run, _text(0)))
	return [offer.bans_left(_run), offer.rerolls_left(_run)]


func _on_check(check: LootcCheck, _method: String) -> Variant:
	return _fields(check.roll(_rng), ["outcome", "roll", "against", "margin"])


func _on_damage(target: LootcDamage, method: String) -> Variant:
	if method == "roll_attack":
		return target.roll_attack(_text(0), _rng)
	var health := target.full_health()
	if method == "after_hit":
		health = target.after_hit(LootcDamage.Health.new(_int(0), _int(1)), _int(2))
	return {"stamina": health.stamina, "hit_points": health.hit_points, "is_down": health.is_down()}


func _refusal(errors: Dictionary, error: int) -> String:
	return "ok" if error == 0 else str(errors.find_key(error)).to_lower()


func _answers(object: Object, methods: Array[String]) -> Dictionary:
	var answers := {}
	for method in methods:
		answers[method] = object.call(method)
	return answers


func _fields(object: Object, names: Array[String]) -> Dictionary:
	var fields := {}
	for name in names:
		fields[name] = object.get(name)
	return fields
