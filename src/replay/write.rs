//! A replay as tidy RON: one input a line, which no general serializer gives.

use std::fmt::{self, Write};
use std::path::{Component, Path};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::checksums::TakeChecksums;
use super::source::BUNDLED_PREFIX;
use super::{Checksums, List, MAIN_TAKE, MapSource, Mark, Replay, Take};
use crate::file::{self, Error, MAX_TEXT_BYTES, Result};
use crate::job::Progress;
use crate::sim::{Action, Fixed, Input, Release, Rules, Stroke, Target, Vector};

/// The text for a file that will stand at `destination`, in the oldest version that can hold it.
pub fn to_ron(replay: &Replay, checksums: &Checksums, destination: &Path) -> Result<String> {
    replay.check_limits().map_err(|error| error.in_file(destination.display()))?;
    let map = match &replay.map {
        MapSource::File(path) => path_from(destination, path),
        MapSource::Bundled(_) | MapSource::Packed(_) => None,
    };
    let file = Contents::new(replay, checksums, map)?;
    let limit = MAX_TEXT_BYTES as usize;
    file.text(Layout::Tidy, limit).or_else(|| file.text(Layout::Compact, limit)).ok_or_else(|| {
        let limit = MAX_TEXT_BYTES >> 20;
        Error::new(format!(
            "this replay would be too large to open again: the limit is {limit} MiB"
        ))
        .in_file(destination.display())
    })
}

/// The same, after running every take for its checksums.
pub fn to_checked_ron(replay: &Replay, destination: &Path, progress: &Progress) -> Result<String> {
    let checksums = Checksums::of_with(replay, progress);
    to_ron(replay, &checksums.ok_or_else(|| Error::new("saving was called off"))?, destination)
}

/// Text that needs no other file, and is held to no limit. Nothing is run to make it.
pub fn to_draft(replay: &Replay) -> Result<String> {
    let checksums = Checksums::without_states(replay);
    let text = Contents::new(replay, &checksums, None)?.text(Layout::Tidy, usize::MAX);
    text.ok_or_else(|| Error::new("the draft is too large to write"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Tidy,
    /// With nothing that can be left out, for a replay that would otherwise be too large.
    Compact,
}

struct Contents<'a> {
    replay: &'a Replay,
    checksums: &'a Checksums,
    map: String,
    packed_png: Option<Arc<[u8]>>,
}

impl<'a> Contents<'a> {
    /// A map file with no `path` goes inside, since the replay would be unplayable without it.
    fn new(replay: &'a Replay, checksums: &'a Checksums, path: Option<String>) -> Result<Self> {
        let (map, packed_png) = match (&replay.map, path) {
            (MapSource::Bundled(name), _) => (format!("{BUNDLED_PREFIX}{name}"), None),
            (_, Some(path)) => (path, None),
            (map, None) => (map.name(), Some(replay.land().packed()?)),
        };
        Ok(Self { replay, checksums, map, packed_png })
    }

    /// `None` if it is longer than `limit`.
    fn text(&self, layout: Layout, limit: usize) -> Option<String> {
        let mut out = Writer { text: String::new(), layout, limit, depth: 0 };
        out.text.push_str("Replay");
        out.block(['(', ')'], |out| self.fields(out)).ok()?;
        out.text.push('\n');
        (out.text.len() <= limit).then_some(out.text)
    }

    fn fields(&self, out: &mut Writer) -> fmt::Result {
        let Replay { title, seed, rules, targets, take, inputs, marks, takes, .. } = self.replay;
        let is_version_1 = *rules == Rules::Article && take == MAIN_TAKE && takes.is_empty();
        out.field("version", |out| out.number(if is_version_1 { 1 } else { 2 }))?;
        if !title.is_empty() {
            out.field("title", |out| out.quoted(title))?;
        }
        out.field("map", |out| out.quoted(&self.map))?;
        out.field("seed", |out| out.number(seed))?;
        match rules {
            Rules::Article => {}
            Rules::Revised => out.field("rules", |out| out.code("Revised"))?,
        }
        if !targets.is_empty() {
            out.field("targets", |out| out.list(targets, Writer::target))?;
        }
        if take != MAIN_TAKE {
            out.field("take", |out| out.quoted(take))?;
        }
        out.inputs_and_marks(inputs, marks)?;
        if !takes.is_empty() {
            out.field("takes", |out| out.list(takes, |out, take| self.take(out, take)))?;
        }
        if let Some(png) = &self.packed_png {
            out.field("packed", |out| out.base64(png))?;
        }
        out.checksums(self.checksums.of_take(take))
    }

    fn take(&self, out: &mut Writer, Take { name, inputs, marks, .. }: &Take) -> fmt::Result {
        out.block(['(', ')'], |out| {
            out.field("name", |out| out.quoted(name))?;
            out.inputs_and_marks(inputs, marks)?;
            out.checksums(self.checksums.of_take(name))
        })
    }
}

/// Fails as soon as the text has passed `limit`.
struct Writer {
    text: String,
    layout: Layout,
    limit: usize,
    depth: usize,
}

impl Writer {
    /// RON in which blanks mean nothing.
    fn code(&mut self, code: &str) -> fmt::Result {
        match self.layout {
            Layout::Tidy => self.text.push_str(code),
            Layout::Compact => self.text.extend(code.chars().filter(|&c| c != ' ')),
        }
        Ok(())
    }

    fn number(&mut self, number: impl fmt::Display) -> fmt::Result {
        write!(self.text, "{number}")
    }

    fn labelled(&mut self, code: &str, number: impl fmt::Display) -> fmt::Result {
        self.code(code)?;
        self.number(number)
    }

    /// Uses only the escapes that a map path keeps when it is read.
    fn quoted(&mut self, text: &str) -> fmt::Result {
        self.text.push('"');
        for c in text.chars() {
            match c {
                '"' | '\\' => self.text.extend(['\\', c]),
                _ if file::is_terminal_control(c) => self.text.extend(c.escape_unicode()),
                _ => self.text.push(c),
            }
        }
        self.code("\"")
    }

    fn new_line(&mut self) {
        if self.layout == Layout::Tidy {
            self.text.push('\n');
            (0..self.depth).for_each(|_| self.text.push_str("    "));
        }
    }

    fn block(
        &mut self,
        [open, close]: [char; 2],
        fill: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        self.text.push(open);
        let empty = self.text.len();
        self.depth += 1;
        fill(self)?;
        self.depth -= 1;
        if self.text.len() > empty {
            self.new_line();
        }
        self.text.push(close);
        Ok(())
    }

    fn line(&mut self, fill: impl FnOnce(&mut Self) -> fmt::Result) -> fmt::Result {
        self.new_line();
        fill(self)?;
        self.text.push(',');
        if self.text.len() > self.limit { Err(fmt::Error) } else { Ok(()) }
    }

    fn field(&mut self, name: &str, value: impl FnOnce(&mut Self) -> fmt::Result) -> fmt::Result {
        self.line(|out| out.code(name).and(out.code(": ")).and(value(out)))
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        let mut items = items.into_iter();
        self.block(['[', ']'], |out| items.try_for_each(|item| out.line(|out| write(out, item))))
    }

    fn target(&mut self, target: &Target) -> fmt::Result {
        self.labelled("(x: ", target.at().x)?;
        self.labelled(", y: ", target.at().y)?;
        if target.hp != Target::DEFAULT_HP {
            self.labelled(", hp: ", target.hp)?;
        }
        self.code(")")
    }

    fn inputs_and_marks(&mut self, inputs: &List<Input>, marks: &List<Mark>) -> fmt::Result {
        self.field("inputs", |out| out.list(inputs.iter(), Self::input))?;
        if marks.is_empty() {
            Ok(())
        } else {
            self.field("marks", |out| out.list(marks.iter(), Self::mark))
        }
    }

    fn mark(&mut self, Mark { frame, text }: &Mark) -> fmt::Result {
        self.labelled("(frame: ", frame)?;
        self.code(", text: ")?;
        self.quoted(text)?;
        self.code(")")
    }

    fn input(&mut self, Input { frame, action }: &Input) -> fmt::Result {
        self.labelled("(frame: ", frame)?;
        self.code(", action: ")?;
        match action {
            Action::Space => self.code("Space"),
            Action::Release(release) => self.release(release),
            Action::Paint(stroke) => self.stroke(stroke),
        }?;
        self.code(")")
    }

    fn release(&mut self, Release { kind, at, facing, herd, velocity }: &Release) -> fmt::Result {
        self.labelled("Release(animal: ", format_args!("{kind:?}"))?;
        self.labelled(", x: ", at.x)?;
        self.labelled(", y: ", at.y)?;
        self.labelled(", facing: ", format_args!("{facing:?}"))?;
        if *herd > 1 {
            self.labelled(", herd: ", herd)?;
        }
        if *velocity != Vector::ZERO {
            self.labelled(", velocity: (", self.shortest(velocity.x))?;
            self.labelled(", ", self.shortest(velocity.y))?;
            self.code(")")?;
        }
        self.code(")")
    }

    fn stroke(&mut self, Stroke { land, size_px, path }: &Stroke) -> fmt::Result {
        self.labelled("Paint(land: ", land)?;
        if *size_px != 1 || self.layout == Layout::Tidy {
            self.labelled(", size: ", size_px)?;
        }
        self.code(", path: [")?;
        for (i, point) in path.iter().enumerate() {
            self.labelled(if i == 0 { "(" } else { ", (" }, point.x)?;
            self.labelled(", ", point.y)?;
            self.code(")")?;
        }
        self.code("])")
    }

    /// The fewest decimals that read back as the same value.
    fn shortest(&self, speed: Fixed) -> String {
        let exact = |text: &String| text.parse().ok().and_then(super::speed) == Some(speed);
        let fewest = usize::from(self.layout == Layout::Tidy);
        (fewest..5)
            .map(|decimals| format!("{speed:.decimals$}"))
            .find(exact)
            .unwrap_or_else(|| speed.to_string())
    }

    fn base64(&mut self, bytes: &[u8]) -> fmt::Result {
        self.block(['"', '"'], |out| {
            for line in bytes.chunks(66) {
                out.new_line();
                BASE64_STANDARD.encode_string(line, &mut out.text);
            }
            Ok(())
        })
    }

    fn checksums(&mut self, checksums: Option<&TakeChecksums>) -> fmt::Result {
        let Some(TakeChecksums { map, inputs, states, .. }) = checksums else {
            return Ok(());
        };
        let hex = |out: &mut Self, hash: &u64| write!(out.text, "\"{hash:016x}\"");
        let row = |out: &mut Self, row: &[(u32, u64)]| {
            row.iter().enumerate().try_for_each(|(i, (frame, hash))| {
                out.labelled(if i == 0 { "(" } else { ", (" }, frame)?;
                out.code(", ").and(hex(out, hash)).and(out.code(")"))
            })
        };
        self.field("checksums", |out| {
            out.block(['(', ')'], |out| {
                out.field("map", |out| hex(out, map))?;
                out.field("inputs", |out| hex(out, inputs))?;
                out.field("states", |out| out.list(states.chunks(3), row))
            })
        })
    }
}

/// The way from the file `destination` to `map`, with forward slashes.
fn path_from(destination: &Path, map: &Path) -> Option<String> {
    let real = |file: &Path| {
        let folder = dunce::canonicalize(std::path::absolute(file).ok()?.parent()?).ok()?;
        Some(folder.join(file.file_name()?))
    };
    let destination = dunce::canonicalize(destination).ok().or_else(|| real(destination))?;
    let map = real(map).filter(|map| map.is_file() && *map != destination)?;
    // No relative path leads to another drive.
    let same_drive = map.components().next() == destination.components().next();
    let relative = pathdiff::diff_paths(&map, destination.parent()?).filter(|_| same_drive);
    let Some(relative) = relative else {
        return map.to_str().map(String::from);
    };
    let parts: Vec<_> = relative
        .components()
        .map(|part: Component| part.as_os_str().to_str())
        .collect::<Option<_>>()?;
    let path = parts.join("/");
    Some(if path.to_lowercase().starts_with(BUNDLED_PREFIX) { format!("./{path}") } else { path })
}
