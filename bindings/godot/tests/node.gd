extends "rig.gd"
## The node's own behaviour. It writes what it saw to `seen.json`, and leaves a take and a scene for Boomlab to replay.

var seen := {}


func run() -> void:
	await _reloading()
	await _tags_and_fades()
	await _input()
	await _recording()
	save("res://seen.json", JSON.stringify(seen))


func _boom() -> float:
	return camera.global_position.distance_to(camera.get_pivot())


func _use(text: String) -> void:
	save("res://live.ron", text)
	camera.profile_path = "res://live.ron"
	OS.delay_msec(350)
	for tick in 120:
		await play(Vector3.ZERO, 0.0, 0.0)


func _reloading() -> void:
	seen.booms = []
	seen.errors = []
	for distance in ["3.0", "2.0", "oops", "5.0"]:
		await _use("Profile(rig: (distance: %s))" % distance)
		seen.booms.append(_boom())
		seen.errors.append(camera.get_profile_error())


func _tags_and_fades() -> void:
	new_level()
	add_box(Vector3(9, 9, 0.2), Vector3(0, 0, 1.1)).add_to_group("glass")
	add_box(Vector3(9, 9, 0.2), Vector3(0, 0, 3.6))
	var mesh := MeshInstance3D.new()
	mesh.mesh = BoxMesh.new()
	# On the walls' layer too, which the solids' overrides.
	add_box(Vector3(0.5, 9, 0.5), Vector3(0, 0, 2), 5).add_child(mesh)
	await _use('Profile(collision: (sphere_radius: 0.2, ignore_tags: ["glass"]), fades: (solids: true, solid_opacity: 0.25))')
	seen.past_glass = _boom()
	seen.transparencies = [mesh.transparency]
	for tick in 120:
		await play(Vector3.ZERO, 180.0, 0.0)
	seen.transparencies.append(mesh.transparency)
	seen.is_restored = mesh.get_surface_override_material(0) == null


func _input() -> void:
	new_level()
	seen.looks = []
	for reads in [false, true]:
		await play(Vector3.ZERO, 90.0, 0.0)
		camera.player_input = reads
		var motion := InputEventMouseMotion.new()
		motion.relative = Vector2(100, 40)
		root.push_input(motion, true)
		await play(Vector3.ZERO, 90.0, 0.0)
		seen.looks.append([camera.yaw, camera.pitch])
	Input.parse_input_event(_stick(1.0))
	Input.flush_buffered_events()
	await play(Vector3.ZERO, 90.0, 0.0)
	seen.looks.append([camera.yaw, camera.pitch])
	Input.parse_input_event(_stick(0.0))


func _stick(travel: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = JOY_AXIS_RIGHT_X
	event.axis_value = travel
	return event


func _recording() -> void:
	new_level()
	camera.profile_path = "res://adventure.ron"
	add_body(WorldBoundaryShape3D.new(), Vector3.ZERO)
	add_body(BoxMesh.new().create_trimesh_shape(), Vector3(-2.5, 1.5, 0)).get_child(0).scale = Vector3(2, 3, 2)
	var prism: CollisionShape3D = add_body(PrismMesh.new().create_convex_shape(), Vector3(0, 1.5, -4)).get_child(0)
	prism.scale = Vector3.ONE * 3
	prism.debug_fill = false
	var wall := add_box(Vector3(6, 4, 0.4), Vector3(2, 2, 2.5))
	wall.rotation_degrees = Vector3(10, 30, 5)
	wall.name = 'The "long" wall'
	add_body(CapsuleShape3D.new(), Vector3(2, 1.5, -1), 4)
	var block := CSGBox3D.new()
	block.use_collision = true
	block.position = Vector3(2, 2, -3)
	level.add_child(block)
	camera.add_zoom(1.0)
	for tick in 30:
		await play(Vector3.ZERO, 0.0, 10.0)
	seen.exported = load("res://addons/boomlab/scene_export.gd").write(level, "res://level.ron")
	camera.record_take("res://take.csv")
	seen.eyes = []
	for tick in 360:
		camera.mode = "aim" if tick > 280 else ""
		camera.other_shoulder = tick > 320
		await play(Vector3(0.6 * sin(tick / 50.0), 0, 0), 1.5 * tick, 10.0)
		seen.eyes.append([camera.global_position.x, camera.global_position.y, camera.global_position.z])
	camera.stop_recording()
	camera.target.free()
	for tick in 3:
		await physics_frame
	seen.has_target = camera.target != null
