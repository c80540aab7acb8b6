extends SceneTree
## Runs the probe named after "--" and writes what its run() returns to res://result.json.

var _finished := false


func _initialize() -> void:
	var script: GDScript = load(OS.get_cmdline_user_args()[0])
	var probe: Object = script.new()
	var input: Variant = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
	var result: Variant = probe.call("run", input)
	var file := FileAccess.open("res://result.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(result, "", false, true))
	_finished = true


# Quitting here, not above, ends the run even after a script error.
func _process(_delta: float) -> bool:
	quit(0 if _finished else 1)
	return false
