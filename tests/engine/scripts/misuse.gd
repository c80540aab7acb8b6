extends RefCounted
## Passes what GDScript's signed ints allow and the Rust runtime's types do not.


func run(_input: Variant) -> Dictionary:
	var content := LootcContent.open("res://content.lootb")
	var other := LootcContent.open("res://other.lootb")
	var rng := RandomNumberGenerator.new()
	var progress := LootcProgress.new()
	progress.earn(&"ember", 5)
	progress.earn("coin", 1)
	var soldier := content.damage("soldier")
	var player := LootcPlayer.new(LootcPlayerState.new(), 0).in_session(-12345)
	content.table("visit").roll_drops(rng, 100.0, player)
	player.state = LootcPlayerState.from_dict(
		JSON.parse_string(JSON.stringify(player.state.to_dict()))
	)
	LootcPlayerState.from_dict({&"version": 2})
	return {
		"negative_earnings": progress.earn("ember", -9),
		"saturated_earnings": progress.earn("coin", LootcDraw.MAX_INT),
		"negative_entry": content.table("wolf").final_chance_pct(-1),
		"negative_xp": content.default_profile().roll_xp(rng, -5),
		"negative_level": [content.track("hp").cost(-1), content.track("hp").effect(-1)],
		"negative_damage": soldier.after_hit(soldier.full_health(), -5).stamina,
		"wins_left_in_negative_session": content.pity("visit").wins_left(player),
		"newer_state": LootcPlayerState.last_error,
		"foreign_context": content.table("wolf").given(other.context()),
	}
