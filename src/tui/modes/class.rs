//! The host's view of the class: a line for each visitor, and their latest tries played together.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Mode;
use super::pupils::{Class, Pupil};
use crate::document::Document;
use crate::puzzle::{Puzzle, Standing};
use crate::replay::{Replay, Try};
use crate::scene::{ColourRole, ghost_colour};
use crate::tui::keys::{ClassList, Context, Files, Hint, Play, Rows};
use crate::tui::layers::{CommandResult, Selectable, Step};
use crate::tui::stage::{Focus, Plays, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

const NAME_COLUMNS: usize = 9;
/// The rows under the list, for the selected visitor.
const DETAIL_ROWS: usize = 4;

#[derive(Default)]
pub struct ClassPanel {
    /// The viewer keeps it up to date.
    class: Rc<RefCell<Class>>,
    selected: usize,
    /// The puzzle's scene with everyone's latest try as a try, and the selected one on show.
    tries: Option<Arc<Document>>,
    /// The class's revision and the selection that `tries` was made for.
    made_for: Option<(u64, usize)>,
    /// The frame on which every try starts.
    start_frame: u32,
}

impl ClassPanel {
    pub fn open(&mut self, stage: &Stage, class: Rc<RefCell<Class>>) -> CommandResult {
        self.class = class;
        self.gather(stage);
        self.play_together(stage)
    }

    pub fn play_together(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::Play(self.start_frame))
    }

    fn index(&self) -> usize {
        self.selected.min(self.class.borrow().pupils.len().saturating_sub(1))
    }

    /// Makes `tries` anew if it is out of date.
    fn gather(&mut self, stage: &Stage) {
        let class = self.class.borrow();
        let wanted = Some((class.revision, self.index()));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        let set = class.puzzle.as_ref();
        let Some(puzzle) = set.and_then(|document| Puzzle::of(&document.to_save())) else {
            return;
        };
        // Only so many can be ghosts, so those nearest after the selected one come first.
        let (before, after) = class.pupils.split_at(self.index());
        let mut tries = after.iter().chain(before).filter_map(latest_try);
        let mut replay = puzzle.scene();
        if let Some(shown) = tries.next() {
            let with_seed = |try_: Try| Try { seed: Some(replay.seed_of(&try_)), ..try_ };
            replay = Replay { tries: tries.map(with_seed).collect(), ..replay.playing(shown) };
        }
        self.start_frame = puzzle.start_frame();
        self.tries = Some(stage.open_document().on_the_same_budget(replay).into());
    }

    fn line(&self, stage: &Stage, index: usize) -> Line<'static> {
        let class = self.class.borrow();
        let pupil = &class.pupils[index];
        let ghost = stage.ghosts.list().iter().position(|ghost| ghost.try_.name == pupil.name);
        let marker = match ghost {
            _ if pupil.name == stage.replay().try_ => Span::raw("►"),
            Some(ghost) => Span::styled("○", ghost_colour(ghost)),
            None => Span::raw(" "),
        };
        let style = match pupil.standing() {
            Some(Standing::Solved) => ColourRole::Success.style(),
            Some(Standing::Trying) => Style::new(),
            Some(Standing::Shown) | None => ColourRole::Muted.style(),
        };
        let name = Span::raw(padded(&pupil.name, NAME_COLUMNS) + " ");
        let line = Line::from(vec![marker, name, Span::styled(pupil.progress(), style)]);
        if index == self.index() { line.style(ColourRole::Selected) } else { line }
    }
}

fn latest_try(pupil: &Pupil) -> Option<Try> {
    let try_ = pupil.report.as_ref()?.last_try.clone()?;
    Some(Try { name: pupil.name.clone(), ..try_ })
}

impl Selectable for ClassPanel {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((Some(self.index()), self.class.borrow().pupils.len()))
    }

    fn select(&mut self, stage: &Stage, index: usize) -> Step {
        self.selected = index;
        self.gather(stage);
        Step::Play(self.start_frame)
    }
}

impl Mode for ClassPanel {
    fn name(&self) -> &'static str {
        "class"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        vec![
            Context::ClassList,
            Context::Rows,
            Context::Play,
            Context::Look,
            Context::Files,
            Context::Always,
        ]
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn update(&mut self, stage: &Stage) -> Step {
        // The host has stopped sharing.
        if self.class.borrow().puzzle.is_none() {
            return Step::Back;
        }
        self.gather(stage);
        Step::Stay
    }

    fn plays(&self, _: &Stage) -> Plays {
        Plays { scratch: self.tries.clone(), shows_every_try: true, ..Plays::default() }
    }

    fn focus(&self, _: &Stage) -> Focus {
        Focus::default()
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let toggle = if stage.playback.is_playing() { "Pause" } else { "Play" };
        vec![
            Hint::new(ClassList::Together, "Play them together").primary(),
            Hint::new(Play::Toggle, toggle),
            Hint::new(ClassList::Close, "Done"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("CLASS", ColourRole::Ghost)
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let class = self.class.borrow();
        let pupils = &class.pupils;
        let Some(selected) = pupils.get(self.index()) else {
            let advice = format!("Nobody is here yet. {} copies the line to send.", Files::Link);
            page.text(&advice, ColourRole::Muted);
            return;
        };
        let has_room = page.height() > DETAIL_ROWS + 2;
        let rows = page.height() - if has_room { DETAIL_ROWS } else { 0 };
        let first = page_start(self.index(), rows as u16);
        for index in (first..pupils.len()).take(rows) {
            let line = self.line(stage, index);
            page.clickable(Rows::clicked(index), |page| page.line(line));
        }
        page.rule(&selected.name);
        if let Some(report) = &selected.report {
            page.text(&report.verdict, Style::new());
        }
        if !selected.is_here {
            page.text("They have left.", ColourRole::Muted);
        }
    }
}
