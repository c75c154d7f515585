extends SceneTree
## Runs the demo for a second, and prints what shows whether its profile was found.


func _initialize() -> void:
	var demo: Node = load("res://demo.tscn").instantiate()
	root.add_child(demo)
	for tick in 60:
		await physics_frame
	var camera: Camera3D = demo.get_node("Camera")
	print('boom %.1f, error "%s"' % [camera.global_position.distance_to(camera.get_pivot()), camera.get_profile_error()])
	quit()
