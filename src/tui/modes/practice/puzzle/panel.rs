//! A puzzle's task, verdicts and buttons.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{PuzzlePhase, PuzzleRun};
use crate::analysis::words::{Names, capitalised};
use crate::file::printable;
use crate::puzzle::{Ruling, Standing, course};
use crate::scene::ColourRole;
use crate::sim::{FRAMES_PER_SECOND, Fixed, Kind, Side};
use crate::tui::keys::argument::{Tempo, Zooming};
use crate::tui::keys::{Hint, Look, Play, Puzzle, Tries, Walk};
use crate::tui::modes::practice::course::stars;
use crate::tui::modes::practice::trying::{steering_hints, verdict_line};
use crate::tui::modes::practice::{TALL_ROWS, write_ruling};
use crate::tui::modes::shaping::flip_label;
use crate::tui::modes::watch::{play_hint, step_hint};
use crate::tui::stage::Stage;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{clipped, wrapped};

/// All that a choice between the animals can hang on.
fn facts_about(kind: Kind) -> String {
    let speed = (kind.pace() * Fixed::whole(FRAMES_PER_SECOND as i32)).pixel();
    let feels = if kind.is_hopper() { ", feels ahead" } else { "" };
    let (step, damage) = (kind.highest_step_px(), kind.damage_hp());
    let name = capitalised(kind.name());
    format!("{name}: {speed} px a second, steps up {step} px{feels}, {damage} damage.")
}

impl PuzzleRun {
    fn last_ruling(&self) -> Option<&Ruling> {
        self.tried.last()?.ruling.as_ref()
    }

    pub(super) fn animal_buttons(&self) -> Vec<Hint> {
        let animals = self.puzzle.animals();
        let button = |&kind: &Kind| {
            Hint::new(Puzzle::Animal(kind), capitalised(kind.name()))
                .primary_if(kind == self.aim.kind)
        };
        if animals.len() > 1 { animals.iter().map(button).collect() } else { Vec::new() }
    }

    pub(super) fn buttons(&self, stage: &Stage) -> Vec<Hint> {
        let space = |label| Hint::new(Puzzle::Space, label).primary();
        let again = Hint::new(Puzzle::TryAgain, "Try again");
        let hint = Hint::new(Puzzle::Hint, "Hint");
        let show_me = Hint::new(Puzzle::ShowMe, "Show me");
        let next_label = match self.course_name {
            Some(name) if self.record.borrow().next_in_course(Some(name)).is_none() => "Finish",
            Some(_) => "Next puzzle",
            None => "Next replay",
        };
        let next = Hint::new(Puzzle::GoOn, next_label).primary();
        let leads_to_a_list = self.course_name.is_some() || self.hides_the_answer();
        let leave = Hint::new(Puzzle::Leave, if leads_to_a_list { "List" } else { "Done" });
        let tries = Hint::new(Tries::Panel, "Tries");
        match self.phase {
            PuzzlePhase::Aiming => {
                let flip = Hint::new(Walk::Flip, flip_label(self.aim.facing));
                let skip = Hint::new(Puzzle::Next, "Skip");
                vec![
                    space("Release"),
                    flip,
                    hint,
                    show_me,
                    leave,
                    skip,
                    Hint::new(Look::Zoom(Zooming::In), "Zoom in"),
                    Hint::new(Look::Zoom(Zooming::Out), "Zoom out"),
                ]
            }
            PuzzlePhase::Steering => {
                let slower = Hint::new(Play::Speed(Tempo::Slower), "Slower");
                [steering_hints(stage, Puzzle::Space), vec![again, slower, step_hint()]].concat()
            }
            PuzzlePhase::Missed => vec![again.primary(), hint, show_me, leave, step_hint()],
            // Space goes on too, and is deaf to a click that was meant for the animal.
            PuzzlePhase::Solved => vec![space(next_label), again, show_me, leave, tries],
            PuzzlePhase::Shown => {
                let again = Hint::new(Puzzle::TryAgain, "Try it myself");
                vec![again, next, play_hint(stage), leave, step_hint(), tries]
            }
        }
    }

    pub(super) fn status_line(&self, stage: &Stage) -> Option<Line<'static>> {
        let space = Puzzle::Space;
        let name = self.aim.kind.name();
        let words = match (self.phase, self.last_ruling()) {
            (PuzzlePhase::Solved, Some(ruling)) => {
                let mut line = verdict_line(true, &format!("Solved! {} ", ruling.result));
                line.extend(
                    self.course_name.iter().flat_map(|it| stars(self.record.borrow().stars(it))),
                );
                return Some(line);
            }
            (PuzzlePhase::Missed, Some(ruling)) => {
                return Some(verdict_line(false, &ruling.verdict));
            }
            (PuzzlePhase::Aiming, _) if self.puzzle.goal().anywhere => {
                format!("Click the yellow ground to walk there.{}", self.distance_words(stage))
            }
            (PuzzlePhase::Aiming, _) if self.has_choices() => {
                format!("Choose above. {}", facts_about(self.aim.kind))
            }
            (PuzzlePhase::Aiming, _) => format!("{space} releases the {name}."),
            (PuzzlePhase::Steering, _) => match stage.world().space_goes_to() {
                Some(animal)
                    if animal.triggered || !matches!(animal.kind, Kind::Skunk | Kind::Mole) =>
                {
                    format!("{space} sets it off.")
                }
                Some(animal) if animal.kind == Kind::Skunk => format!("{space} starts its gas."),
                Some(_) => format!("{space} makes it leap."),
                None if stage.world().has_animals() => {
                    format!("The {name} needs no {space}: just watch.")
                }
                None => String::new(),
            },
            _ => return None,
        };
        Some(Line::from(words).bold())
    }

    /// " Nobby is 180 px ahead.", for the nearest enemy.
    fn distance_words(&self, stage: &Stage) -> String {
        let worms = stage.world().worms();
        let enemies = worms.iter().enumerate().filter(|(_, worm)| worm.side == Side::Enemy);
        let nearest = enemies.min_by_key(|(_, worm)| worm.at().steps_to(self.aim.at));
        nearest.map_or(String::new(), |(index, worm)| {
            let ahead = (worm.at().x - self.aim.at.x) * self.aim.facing.sign();
            let way = if ahead < 0 { "behind" } else { "ahead" };
            format!(" {} is {} px {way}.", Names::of(worms).worm(index), ahead.abs())
        })
    }

    pub(super) fn write_panel(&self, stage: &Stage, page: &mut Page) {
        let gap = usize::from(page.height() >= TALL_ROWS);
        self.write_place_in_course(page);
        page.text(&self.puzzle.goal().text, Style::new().bold());
        page.skip(gap);

        // The most pressing comes first, since a small window has no room for all.
        match (self.phase, self.last_ruling()) {
            (PuzzlePhase::Shown, _) => self.write_reasons(stage, page),
            (PuzzlePhase::Missed | PuzzlePhase::Solved | PuzzlePhase::Aiming, Some(ruling)) => {
                let title = match (ruling.is_solved, self.standing) {
                    (true, Standing::Shown) => "solved after Show me".into(),
                    (true, _) => format!("solved on try {}", self.tries),
                    (false, _) => format!("try {}", self.tries),
                };
                page.rule(&title);
                write_ruling(ruling, page);
                page.skip(gap);
            }
            _ => {}
        }
        if self.shows_hint && self.hides_the_answer() {
            page.rule("hint");
            page.text(self.help.get().map_or("…", |help| &help.hint), ColourRole::Accent);
            page.skip(gap);
        }
        self.write_lesson(page);
        page.skip(gap);
        self.write_earlier_tries(page);
    }

    fn write_place_in_course(&self, page: &mut Page) {
        let Some(own) = self.course_name else {
            return;
        };
        let course = course();
        let number = course.iter().position(|&name| name == own).map_or(0, |index| index + 1);
        let mut line = Line::from(format!("{number} of {}  ", course.len()).bold());
        for name in course {
            line.push_span(match (self.record.borrow().has_solved(name), name == own) {
                (true, _) => Span::styled("✓", ColourRole::Success),
                (false, true) => Span::styled("●", ColourRole::Accent),
                (false, false) => Span::styled("·", ColourRole::Muted),
            });
        }
        page.line(line);
    }

    /// The scene's last caption, unless it can't be shown whole.
    fn write_lesson(&self, page: &mut Page) {
        let marks = &self.puzzle.answer().marks;
        let Some(lesson) = marks.last_of(|mark| mark.frame < self.puzzle.start_frame()) else {
            return;
        };
        let rows = wrapped(&lesson.text, Style::new(), page.area.width, u16::MAX);
        if rows.len() < page.height() || (self.tries == 0 && self.phase == PuzzlePhase::Aiming) {
            page.rule(if self.course_name.is_some() { "the rule" } else { "the scene" });
            page.lines(rows);
        }
    }

    fn write_reasons(&self, stage: &Stage, page: &mut Page) {
        page.rule("the answer");
        let reasons = self.help.get().map_or(&[][..], |help| &help.reasons);
        let current = reasons.iter().rposition(|reason| reason.frame <= stage.world().frame());
        for (index, reason) in reasons.iter().enumerate() {
            let style =
                if Some(index) == current { Style::new() } else { ColourRole::Muted.style() };
            page.text(&reason.text, style);
        }
    }

    fn write_earlier_tries(&self, page: &mut Page) {
        let has_told_of_the_last =
            !matches!(self.phase, PuzzlePhase::Steering | PuzzlePhase::Shown);
        let earlier = self.tried.iter().rev().skip(has_told_of_the_last.into());
        if earlier.len() == 0 || page.height() < 2 {
            return;
        }
        page.rule("earlier tries");
        for tried in earlier.take(page.height()) {
            let verdict = tried.ruling.as_ref().map_or("broken off", |ruling| &ruling.verdict);
            let short = verdict.split([':', '.']).next().unwrap_or(verdict);
            let line = format!("try {}: {}", tried.number, printable(short));
            page.line(Line::styled(clipped(&line, page.width()), ColourRole::Muted));
        }
    }
}
