extends CharacterBody3D
## Walks by the camera's view, and selects its modes.

const SPEEDS := {"": 3.5, "sprint": 7.0, "aim": 2.0}
const GRAVITY := 20.0

@export var camera: BoomlabCamera3D

var _is_recording := false


func _physics_process(delta: float) -> void:
	var push := Vector3(_held(KEY_D) - _held(KEY_A), 0.0, _held(KEY_S) - _held(KEY_W)).normalized()
	camera.mode = "aim" if _held(KEY_Q) else "sprint" if _held(KEY_SHIFT) and push else ""
	var view := deg_to_rad(camera.get_view_yaw())
	var walk: Vector3 = push.rotated(Vector3.UP, view) * SPEEDS[camera.mode]
	var rise := 6.5 * _held(KEY_SPACE) if is_on_floor() else velocity.y - GRAVITY * delta
	velocity = velocity.lerp(walk, 0.2)
	velocity.y = rise
	if walk or camera.mode == "aim":
		rotation.y = lerp_angle(rotation.y, view if camera.mode == "aim" else atan2(-walk.x, -walk.z), 0.2)
	move_and_slide()


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event.physical_keycode == KEY_X:
		camera.other_shoulder = not camera.other_shoulder
	elif event.physical_keycode == KEY_R and _is_recording:
		camera.stop_recording()
		_is_recording = false
	elif event.physical_keycode == KEY_R:
		_is_recording = camera.record_take("user://take.csv") == OK
		print("Recording to ", ProjectSettings.globalize_path("user://take.csv"))


func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
