"""The engine run over recorded history, on a simulated clock."""
