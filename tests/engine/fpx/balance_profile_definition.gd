class_name BalanceProfileDefinition
extends Resource

@export var xp_band_min_pct := 1.0
@export var xp_band_max_pct := 1.0
