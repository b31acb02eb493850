//! One HTML file that plays a replay. It holds a picture of every frame, and a script to show them.

mod reel;
mod story;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::composer;
use super::lettering::Missing;
use super::picture::BitmapRenderer;
use super::request::Export;
use super::span::{Span, stop_if_cancelled};
use crate::analysis::Harm;
use crate::file::{Error, Result};
use crate::job::Progress;
use crate::replay::{Replay, to_checked_ron};
use crate::sim::FRAMES_PER_SECOND;
use crate::timeline::{Playhead, Timeline};
use reel::Reel;
use story::{PageStory, Subtitles};

/// Time at rest is free.
const MOST_MINUTES: u32 = 5;
/// A phone still opens a page of this size.
const MOST_MEGABYTES: usize = 100;

/// What page.js reads, besides the reels.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData {
    width: i32,
    height: i32,
    /// Red, green, blue and alpha for each colour, in Base64.
    palette: String,
    first: u32,
    last: u32,
    /// The replay's last frame, which the counter shows.
    end: u32,
    frames_per_second: u32,
    speed: f64,
    /// What has come of the try by the page's last frame.
    result: String,
    captions: Subtitles,
    reasons: Subtitles,
    #[serde(flatten)]
    story: PageStory,
    file: ReplayFile,
}

#[derive(Serialize)]
struct ReplayFile {
    name: String,
    text: String,
}

/// `path` is where the page will stand. The replay inside it is named after that.
pub fn write(
    export: &Export,
    span: Span,
    path: &Path,
    missing: &mut Missing,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<()> {
    check_length(export, span)?;
    let file = ReplayFile::of(export.timeline.replay(), path, progress)?;
    let mut renderer = BitmapRenderer::new(export);
    let mut palette = export.palette();
    let mut playhead = Playhead::new(export.timeline.clone(), span.from);
    write_top(&renderer.composer.heading(&playhead), out)?;

    let mut captions = Subtitles::default();
    let mut reasons = Subtitles::default();
    let mut reels = Reels { out, first: span.from, open: None, bytes: 0 };
    loop {
        stop_if_cancelled(progress)?;
        let frame = playhead.frame();
        let picture = renderer.render_scene(&playhead, missing);
        reels.add(frame, palette.index(&picture).pixels)?;
        captions.show(frame, composer::caption(&playhead));
        reasons.show(frame, renderer.composer.why());
        progress.reach((frame - span.from).into());
        if frame >= span.to {
            break;
        }
        playhead.seek(renderer.composer.next_change(&playhead).min(span.to));
    }
    reels.finish()?;

    let opaque = |rgb: &[u8]| [rgb[0], rgb[1], rgb[2], u8::MAX];
    let contents = PageData {
        width: renderer.scene_size().width,
        height: renderer.scene_size().height,
        palette: BASE64_STANDARD.encode(Vec::from_iter(palette.bytes().chunks(3).flat_map(opaque))),
        first: span.from,
        last: span.to,
        end: export.last_frame().max(span.to),
        frames_per_second: FRAMES_PER_SECOND,
        speed: span.speed,
        result: result_words(&playhead),
        captions,
        reasons,
        story: PageStory::of(&export.timeline, span),
        file,
    };
    write_bottom(&contents, out)
}

/// It is empty while there is no result yet.
fn result_words(playhead: &Playhead) -> String {
    let Some(score) = composer::score(playhead) else { return String::new() };
    let harm = Harm::between(&playhead.timeline().replay().worms, playhead.world().worms());
    match (score.words(), harm.words()) {
        (short, long) if short == long => format!("Result: {short}"),
        (short, long) => format!("Result: {short} ({long})"),
    }
}

fn write_top(title: &str, out: &mut impl Write) -> Result<()> {
    // Between tags, no other character has a meaning.
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let top = include_str!("page.html").replace("{style}", include_str!("page.css"));
    Ok(out.write_all(top.replace("{title}", &title).as_bytes())?)
}

fn write_bottom(contents: &PageData, out: &mut impl Write) -> Result<()> {
    // Without a `<`, no text can end the element.
    let json = serde_json::to_string(contents).map_err(Error::new)?.replace('<', "\\u003c");
    writeln!(out, r#"<script type="application/json" id="replay">{json}</script>"#)?;
    Ok(writeln!(out, "<script>\n{}</script>\n</body>\n</html>", include_str!("page.js"))?)
}

impl ReplayFile {
    /// Of a puzzle it has only the try on show, since another may be the answer.
    fn of(replay: &Replay, page: &Path, progress: &Progress) -> Result<Self> {
        let mut replay = replay.packed();
        if replay.goal.take().is_some() {
            replay.tries.clear();
        }
        let name = page.with_extension("ron");
        let name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, text: to_checked_ron(&replay, page, progress)? })
    }
}

/// Writes each reel as soon as it is full, so that memory doesn't grow with the replay.
struct Reels<'a, W> {
    out: &'a mut W,
    first: u32,
    open: Option<Reel>,
    bytes: usize,
}

impl<W: Write> Reels<'_, W> {
    fn add(&mut self, frame: u32, picture: Vec<u8>) -> Result<()> {
        let Some(open) = &mut self.open else {
            self.open = Some(Reel::starting_with(frame, picture));
            return Ok(());
        };
        open.add(frame, picture).map_or(Ok(()), |full| self.write(&full))
    }

    fn finish(mut self) -> Result<()> {
        self.open.take().map_or(Ok(()), |last| self.write(&last))
    }

    fn write(&mut self, reel: &Reel) -> Result<()> {
        let frame = reel.first_frame;
        let text = BASE64_STANDARD.encode(reel.packed()?);
        self.bytes += text.len();
        if self.bytes > MOST_MEGABYTES * 1_000_000 {
            return Err(too_long(&format!("{MOST_MEGABYTES} MB"), self.first, frame - 1));
        }
        let tag = format!(r#"<script type="text/plain" class="reel" data-frame="{frame}">"#);
        Ok(writeln!(self.out, "{tag}{text}</script>")?)
    }
}

/// Refuses too much action before anything is drawn.
fn check_length(export: &Export, span: Span) -> Result<()> {
    let timelines = export.ghosts.iter().map(|(_, ghost)| ghost).chain([&export.timeline]);
    match timelines.filter_map(|timeline| first_frame_too_many(timeline, span)).min() {
        None => Ok(()),
        Some(frame) => {
            Err(too_long(&format!("{MOST_MINUTES} minutes of action"), span.from, frame - 1))
        }
    }
}

fn first_frame_too_many(timeline: &Timeline, span: Span) -> Option<u32> {
    let mut room = MOST_MINUTES * 60 * FRAMES_PER_SECOND;
    let mut too_many = None;
    timeline.visit(span.from, |world, _| {
        if world.frame() > span.to {
            return ControlFlow::Break(());
        }
        if room == 0 {
            too_many = Some(world.frame());
            return ControlFlow::Break(());
        }
        room -= 1;
        ControlFlow::Continue(())
    });
    too_many
}

fn too_long(limit: &str, from: u32, to: u32) -> Error {
    Error::new(format!("a web page holds {limit}, which is frames {from} to {to} of this replay"))
        .help(format!("export that part with `--from {from} --to {to}`"))
}
