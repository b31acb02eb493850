//! A replay as the text of its file.

use std::fmt;
use std::path::{Component, Path};
use std::sync::Arc;

use super::checksums::TryChecksums;
use super::layout::{TextLayout, Writer};
use super::source::BUNDLED_PREFIX;
use super::{Checksums, Goal, List, MAIN_TRY, MapSource, Mark, Replay, Try};
use crate::file::{Error, MAX_TEXT_BYTES, Result};
use crate::job::Progress;
use crate::map::Map;
use crate::sim::{
    Action, Fixed, Input, MineFuse, Point, Release, Rules, Scheme, Side, Stroke, Vector, Worm,
};

const LIMIT_BYTES: usize = MAX_TEXT_BYTES as usize;

/// The text for a file that will stand at `destination`, at the version that its physics needs.
pub fn to_ron(replay: &Replay, checksums: &Checksums, destination: &Path) -> Result<String> {
    let text = || {
        replay.check_limits()?;
        let map_path = match &replay.map {
            MapSource::File(path) => path_from(destination, path),
            MapSource::Bundled(_) | MapSource::Packed(_) => None,
        };
        let mut contents = ReplayText::new(replay, checksums, map_path)?;
        let mut text = contents.text_that_opens();
        // Better a replay without its map's colours than none.
        if text.is_err() && contents.drop_colours()? {
            text = contents.text_that_opens();
        }
        text
    };
    text().map_err(|error| error.in_file(destination.display()))
}

/// Like [`to_ron`], after running every try for its checksums.
pub fn to_checked_ron(replay: &Replay, destination: &Path, progress: &Progress) -> Result<String> {
    to_ron(replay, &run_checksums(replay, progress)?, destination)
}

pub struct Copied {
    pub text: String,
    /// Whether the map's colours were left out, to make it shorter.
    pub dropped_colours: bool,
}

/// Checked text with the map inside. Its colours are left out if they take it past `most_bytes`.
pub fn to_clipboard(replay: &Replay, most_bytes: usize, progress: &Progress) -> Result<Copied> {
    let replay = replay.packed();
    replay.check_limits()?;
    let checksums = run_checksums(&replay, progress)?;
    let mut contents = ReplayText::new(&replay, &checksums, None)?;
    if let Some(text) = contents.text(TextLayout::Tidy, most_bytes.min(LIMIT_BYTES)) {
        return Ok(Copied { text, dropped_colours: false });
    }
    let dropped_colours = contents.drop_colours()?;
    Ok(Copied { text: contents.text_that_opens()?, dropped_colours })
}

/// Text that needs no other file, and is held to no limit. Nothing is run to make it.
pub fn to_draft(replay: &Replay) -> Result<String> {
    let checksums = Checksums::without_states(replay);
    let text = ReplayText::new(replay, &checksums, None)?.text(TextLayout::Tidy, usize::MAX);
    text.ok_or_else(|| Error::new("the draft is too large to write"))
}

fn run_checksums(replay: &Replay, progress: &Progress) -> Result<Checksums> {
    Checksums::of_with(replay, progress).ok_or_else(|| Error::new("saving was called off"))
}

struct ReplayText<'a> {
    replay: &'a Replay,
    checksums: &'a Checksums,
    map: String,
    packed_png: Option<Arc<[u8]>>,
}

impl<'a> ReplayText<'a> {
    /// A map file with no `path` goes inside, since the replay would be unplayable without it.
    fn new(replay: &'a Replay, checksums: &'a Checksums, path: Option<String>) -> Result<Self> {
        let (map, packed_png) = match (&replay.map, path) {
            (MapSource::Bundled(name), _) => (format!("{BUNDLED_PREFIX}{name}"), None),
            (_, Some(path)) => (path, None),
            (map, None) => (map.name(), Some(replay.land().packed()?)),
        };
        Ok(Self { replay, checksums, map, packed_png })
    }

    /// Returns whether there were any to drop.
    fn drop_colours(&mut self) -> Result<bool> {
        let has_colours = self.packed_png.is_some() && self.replay.colours.is_some();
        if has_colours {
            self.packed_png = Some(Map::of(self.replay.terrain.clone()).packed()?);
        }
        Ok(has_colours)
    }

    /// Tidy if that is within the limit of a file, and otherwise compact.
    fn text_that_opens(&self) -> Result<String> {
        let tidy = self.text(TextLayout::Tidy, LIMIT_BYTES);
        tidy.or_else(|| self.text(TextLayout::Compact, LIMIT_BYTES)).ok_or_else(|| {
            let limit = LIMIT_BYTES >> 20;
            Error::new(format!(
                "this replay would be too large to open again: the limit is {limit} MiB"
            ))
        })
    }

    /// `None` if it is longer than `limit`.
    fn text(&self, layout: TextLayout, limit: usize) -> Option<String> {
        Writer::file("Replay", layout, limit, |out| self.fields(out))
    }

    /// The oldest that holds the replay.
    fn version(&self) -> u8 {
        let Replay { rules, worms, goal, try_, tries, .. } = self.replay;
        let is_plain = |worm: &Worm| worm.side == Side::Enemy && worm.name.is_none();
        let has_own_seeds = tries.iter().any(|try_| self.own_seed(try_).is_some());
        if !rules.is_older() {
            4
        } else if goal.is_some() || has_own_seeds || !worms.iter().all(is_plain) {
            3
        } else if rules.is_revised() || try_ != MAIN_TRY || !tries.is_empty() {
            2
        } else {
            1
        }
    }

    fn own_seed(&self, try_: &Try) -> Option<u64> {
        try_.seed.filter(|&seed| seed != self.replay.seed)
    }

    fn fields(&self, out: &mut Writer) -> fmt::Result {
        let Replay { title, seed, rules, worms, goal, try_, inputs, marks, tries, .. } =
            self.replay;
        out.field("version", |out| out.number(self.version()))?;
        if !title.is_empty() {
            out.field("title", |out| out.quoted(title))?;
        }
        out.field("map", |out| out.quoted(&self.map))?;
        out.field("seed", |out| out.number(seed))?;
        match rules {
            Rules::OldArticle => {}
            Rules::Article => out.field("rules", |out| out.code("Article"))?,
            Rules::OldRevised | Rules::Revised => out.field("rules", |out| out.code("Revised"))?,
        }
        if self.replay.scheme != Scheme::NORMAL {
            out.field("scheme", |out| out.scheme(&self.replay.scheme))?;
        }
        if !worms.is_empty() {
            out.field("targets", |out| out.list(worms, Writer::worm))?;
        }
        for (name, places) in [("mines", &self.replay.mines), ("drums", &self.replay.drums)] {
            if !places.is_empty() {
                out.field(name, |out| out.list(places, Writer::place))?;
            }
        }
        if let Some(goal) = goal {
            out.field("goal", |out| out.goal(goal))?;
        }
        if try_ != MAIN_TRY {
            out.field("take", |out| out.quoted(try_))?;
        }
        out.inputs_and_marks(inputs, marks, self.replay)?;
        if !tries.is_empty() {
            out.field("takes", |out| out.list(tries, |out, try_| self.take(out, try_)))?;
        }
        if let Some(png) = &self.packed_png {
            out.field("packed", |out| out.base64(png))?;
        }
        out.checksums(self.checksums.of_try(try_))
    }

    fn take(&self, out: &mut Writer, try_: &Try) -> fmt::Result {
        let Try { name, inputs, marks, .. } = try_;
        out.block(['(', ')'], |out| {
            out.field("name", |out| out.quoted(name))?;
            if let Some(seed) = self.own_seed(try_) {
                out.field("seed", |out| out.number(seed))?;
            }
            out.inputs_and_marks(inputs, marks, self.replay)?;
            out.checksums(self.checksums.of_try(name))
        })
    }
}

/// The parts of a replay.
impl Writer {
    fn worm(&mut self, worm: &Worm) -> fmt::Result {
        self.labelled("(x: ", worm.at().x)?;
        self.labelled(", y: ", worm.at().y)?;
        if worm.hp != Worm::DEFAULT_HP {
            self.labelled(", hp: ", worm.hp)?;
        }
        if worm.hp_is_unknown {
            self.code(", unknown_hp: true")?;
        }
        if worm.poisoned {
            self.code(", poisoned: true")?;
        }
        match worm.side {
            Side::Enemy => {}
            Side::Friend => self.code(", side: Friend")?,
            Side::Me => self.code(", side: Me")?,
        }
        if let Some(name) = &worm.name {
            self.code(", name: ")?;
            self.quoted(name)?;
        }
        self.code(")")
    }

    fn place(&mut self, at: &Point) -> fmt::Result {
        self.labelled("(x: ", at.x)?;
        self.labelled(", y: ", at.y)?;
        self.code(")")
    }

    /// Writes only what isn't normal.
    fn scheme(&mut self, scheme: &Scheme) -> fmt::Result {
        let texts = |scheme: &Scheme| {
            let fuse = match scheme.mine_fuse {
                MineFuse::Seconds(seconds) => format!("Seconds({seconds})"),
                MineFuse::Random => "Random".into(),
            };
            [
                ("water", scheme.water.map(|row| row.to_string()).unwrap_or_default()),
                ("border", scheme.border.map(|border| format!("{border:?}")).unwrap_or_default()),
                ("hard_land", scheme.hard_land.to_string()),
                ("friction", scheme.friction.to_string()),
                ("fall_damage", scheme.fall_damage.to_string()),
                ("mine_fuse", fuse),
                ("retreat", scheme.retreat_seconds.to_string()),
                ("turn", scheme.turn_seconds.to_string()),
                ("animals", format!("{:?}", Vec::from_iter(scheme.animals.iter()))),
            ]
        };
        self.block(['(', ')'], |out| {
            for ((name, text), (_, normal)) in texts(scheme).into_iter().zip(texts(&Scheme::NORMAL))
            {
                if text != normal {
                    out.field(name, |out| out.code(&text))?;
                }
            }
            Ok(())
        })
    }

    fn goal(&mut self, Goal { text, score, hint, animals, anywhere }: &Goal) -> fmt::Result {
        self.block(['(', ')'], |out| {
            out.field("text", |out| out.quoted(text))?;
            out.field("score", |out| out.number(score))?;
            if !hint.is_empty() {
                out.field("hint", |out| out.quoted(hint))?;
            }
            if !animals.is_empty() {
                out.field("animals", |out| out.code(&format!("{animals:?}")))?;
            }
            if *anywhere {
                out.field("anywhere", |out| out.code("true"))?;
            }
            Ok(())
        })
    }

    fn inputs_and_marks(
        &mut self,
        inputs: &List<Input>,
        marks: &List<Mark>,
        replay: &Replay,
    ) -> fmt::Result {
        self.field("inputs", |out| out.list(inputs.iter(), |out, input| out.input(input, replay)))?;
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

    fn input(&mut self, Input { frame, action }: &Input, replay: &Replay) -> fmt::Result {
        self.labelled("(frame: ", frame)?;
        self.code(", action: ")?;
        match action {
            Action::Space => self.code("Space"),
            Action::Release(release) => {
                self.release(&Release { by: replay.shooter_of(release), ..*release })
            }
            Action::Paint(stroke) => self.stroke(stroke),
        }?;
        self.code(")")
    }

    fn release(&mut self, release: &Release) -> fmt::Result {
        let Release { kind, at, facing, herd, velocity, by } = release;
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
        if let Some(by) = by {
            self.labelled(", by: ", by)?;
        }
        self.code(")")
    }

    fn stroke(&mut self, Stroke { land, size_px, path }: &Stroke) -> fmt::Result {
        self.labelled("Paint(land: ", land)?;
        if *size_px != 1 || self.layout == TextLayout::Tidy {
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
        let fewest = usize::from(self.layout == TextLayout::Tidy);
        (fewest..5)
            .map(|decimals| format!("{speed:.decimals$}"))
            .find(exact)
            .unwrap_or_else(|| speed.to_string())
    }

    fn checksums(&mut self, checksums: Option<&TryChecksums>) -> fmt::Result {
        let Some(TryChecksums { map, inputs, states, .. }) = checksums else {
            return Ok(());
        };
        let hex = |out: &mut Self, hash: &u64| out.quoted(&format!("{hash:016x}"));
        let row = |out: &mut Self, row: &[(u32, u64)]| {
            for (i, (frame, hash)) in row.iter().enumerate() {
                out.labelled(if i == 0 { "(" } else { ", (" }, frame)?;
                out.code(", ")?;
                hex(out, hash)?;
                out.code(")")?;
            }
            Ok(())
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
