use std::process::ExitCode;

fn main() -> ExitCode {
    // Windows' shells leave wildcards to the program.
    let arguments = wild::args_os();
    #[cfg(windows)]
    if own_window::is_open() {
        return own_window::run(arguments.collect());
    }
    ruminate::run(arguments)
}

/// Started from Explorer, by a double click or by dropping a file on the program.
#[cfg(windows)]
mod own_window {
    use std::ffi::OsString;
    use std::io::{self, IsTerminal, Write};
    use std::path::Path;
    use std::process::ExitCode;

    use win32console::console::WinConsole;

    /// The viewer's status when its window is being closed.
    const CLOSED: u8 = 129;

    /// No shell shares the console, so it will vanish when we exit.
    pub fn is_open() -> bool {
        let is_alone = |ids: Vec<u32>| ids.iter().filter(|&&id| id != 0).count() == 1;
        io::stdin().is_terminal()
            && io::stderr().is_terminal()
            && WinConsole::get_process_list().is_ok_and(is_alone)
    }

    pub fn run(arguments: Vec<OsString>) -> ExitCode {
        // Explorer may start us in a system folder, which is no place to save a try.
        if let [_, dropped] = &arguments[..]
            && let Some(folder) = Path::new(dropped).parent().filter(|folder| folder.is_absolute())
        {
            let _ = std::env::set_current_dir(folder);
        }
        let status = ruminate::run(arguments);
        if ![ExitCode::SUCCESS, CLOSED.into()].contains(&status) {
            let _ = write!(io::stderr(), "\nPress Enter to close this window.");
            let _ = io::stdin().read_line(&mut String::new());
        }
        status
    }
}
