extends "rig.gd"
## Builds each level of `cases.json`, plays its take, and writes what the camera did to `frames.json`.


func run() -> void:
	var all := []
	for case in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		new_level()
		camera.profile_path = case.profile
		var bodies: Array = case.objects.map(_add)
		var arm := add_arm(4.0, 0.2)
		var frames := []
		await _play(case.rows[0], bodies)
		await _play(case.rows[0], bodies)
		camera.cut()
		for index in case.rows.size():
			var row: Dictionary = case.rows[index]
			camera.add_zoom(row.zoom)
			if row.cut:
				camera.cut()
			await _play(row, bodies)
			var eye := camera.global_position
			var pivot: Vector3 = camera.get_pivot()
			var turn := camera.global_rotation_degrees
			frames.append([eye.x, eye.y, eye.z, pivot.x, pivot.y, pivot.z, turn.y, -turn.x, camera.fov, camera.near, arm.get_hit_length()])
		all.append(frames)
	save("res://frames.json", JSON.stringify(all))


func _play(row: Dictionary, bodies: Array) -> void:
	for moved in row.moved:
		var body: PhysicsBody3D = bodies[moved[0]]
		body.position = _vector(moved[1])
		body.force_update_transform()
		# A moving body only gets there in the next step of the physics. A static one is there at once.
		PhysicsServer3D.body_set_mode(body.get_rid(), PhysicsServer3D.BODY_MODE_STATIC)
		PhysicsServer3D.body_set_state(body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, body.transform)
	target.rotation_degrees.y = row.facing
	camera.mode = row.mode
	camera.other_shoulder = row.other_shoulder
	camera.body_height = row.body_height
	await play(_vector(row.feet), row.yaw, row.pitch)


func _add(object: Dictionary) -> PhysicsBody3D:
	var shape: Shape3D = ClassDB.instantiate(object.shape + "Shape3D")
	# Jolt rounds a shape's edges by its margin.
	shape.margin = 0.001
	for field in object.fields:
		var value = object.fields[field]
		shape.set(field, _vector(value) if field == "size" else PackedVector3Array(value.map(_vector)) if value is Array else value)
	var body: PhysicsBody3D = StaticBody3D.new()
	if object.moves:
		body.free()
		body = AnimatableBody3D.new()
		body.sync_to_physics = false
	body.rotation_degrees = _vector(object.rotation)
	for tag in object.tags:
		body.add_to_group(tag)
	return add_body(shape, _vector(object.position), object.layer, body)


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
