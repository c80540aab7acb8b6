class_name LootTableDefinition
extends Resource

@export var id := &""
@export var gold_min := 0
@export var gold_max := 0
@export var entries: Array[LootEntryDefinition]
