//! The ways in which a server is asked to stop.

use std::io;

/// Calls `ready` once no signal can be missed.
#[cfg(unix)]
pub async fn interrupted(ready: impl FnOnce()) -> io::Result<()> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // nohup takes stderr off the terminal, and listening would undo its work.
    let hangup = io::stderr().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    ready();
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        Some(()) = async { hangup?.recv().await } => {}
    }
    Ok(())
}

/// Calls `ready` once no signal can be missed.
#[cfg(windows)]
pub async fn interrupted(ready: impl FnOnce()) -> io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut interrupt, mut broken, mut closed) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    ready();
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = broken.recv() => {}
        _ = closed.recv() => {}
    }
    Ok(())
}
