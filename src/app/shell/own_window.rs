//! Finding the window from another X11 connection.

use x11rb::connection::Connection;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, Window};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// This process's window that takes drops. miniquad does not give its id.
pub fn own_window(x: &impl Connection, root: Window) -> Result<Window> {
    let takes_drops = x.intern_atom(false, b"XdndAware")?.reply()?.atom;
    let is_ours = |window| -> Result<bool> {
        let lacks = |property| -> Result<bool> {
            Ok(x.get_property(false, window, property, AtomEnum::ANY, 0, 1)?.reply()?.value.is_empty())
        };
        // The hidden window that receives drops is ours too, but has no class.
        if lacks(takes_drops)? || lacks(AtomEnum::WM_CLASS.into())? {
            return Ok(false);
        }
        let owner = ClientIdSpec { client: window, mask: ClientIdMask::LOCAL_CLIENT_PID };
        Ok(x.res_query_client_ids(&[owner])?.reply()?.ids.iter().any(|id| id.value == [std::process::id()]))
    };
    // A window manager may move the window into a frame during a search, and other windows come and go.
    for _ in 0..3 {
        let mut waiting = std::collections::VecDeque::from([root]);
        while let Some(window) = waiting.pop_front() {
            if is_ours(window).unwrap_or(false) {
                return Ok(window);
            }
            waiting.extend(x.query_tree(window)?.reply().into_iter().flat_map(|tree| tree.children));
        }
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    Err("the window was not found".into())
}
