extends RefCounted
## Opens each file, and gives the default profile's band for 100 XP, or why it was refused.


func run(paths: Array) -> Array:
	return paths.map(_open)


func _open(path: String) -> Variant:
	var content := LootcContent.open(path)
	if content == null:
		return LootcContent.last_error
	var band := (
		LootcContent.from_bytes(FileAccess.get_file_as_bytes(path)).default_profile().xp_band(100)
	)
	return {
		"xp_band": [band.x, band.y],
		"tables": content.tables().size(),
		"error": LootcContent.last_error
	}
