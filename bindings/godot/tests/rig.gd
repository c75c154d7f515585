extends SceneTree
## What the tests share: a level with a character and the camera, and a way to play one tick.

var level: Node3D
var target: CharacterBody3D
var camera: Camera3D
var _arm: SpringArm3D
var _clock := Clock.new()


## Tells when every node has had its tick.
class Clock:
	extends Node
	signal ticked

	func _physics_process(_delta: float) -> void:
		ticked.emit()


func _initialize() -> void:
	_clock.process_physics_priority = 2000
	root.add_child(_clock)
	await physics_frame
	new_level()
	await run()
	quit()


func run() -> void:
	pass


func new_level() -> void:
	if level != null:
		level.free()
	level = Node3D.new()
	level.name = "Level"
	root.add_child(level)
	# On the walls' layer, where the camera has to leave it out.
	target = CharacterBody3D.new()
	var holder := CollisionShape3D.new()
	holder.shape = CapsuleShape3D.new()
	holder.position.y = 1.0
	target.add_child(holder)
	level.add_child(target)
	camera = ClassDB.instantiate("BoomlabCamera3D")
	camera.player_input = false
	camera.target = target
	camera.blocker_mask = 2
	camera.solid_mask = 4
	camera.slim_mask = 8
	level.add_child(camera)
	_arm = null


func add_body(shape: Shape3D, at: Vector3, layer := 1, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	body.collision_layer = layer
	body.position = at
	level.add_child(body)
	return body


func add_box(size: Vector3, at: Vector3, layer := 1) -> PhysicsBody3D:
	var box := BoxShape3D.new()
	box.size = size
	return add_body(box, at, layer)


func add_arm(length: float, radius: float) -> SpringArm3D:
	_arm = SpringArm3D.new()
	_arm.spring_length = length
	_arm.shape = SphereShape3D.new()
	_arm.shape.radius = radius
	_arm.collision_mask = 15
	_arm.add_excluded_object(target.get_rid())
	level.add_child(_arm)
	return _arm


func play(feet: Vector3, yaw: float, pitch: float) -> void:
	target.position = feet
	camera.yaw = yaw
	camera.pitch = pitch
	if _arm != null:
		_arm.position = feet + Vector3.UP * 1.6
		_arm.rotation_degrees = Vector3(-pitch, yaw, 0.0)
	await _clock.ticked


func save(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
