//! The receiving end of XDND, on a connection of its own. The window names a hidden one as its `XdndProxy`, so
//! that a drag's messages come here and not to miniquad.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use url::Url;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::app::shell::own_window::{Result, own_window};

const XDND_VERSION: u32 = 5;
/// The most of a list of files that is read, in units of four bytes.
const LONGEST_LIST: u32 = 1 << 18;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        uri_list: b"text/uri-list",
    }
}

/// Sends each dropped path. It returns only with an error.
pub fn listen(sender: &Sender<PathBuf>) -> Result<()> {
    let (x, screen) = x11rb::connect(None)?;
    let (atoms, root) = (Atoms::new(&x)?.reply()?, x.setup().roots[screen].root);
    let window = own_window(&x, root)?;
    let proxy = x.generate_id()?;
    x.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
    x.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
    for holder in [proxy, window] {
        x.change_property32(PropMode::REPLACE, holder, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
    }

    let answer = |source, kind, data: [u32; 5]| {
        x.send_event(false, source, EventMask::NO_EVENT, ClientMessageEvent::new(32, source, kind, data))
    };
    let mut source = x11rb::NONE;
    loop {
        x.flush()?;
        match x.wait_for_event()? {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                answer(
                    message.data.as_data32()[0],
                    atoms.XdndStatus,
                    [window, 1, 0, 0, atoms.XdndActionCopy],
                )?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let time;
                [source, _, time, ..] = message.data.as_data32();
                x.convert_selection(proxy, atoms.XdndSelection, atoms.uri_list, atoms.XdndSelection, time)?;
            }
            Event::SelectionNotify(_) => {
                let list =
                    x.get_property(true, proxy, atoms.XdndSelection, AtomEnum::ANY, 0, LONGEST_LIST)?;
                let paths = paths(&String::from_utf8_lossy(&list.reply()?.value));
                let [taken, action] = if paths.is_empty() { [0, 0] } else { [1, atoms.XdndActionCopy] };
                answer(source, atoms.XdndFinished, [window, taken, action, 0, 0])?;
                paths.into_iter().try_for_each(|path| sender.send(path))?;
            }
            _ => {}
        }
    }
}

/// The local files in a `text/uri-list`.
fn paths(list: &str) -> Vec<PathBuf> {
    let local = |line: &str| {
        let mut url = Url::parse(line).ok().filter(|url| url.scheme() == "file")?;
        // Some file managers put in this machine's name.
        if url.has_host() {
            url.set_host(Some("localhost")).ok()?;
        }
        url.to_file_path().ok()
    };
    list.lines().filter_map(local).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_its_files_and_not_its_comments_or_web_addresses() {
        let list = "# from a file manager\r\nfile:///my%20levels/%E6%9F%B1.glb\r\nhttps://example.com/a.glb\r\n\
                    file://desk/b.obj\r\nfile:/c.ron\0";
        assert_eq!(paths(list), ["/my levels/柱.glb", "/b.obj", "/c.ron"].map(PathBuf::from));
    }
}
