use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::{TryFlag, viewer_output};
use super::look::Look;
use super::serve::Share;
use super::{console, log};
use crate::document::Document;
use crate::export::TextScreen;
use crate::file::{Access, Error, Result, shown};
use crate::puzzle::{self, ProgressFile};
use crate::replay::{Origin, Source, TOUR};
use crate::timeline::{Address, Highlight, Playhead, Timeline};
use crate::tui::{self, RecentFile, Start};

#[derive(clap::Args)]
pub struct Args {
    /// A replay to play (- for standard input), a folder to choose from, or a map to record on [default: the start screen; the first time, the tour]
    path: Option<PathBuf>,
    /// Start at this frame, or at a time such as 0:24.68
    #[arg(long, value_name = "N")]
    frame: Option<Address>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Where `s` saves [default: the replay's own file]
    #[arg(short, long, value_name = "FILE", conflicts_with = "read_only", value_parser = viewer_output())]
    output: Option<PathBuf>,
    /// For visitors: write no file, and open none outside PATH's folder
    #[arg(long)]
    read_only: bool,
    #[command(flatten)]
    try_: TryFlag,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    share: Share,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        let is_coming_back = self.asks_for_nothing() && RecentFile::usual().is_there();
        let folder = self.path.clone().filter(|path| path.is_dir());
        let source = match &self.path {
            Some(path) if folder.is_none() => Source::find(path)?,
            _ => Source::Replay(Origin::Bundled(TOUR)),
        };
        let access = match (self.read_only, &folder, source.origin()) {
            (false, ..) => Access::Full,
            (true, Some(folder), _) => Access::read_only_in(folder)?,
            (true, None, Origin::File(path)) => Access::read_only_around(path)?,
            (true, None, _) => Access::ReadOnly(None),
        };
        let mut document =
            Document::open(&source, &access).map_err(|error| access.redact(error))?;
        if let Some(try_) = &self.try_.try_ {
            document.open_on(try_).map_err(|error| error.in_file(source.origin()))?;
        }
        if let Some(path) = self.output {
            document.save_to(path, false);
        }
        let start = Start {
            frame: self.frame,
            paused: self.paused,
            folder,
            access,
            ..Start::new(document)
        };
        let start = match start.folder {
            Some(_) => start.listing(),
            None if is_coming_back => start.at_the_start_screen(),
            None => start,
        };
        show(start, self.look, self.share, out)
    }

    /// With no path, a flag about what to play still means the tour.
    fn asks_for_nothing(&self) -> bool {
        let is_about_playing = self.frame.is_some()
            || self.paused
            || self.output.is_some()
            || self.try_.try_.is_some()
            || self.share.is_asked_for();
        self.path.is_none() && !self.read_only && !is_about_playing
    }
}

pub fn show(start: Start, look: Look, share: Share, out: &mut impl Write) -> Result<ExitCode> {
    let origin = start.document.provenance().source().map(Source::origin);
    let is_piped = matches!(origin, Some(Origin::Pipe(_)));
    let Some(obstacle) = obstacle(is_piped) else {
        let progress = start.access.may_write().then(ProgressFile::usual);
        let recent = start.access.may_write().then(RecentFile::usual);
        let start = Start { is_plain: look.is_plain(), progress, recent, ..start };
        let ending = share.view(start, look)?;
        ending.messages.iter().for_each(console::say);
        return Ok(ExitCode::from(ending.status));
    };
    if share.is_asked_for() {
        return Err(Error::new(format!("--share needs the viewer, and {obstacle}"))
            .help("`ruminate serve` needs no terminal"));
    }

    let instead =
        if start.folder.is_some() { "the folder's list" } else { "one frame and the event log" };
    console::say(format_args!(
        "{obstacle}, so here is {instead} in place of the viewer (over SSH, use `ssh -t`)"
    ));
    if let Some(folder) = &start.folder {
        for entry in start.access.list(folder)?.entries {
            writeln!(out, "{}", shown(entry.path))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let name = origin.map(Origin::to_string).unwrap_or_default();
    console::warn(Path::new(&name), start.document.notes());
    let timeline = Timeline::new(puzzle::without_answer(start.document.on_show()));
    timeline.index_all();
    let frame = match start.frame {
        Some(frame) => frame.resolve(0, timeline.last_frame()),
        None => telling_frame(&timeline),
    };
    let mut screen = TextScreen::default();
    screen.appearance = look.appearance();
    let drawn = screen.draw(&Playhead::new(timeline.clone(), frame), 100, 30);
    writeln!(out, "{}", look.printed(&drawn))?;
    log::write_plain(timeline.replay(), out)?;
    Ok(ExitCode::SUCCESS)
}

/// Why there can be no viewer. `is_piped` is for a replay that came on standard input.
pub fn obstacle(is_piped: bool) -> Option<&'static str> {
    if !std::io::stdout().is_terminal() {
        Some("stdout is not a terminal")
    } else if !((std::io::stdin().is_terminal() || is_piped) && tui::term::has_keyboard()) {
        Some("stdin is not a terminal")
    } else {
        std::env::var_os("TERM").is_some_and(|term| term == "dumb").then_some("TERM is dumb")
    }
}

/// The frame just after the first reversal; failing that, just before the first blast.
fn telling_frame(timeline: &Timeline) -> u32 {
    const MOMENT_FRAMES: u32 = 8;
    let reversal = timeline
        .next(Highlight::Reversal, 0)
        .map(|frame| timeline.last_frame().min(frame + MOMENT_FRAMES));
    let end = || {
        timeline
            .next(Highlight::Blast, 0)
            .or(timeline.next(Highlight::Drowning, 0))
            .map(|frame| frame.saturating_sub(1))
    };
    reversal.or_else(end).unwrap_or(0)
}
