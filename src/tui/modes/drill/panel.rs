//! The question, the answers and the score, in words.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::sitting::{GET_READY, Reply, Sitting};
use crate::drill::{self, Answer, Attempt, Question, Round, Session};
use crate::scene::ColourRole;
use crate::tui::keys::Drill;
use crate::tui::layers::Step;
use crate::tui::player::Player;
use crate::tui::widgets::text::{draw_lines, take_rows, write, write_lines, write_rule};

/// With this many rows, there is room for blank ones.
const TALL_ROWS: u16 = 26;

/// Something on the panel that can be clicked.
pub struct Button {
    pub area: Area,
    /// With none, it goes on to the next round.
    number: Option<usize>,
}

impl Button {
    pub fn step(&self) -> Step {
        match self.number {
            Some(number) => Step::run(Drill::Answer, number.to_string()),
            None => Step::Run(Drill::Next.into(), None),
        }
    }
}

pub fn mark(is_right: bool) -> (&'static str, ColourRole) {
    if is_right { ("✓", ColourRole::Success) } else { ("✗", ColourRole::Alert) }
}

/// The line under the scene.
pub fn status(sitting: Option<&Sitting>, player: &Player) -> Line<'static> {
    let Some(sitting) = sitting else {
        return Line::from("Which will you train: the thumb, or the eye?").bold();
    };
    let space = Drill::Space;
    let words = match (&sitting.round, sitting.reply) {
        _ if sitting.is_interrupted() => format!("Stopped. {space} starts this round again."),
        (Round::Timing(_), None) if player.now < sitting.starts => {
            let left = (sitting.starts - player.now).div_duration_f32(GET_READY / 3).ceil();
            format!("Get ready… {}", "● ".repeat((left as usize).min(3)))
        }
        (Round::Timing(attempt), None) if player.world().frame() > attempt.last_frame => {
            "Its chance has gone.".into()
        }
        (Round::Timing(_), None) => {
            let name = player.subject().map_or("animal", |animal| animal.kind.name());
            format!("Press {space} to reverse the {name}.")
        }
        (Round::Timing(attempt), Some(_)) => attempt.sentence(sitting.pressed()),
        (Round::Predict(question), Some(Reply::Chose(chosen))) if chosen != question.answer => {
            format!("Not “{}”. The answer is “{}”.", chosen.name(), question.answer.name())
        }
        (Round::Predict(question), Some(_)) => format!("Yes: {}.", question.answer.name()),
        (Round::Predict(question), None) => question.text.clone(),
    };
    match sitting.is_right().map(mark) {
        Some((mark, colour)) => Span::styled(format!("{mark} {words}"), colour).bold().into(),
        None => Line::from(words).bold(),
    }
}

pub fn draw(sitting: Option<&Sitting>, area: Area, buffer: &mut Buffer) -> Vec<Button> {
    let mut panel = Panel { area, buffer, is_tall: area.height >= TALL_ROWS, buttons: Vec::new() };
    let Some(sitting) = sitting else {
        panel.menu();
        return panel.buttons;
    };
    panel.score(&sitting.session);
    match (&sitting.round, sitting.reply) {
        (Round::Timing(attempt), _) => panel.timing(sitting, attempt),
        (Round::Predict(question), Some(Reply::Chose(chosen))) => {
            panel.explanation(sitting, question, chosen)
        }
        (Round::Predict(question), _) => panel.question(question, None),
    }
    if sitting.reply.is_some() {
        panel.next();
    }
    panel.buttons
}

struct Panel<'a> {
    /// What is left.
    area: Area,
    buffer: &'a mut Buffer,
    is_tall: bool,
    buttons: Vec<Button>,
}

impl Panel<'_> {
    fn write(&mut self, text: &str, style: impl Into<Style>) {
        write(text, style, &mut self.area, self.buffer);
    }

    fn line<'a>(&mut self, spans: impl IntoIterator<Item = Span<'a>>) {
        write_lines(vec![Line::from_iter(spans)], &mut self.area, self.buffer);
    }

    fn rule(&mut self, title: &str) {
        take_rows(&mut self.area, self.is_tall.into());
        write_rule(title, &mut self.area, self.buffer);
    }

    /// Whatever `draw` writes can be clicked.
    fn button(&mut self, number: Option<usize>, draw: impl FnOnce(&mut Self)) {
        let before = self.area;
        draw(self);
        let area = Area { height: before.height - self.area.height, ..before };
        self.buttons.push(Button { area, number });
    }

    fn menu(&mut self) {
        self.write("Choose a drill", Style::new().bold());
        for (number, drill) in (1..).zip(drill::Drill::ALL) {
            take_rows(&mut self.area, 1);
            self.button(Some(number), |panel| {
                panel.line([key(number), Span::raw(format!(" {}", drill.name())).bold()]);
                panel.write(&format!("{}.", drill.about()), Style::new());
            });
        }
    }

    fn score(&mut self, session: &Session) {
        let ((right, asked), streak) = (session.total(), session.streak());
        let colour = if streak > 0 { ColourRole::Success } else { ColourRole::Muted };
        let rest = format!("  best {}  {right}/{asked}", session.best_streak());
        self.line([
            Span::styled(format!("streak {streak}"), colour).bold(),
            Span::styled(rest, ColourRole::Muted),
        ]);
        if self.is_tall || session.drill == drill::Drill::Timing {
            let results = session.results();
            let latest = &results[results.len().saturating_sub(usize::from(self.area.width / 2))..];
            let marks = latest.iter().map(|&is_right| mark(is_right));
            self.line(marks.map(|(mark, colour)| Span::styled(format!("{mark} "), colour)));
        }
    }

    fn timing(&mut self, sitting: &Sitting, attempt: &Attempt) {
        self.rule(sitting.topic.name());
        self.write(sitting.topic.lesson(sitting.session.rules), Style::new());
        if sitting.reply.is_some() {
            self.rule("by frame");
            let (first, last) = attempt.window.clone().into_inner();
            let pressed = sitting.pressed().map_or("none".into(), |frame| frame.to_string());
            let (_, colour) = mark(sitting.is_right() == Some(true));
            self.line([Span::raw(format!("the window  {first} to {last}"))]);
            self.line([Span::raw("your press  "), Span::styled(pressed, colour).bold()]);
            let window = Span::styled("⠒⠒ ◆◆", ColourRole::Alert);
            self.line([window, Span::styled(" mark the window", ColourRole::Muted)]);
        }
        self.conditions(sitting);
    }

    fn conditions(&mut self, sitting: &Sitting) {
        if sitting.speed < 0 {
            self.write(&format!("slow motion: 1/{}×", 1 << -sitting.speed), ColourRole::Accent);
        }
        if sitting.is_retry {
            self.write("a retry: it isn't scored", ColourRole::Accent);
        }
    }

    fn question(&mut self, question: &Question, chosen: Option<Answer>) {
        // In a large window, the line under the scene is far from the answers.
        if self.is_tall {
            take_rows(&mut self.area, 1);
            self.write(&question.text, Style::new().bold());
        }
        // However small the window, the answers keep their rows.
        let kept = self.area.height.min(question.choices.len() as u16 + 1);
        self.area.height -= kept;
        self.rule("in view");
        for measurement in &question.measurements {
            let bullet = Area { width: self.area.width.min(2), ..self.area };
            draw_lines([Line::styled("·", ColourRole::Muted)], bullet, self.buffer);
            let mut rest =
                Area { x: bullet.right(), width: self.area.width - bullet.width, ..bullet };
            write(measurement, Style::new(), &mut rest, self.buffer);
            (self.area.y, self.area.height) = (rest.y, rest.height);
        }
        take_rows(&mut self.area, (!self.is_tall).into());
        self.area.height += kept;
        self.rule(if question.choices.contains(&Answer::Always) {
            "it gets across"
        } else {
            "first it will"
        });
        for (number, &answer) in (1..).zip(question.choices) {
            match chosen {
                None => self
                    .button(Some(number), |panel| panel.answer(key(number), answer, Style::new())),
                Some(chosen) if answer == chosen || answer == question.answer => {
                    self.marked(answer, question)
                }
                Some(_) => self.answer("   ".into(), answer, ColourRole::Muted.style()),
            }
        }
    }

    fn answer(&mut self, key: Span, answer: Answer, style: Style) {
        let name = Span::styled(format!(" {:<11}", answer.name()), style).bold();
        self.line([key, name, Span::styled(answer.meaning(), ColourRole::Muted)]);
    }

    fn marked(&mut self, answer: Answer, question: &Question) {
        let (mark, colour) = mark(answer == question.answer);
        let mark = Span::styled(format!(" {mark} "), colour.style().reversed());
        self.answer(mark, answer, colour.style());
    }

    fn explanation(&mut self, sitting: &Sitting, question: &Question, chosen: Answer) {
        if self.is_tall {
            self.question(question, Some(chosen));
        } else {
            if chosen != question.answer {
                self.marked(chosen, question);
            }
            self.marked(question.answer, question);
        }
        self.rule("why");
        self.write(&question.reason, Style::new());
        self.rule(sitting.topic.name());
        self.write(question.lesson, Style::new());
        self.conditions(sitting);
    }

    /// If there is room left.
    fn next(&mut self) {
        let gap = self.area.height > 1;
        take_rows(&mut self.area, gap.into());
        self.button(None, |panel| panel.line([key(Drill::Space), Span::raw(" next round")]));
    }
}

fn key(name: impl std::fmt::Display) -> Span<'static> {
    Span::styled(format!(" {name} "), ColourRole::Ghost.style().reversed().bold())
}
