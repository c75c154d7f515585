@tool
extends EditorPlugin
## The menu item that exports a scene to Boomlab, and the packing of profiles into an exported game.

const SceneExport := preload("scene_export.gd")
const MENU_ITEM := "Export collision to Boomlab..."

var _packer := ProfilePacker.new()
var _dialog: EditorFileDialog


## Godot packs only its own resources, so the profiles are added here.
class ProfilePacker:
	extends EditorExportPlugin

	func _get_name() -> String:
		return "BoomlabProfiles"

	func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
		_add_from("res://")

	func _add_from(folder: String) -> void:
		for file in DirAccess.get_files_at(folder):
			var path := folder.path_join(file)
			if file.get_extension().to_lower() == "ron" and not FileAccess.get_file_as_string(path).begins_with("Scene("):
				add_file(path, FileAccess.get_file_as_bytes(path), false)
		for inner in DirAccess.get_directories_at(folder):
			_add_from(folder.path_join(inner))


func _enter_tree() -> void:
	add_export_plugin(_packer)
	add_tool_menu_item(MENU_ITEM, _choose_file)


func _exit_tree() -> void:
	remove_export_plugin(_packer)
	remove_tool_menu_item(MENU_ITEM)


func _choose_file() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if root == null:
		EditorInterface.get_editor_toaster().push_toast("Open a scene to export it to Boomlab.")
		return
	if _dialog == null:
		_dialog = EditorFileDialog.new()
		_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
		_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
		_dialog.add_filter("*.ron", "Boomlab scene")
		_dialog.file_selected.connect(_export_to)
		EditorInterface.get_base_control().add_child(_dialog)
	_dialog.current_file = String(root.name).to_snake_case() + ".ron"
	_dialog.popup_file_dialog()


func _export_to(path: String) -> void:
	if SceneExport.write(EditorInterface.get_edited_scene_root(), path) == OK:
		EditorInterface.get_editor_toaster().push_toast("Saved %s. Open it in Boomlab." % path)
