class_name ItemDefinition
extends Resource

@export var id := &""
