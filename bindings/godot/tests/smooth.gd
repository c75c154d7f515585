extends "rig.gd"
## Walks at 3 m/s, and writes where the eye is on each drawn frame to `places.json`.


func run() -> void:
	var watcher := Watcher.new()
	watcher.camera = camera
	watcher.process_priority = 2000
	level.add_child(watcher)
	for tick in 120:
		await play(Vector3(tick * 0.05, 0, 0), 0.0, 0.0)
	save("res://places.json", JSON.stringify(watcher.places))


class Watcher:
	extends Node
	var camera: Camera3D
	var places := []

	func _process(_delta: float) -> void:
		places.append(camera.global_position.x)
