class_name LootEntryDefinition
extends Resource

@export var item: ItemDefinition
@export var chance_pct := 100.0
@export var count_min := 1
@export var count_max := 1
