//! A panic can't be asked of the real binary, so this test runs itself on a pty and panics there.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::{Painter, run_with, serve};
use crate::file::Access;
use crate::replay::Source;
use crate::tui::{Document, Start};

const INSIDE: &str = "RUMINATE_TEST_PANICS";

#[test]
fn a_panic_restores_the_terminal_keeps_the_take_and_is_reported() {
    if std::env::var_os(INSIDE).is_some() {
        let document =
            Document::new_take(&Source::find_map("wall".as_ref()).unwrap(), 7, &Access::Full)
                .unwrap();
        let ending = run_with(Start::new(document), Default::default(), |terminal, app| {
            serve(terminal, app, Painter::new(Default::default(), Default::default()))?;
            panic!("planted");
        });
        return println!("{}", ending.unwrap().messages.join("\n"));
    }

    let (state, pair) =
        (tempfile::tempdir().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env(INSIDE, "1");
    command.env("XDG_STATE_HOME", state.path());
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);

    let (mut reader, mut writer) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let (mut emulator, mut chunk, mut keys) =
        (vt100::Parser::new(24, 200, 0), [0; 4096], Some(b" qq"));
    while let Ok(length @ 1..) = reader.read(&mut chunk) {
        emulator.process(&chunk[..length]);
        if let Some(keys) = keys.take_if(|_| emulator.screen().contents().contains("REC")) {
            writer.write_all(keys).unwrap();
        }
    }
    let (screen, text) = (emulator.screen(), emulator.screen().contents());
    assert!(child.wait().unwrap().success() && keys.is_none());
    assert!(
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    );
    assert!(
        text.contains("ruminate has a bug") && text.contains("\nplanted\nUnsaved work is kept in"),
        "{text}"
    );
}
