extends "rig.gd"
## Times an update on a real level, beside Godot's own SpringArm3D.
##
##     godot --headless --fixed-fps 60 --script bench.gd -- LEVEL.obj TAKE.csv


## Reads the clock between two nodes' ticks.
class Stopwatch:
	extends Node
	var times: Array[int] = []

	func _physics_process(_delta: float) -> void:
		times.append(Time.get_ticks_usec())


func run() -> void:
	var vertices: Array[Vector3] = []
	var shape := ConcavePolygonShape3D.new()
	var faces := PackedVector3Array()
	for line in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n"):
		var words := line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		for last in range(3, words.size() if line.begins_with("f ") else 0):
			for corner in [1, last, last - 1]:
				faces.append(vertices[int(words[corner].get_slice("/", 0)) - 1])
	shape.set_faces(faces)
	add_body(shape, Vector3.ZERO)
	var arm := add_arm(4.0, 0.2)
	arm.process_physics_priority = 1002
	var watches := [999, 1001, 1003].map(func(priority: int) -> Stopwatch:
		var watch := Stopwatch.new()
		watch.process_physics_priority = priority
		level.add_child(watch)
		return watch)

	var take := FileAccess.open(OS.get_cmdline_user_args()[1], FileAccess.READ)
	var head := take.get_csv_line()
	while take.get_position() < take.get_length():
		var row := take.get_csv_line()
		var cell := func(name: String) -> float: return float(row[head.find(name)])
		await play(Vector3(cell.call("x"), cell.call("y"), cell.call("z")), cell.call("yaw"), cell.call("pitch"))
	for index in 2:
		var spans := range(10, watches[2].times.size()).map(func(tick: int) -> int: return watches[index + 1].times[tick] - watches[index].times[tick])
		spans.sort()
		var mean: float = spans.reduce(func(sum: int, span: int) -> int: return sum + span) / float(spans.size())
		print("%s on %d triangles: mean %.3f ms, 99%% under %.3f ms" % [["BoomlabCamera3D", "SpringArm3D"][index], faces.size() / 3.0, mean / 1000.0, spans[int(spans.size() * 0.99)] / 1000.0])
