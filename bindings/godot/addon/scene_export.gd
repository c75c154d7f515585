@tool
extends RefCounted
## Writes a scene's collision shapes, with their layers and groups, as a Boomlab scene.
##
## The layers and the character are those of a BoomlabCamera3D: the scene's own, else the running game's, else the main
## scene's. Shapes that Boomlab has no name for go into OBJ files, in a folder beside the scene.

## A body that is in several of these masks counts as the first, as it does for the camera.
const LAYERS := [
	["blocker_mask", "Occluder, visible: false"],
	["slim_mask", "Slim"],
	["solid_mask", "Solid"],
	["occluder_mask", "Occluder"],
]

var _path: String
var _masks := {"blocker_mask": 0, "slim_mask": 0, "solid_mask": 0, "occluder_mask": 1}
var _character: Node
var _lines: PackedStringArray = []
var _error := OK


static func write(root: Node, path: String) -> Error:
	return new()._write(root, path)


func _write(root: Node, path: String) -> Error:
	_path = path
	if FileAccess.file_exists(path) and not FileAccess.get_file_as_string(path).contains("Scene("):
		push_error("Boomlab: %s is not a Boomlab scene, so it is not replaced" % path)
		return ERR_ALREADY_EXISTS
	var head := "Scene(\n    version: 2,\n    name: %s,\n" % _quoted(root.name)
	var main: Node = null
	var cameras := _cameras_in(root)
	if cameras.is_empty() and not Engine.is_editor_hint():
		cameras = _cameras_in(root.get_tree().root)
	var main_path: String = ProjectSettings.get_setting("application/run/main_scene", "")
	if cameras.is_empty() and ResourceLoader.exists(main_path):
		main = load(main_path).instantiate()
		cameras = _cameras_in(main)
	if cameras.is_empty():
		push_warning("Boomlab: no BoomlabCamera3D gives the layers, so physics layer 1 is exported, as Occluder")
	for camera in cameras.slice(0, 1):
		for mask in _masks:
			_masks[mask] = camera.get(mask)
		var height: float = camera.standing_height
		head += "    character: (height: %.4f, radius: %.4f, step_height: %.4f),\n" % [height, 0.35 * height / 1.8, 0.4 * height / 1.8]
		if camera.target != null and camera.target.is_inside_tree():
			_character = _character_of(camera.target)
			head += "    spawn: (position: %s),\n" % _triple(camera.target.global_position)
	if main != null:
		main.free()
	_add_all(root)
	if _lines.is_empty():
		push_error("Boomlab: %s has no collision shape on the camera's physics layers" % root.name)
		return ERR_DOES_NOT_EXIST
	_save(path, head + "    objects: [\n%s    ],\n)\n" % "".join(_lines))
	return _error


func _cameras_in(root: Node) -> Array[Node]:
	return root.find_children("*", "BoomlabCamera3D", true, false)


func _character_of(target: Node) -> Node:
	var node := target
	while node != null and not (node is CharacterBody3D or node is RigidBody3D):
		node = node.get_parent()
	return target if node == null else node


func _add_all(node: Node) -> void:
	if node == _character:
		return
	if node is PhysicsBody3D:
		for holder in node.get_shape_owners():
			for index in 0 if node.is_shape_owner_disabled(holder) else node.shape_owner_get_shape_count(holder):
				_add(node, node.shape_owner_get_shape(holder, index), node.global_transform * node.shape_owner_get_transform(holder))
	elif node is CSGShape3D and node.is_root_shape() and node.use_collision:
		_add(node, node.bake_collision_shape(), node.global_transform)
	elif node is GridMap and node.mesh_library != null:
		for cell in node.get_used_cells():
			var basis: Basis = node.get_basis_with_orthogonal_index(node.get_cell_item_orientation(cell))
			var place := Transform3D(basis.scaled(Vector3.ONE * node.cell_scale), node.map_to_local(cell))
			var shapes: Array = node.mesh_library.get_item_shapes(node.get_cell_item(cell))
			for index in range(0, shapes.size(), 2):
				_add(node, shapes[index], node.global_transform * place * shapes[index + 1])
	for child in node.get_children():
		_add_all(child)


func _add(body: Node, shape: Shape3D, place: Transform3D) -> void:
	var layers := LAYERS.filter(func(layer: Array) -> bool: return _masks[layer[0]] & body.collision_layer != 0)
	if layers.is_empty() or shape == null:
		return
	var size := place.basis.get_scale().abs()
	var form := ""
	if shape is WorldBoundaryShape3D:
		var up: Vector3 = shape.plane.normal.normalized()
		place = place.orthonormalized() * Transform3D(Basis(Quaternion(Vector3.UP, up)), shape.plane.get_center() - up / 2.0)
		form = "Box(size: (2000.0, 1.0, 2000.0))"
	elif shape is BoxShape3D:
		form = "Box(size: %s)" % _triple((shape.size * size).maxf(0.001))
	elif shape is SphereShape3D:
		form = "Sphere(radius: %.4f)" % (shape.radius * size.x)
	elif shape is CapsuleShape3D or shape is CylinderShape3D:
		form = "%s(radius: %.4f, height: %.4f)" % [shape.get_class().trim_suffix("Shape3D"), shape.radius * size.x, shape.height * size.y]
	else:
		# A copy's debug mesh has faces even if the node has turned Debug Fill off.
		var corners: PackedVector3Array = shape.get_faces() if shape is ConcavePolygonShape3D else shape.duplicate().get_debug_mesh().get_faces()
		if corners.is_empty():
			push_warning("Boomlab: the %s of %s has no faces, and is left out. A new CSG shape has none until the next frame" % [shape.get_class(), body.name])
			return
		form = "Mesh(path: %s)" % _quoted(_save_mesh(place * corners))
		place = Transform3D.IDENTITY
	var groups := Array(body.get_groups()).filter(func(group: StringName) -> bool: return not group.begins_with("_"))
	var turn := Basis(place.basis.get_rotation_quaternion()).get_euler() * 180.0 / PI
	# An importer calls every body StaticBody3D, and names the mesh above it.
	var named := body.get_parent() if body.name == &"StaticBody3D" and body.get_parent() is MeshInstance3D else body
	var fields := [_quoted(named.name), layers[0][1], ", ".join(groups.map(_quoted)), form, _triple(place.origin), _triple(turn)]
	_lines.append("        (name: %s, layer: %s, tags: [%s], shape: %s, position: %s, rotation: %s),\n" % fields)


## Returns its path from the scene's folder.
func _save_mesh(corners: PackedVector3Array) -> String:
	var relative := "%s_meshes/%d.obj" % [_path.get_file().get_basename(), _lines.size()]
	var path := _path.get_base_dir().path_join(relative)
	var lines: PackedStringArray = []
	for index in corners.size():
		lines.append("v %f %f %f" % [corners[index].x, corners[index].y, corners[index].z])
		if index % 3 == 2:
			# Godot's faces wind the other way round.
			lines.append("f -1 -2 -3")
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	_save(path.get_base_dir().path_join(".gdignore"), "")
	_save(path, "\n".join(lines) + "\n")
	return relative


func _save(path: String, text: String) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		_error = FileAccess.get_open_error() if file == null else ERR_FILE_CANT_WRITE
		push_error("Boomlab: cannot write %s: %s" % [path, error_string(_error)])


static func _quoted(text: String) -> String:
	return '"%s"' % text.replace("\\", "\\\\").replace('"', '\\"')


static func _triple(numbers: Vector3) -> String:
	return "(%.4f, %.4f, %.4f)" % [numbers.x, numbers.y, numbers.z]
