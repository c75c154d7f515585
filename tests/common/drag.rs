//! The sending end of XDND, as a file manager plays it.

use std::error::Error;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

/// Drops a `text/uri-list` on `window`, and waits until that says that it has taken it.
pub fn drop_on(display: &str, window: u32, list: &str) -> Result<(), Box<dyn Error>> {
    let (x, screen) = x11rb::connect(Some(display))?;
    let atom = |name: &str| -> Result<u32, Box<dyn Error>> {
        Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
    };
    let (source, root) = (x.generate_id()?, x.setup().roots[screen].root);
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
    x.set_selection_owner(source, atom("XdndSelection")?, x11rb::CURRENT_TIME)?;
    let proxy = x.get_property(false, window, atom("XdndProxy")?, AtomEnum::WINDOW, 0, 1)?.reply()?;
    let to = proxy.value32().and_then(|mut ids| ids.next()).unwrap_or(window);
    let send = |name, data: [u32; 5]| -> Result<(), Box<dyn Error>> {
        Ok(x.send_event(
            false,
            to,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, window, atom(name)?, data),
        )?
        .check()?)
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list")?, 0, 0])?;
    send("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")?])?;
    for _ in 0..3000 {
        x.flush()?;
        match x.poll_for_event()? {
            Some(Event::ClientMessage(answer)) if answer.data.as_data32()[1] & 1 == 0 => {
                return Err("refused".into());
            }
            Some(Event::ClientMessage(answer)) if answer.type_ == atom("XdndFinished")? => return Ok(()),
            Some(Event::ClientMessage(_)) => send("XdndDrop", [source, 0, 0, 0, 0])?,
            Some(Event::SelectionRequest(asked)) => {
                x.change_property8(
                    PropMode::REPLACE,
                    asked.requestor,
                    asked.property,
                    asked.target,
                    list.as_bytes(),
                )?;
                let ready = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    sequence: 0,
                    time: asked.time,
                    requestor: asked.requestor,
                    selection: asked.selection,
                    target: asked.target,
                    property: asked.property,
                };
                x.send_event(false, asked.requestor, EventMask::NO_EVENT, ready)?;
            }
            _ => std::thread::sleep(Duration::from_millis(20)),
        }
    }
    Err("no answer".into())
}
