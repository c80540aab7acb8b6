extends RefCounted
## Loads every resource in the folders passed in, and gives its script's variables and its metadata.


func run(folders: Array) -> Array:
	var found := []
	for folder: String in folders:
		for name in DirAccess.get_files_at(folder):
			found.append(_plain(load(folder.path_join(name))))
	return found


func _plain(value: Variant) -> Variant:
	if value is Array:
		var list: Array = value
		return list.map(_plain)
	if not value is Resource:
		return value
	var resource: Resource = value
	var fields := {}
	for property in resource.get_property_list():
		var name: String = property["name"]
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE or name.begins_with("metadata/"):
			fields[name] = _plain(resource.get(name))
	return fields
