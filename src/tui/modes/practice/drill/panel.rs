//! The question, the answers and the score, in words.

use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::run::{DrillRun, GET_READY, PlayersMove};
use crate::drill::{self, Answer, DrillSchedule, Prediction, Round, TimingRound};
use crate::scene::ColourRole;
use crate::tui::keys::{Drill, Hint};
use crate::tui::modes::practice::marks_line;
use crate::tui::modes::practice::trying::{mark, verdict_line};
use crate::tui::stage::Stage;
use crate::tui::widgets::page::Page;

/// With this many rows, there is room for blank ones.
const TALL_ROWS: usize = 26;

/// The line under the scene.
pub fn status(run: Option<&DrillRun>, stage: &Stage) -> Line<'static> {
    let Some(run) = run else {
        return Line::from("Which will you train: the thumb, or the eye?").bold();
    };
    let space = Drill::Space;
    let words = match (&run.round, run.reply) {
        _ if run.awaits_start() => format!("Read the rule. {space} starts the round."),
        (Round::Timing(_), None) if stage.playback.now() < run.starts => {
            let left = (run.starts - stage.playback.now()).div_duration_f32(GET_READY / 3).ceil();
            format!("Get ready… {}", "● ".repeat((left as usize).min(3)))
        }
        (Round::Timing(attempt), None) if stage.world().frame() > attempt.last_frame => {
            "Its chance has gone.".into()
        }
        (Round::Timing(_), None) => {
            let name = stage.subject().map_or("animal", |animal| animal.kind.name());
            format!("Press {space} once, when it would turn the {name}.")
        }
        (Round::Timing(_), Some(_)) => {
            run.ruling().map(|ruling| ruling.verdict.clone()).unwrap_or_default()
        }
        (Round::Predict(question), Some(PlayersMove::Chose(chosen)))
            if chosen != question.answer =>
        {
            format!("No. The answer is: {}.", question.answer.name())
        }
        (Round::Predict(question), Some(_)) => format!("Yes: {}.", question.answer.name()),
        (Round::Predict(question), None) => question.text.clone(),
    };
    match run.is_right() {
        Some(is_right) => verdict_line(is_right, &words),
        None => Line::from(words).bold(),
    }
}

pub fn draw(run: Option<&DrillRun>, page: &mut Page) {
    let mut panel =
        PanelWriter { is_tall: page.height() >= TALL_ROWS, page: page.take(usize::MAX) };
    let Some(run) = run else {
        return panel.menu();
    };
    panel.score(&run.schedule);
    match (&run.round, run.reply) {
        (Round::Timing(attempt), _) => panel.timing(run, attempt),
        (Round::Predict(question), Some(PlayersMove::Chose(chosen))) => {
            panel.explanation(run, question, chosen)
        }
        (Round::Predict(question), _) => panel.question(question, None),
    }
    // The mouse has just given the answer here, far from the buttons at the foot.
    if let Some(PlayersMove::Chose(_)) = run.reply {
        panel.page.skip((panel.page.height() > 1).into());
        panel.page.buttons([Hint::new(Drill::Space, "Next round")]);
    }
}

struct PanelWriter<'a> {
    page: Page<'a>,
    is_tall: bool,
}

impl PanelWriter<'_> {
    fn write(&mut self, text: &str, style: impl Into<Style>) {
        self.page.text(text, style);
    }

    fn line<'a>(&mut self, spans: impl IntoIterator<Item = Span<'a>>) {
        self.page.line(Line::from_iter(spans));
    }

    fn rule(&mut self, title: &str) {
        self.page.skip(self.is_tall.into());
        self.page.rule(title);
    }

    /// A click on whatever `draw` writes gives the answer with that number.
    fn button(&mut self, number: usize, draw: impl FnOnce(&mut PanelWriter)) {
        let is_tall = self.is_tall;
        self.page.clickable(Drill::Answer(number), |page| {
            let mut inner = PanelWriter { page: page.at(page.area), is_tall };
            draw(&mut inner);
            page.area = inner.page.area;
        });
    }

    fn menu(&mut self) {
        self.write("Choose a drill", Style::new().bold());
        for (number, drill) in (1..).zip(drill::Drill::ALL) {
            self.page.skip(1);
            self.button(number, |panel| {
                panel.line([key(number), Span::raw(format!(" {}", drill.name())).bold()]);
                panel.write(&format!("{}.", drill.about()), Style::new());
            });
        }
    }

    fn score(&mut self, schedule: &DrillSchedule) {
        let (right, asked) = schedule.total();
        let streak = schedule.streak();
        let colour = if streak > 0 { ColourRole::Success } else { ColourRole::Muted };
        let rest = format!("  best {}  {right}/{asked}", schedule.best_streak());
        self.line([
            Span::styled(format!("streak {streak}"), colour).bold(),
            Span::styled(rest, ColourRole::Muted),
        ]);
        if self.is_tall || schedule.drill == drill::Drill::Timing {
            self.page.line(marks_line(schedule.results(), self.page.width()));
        }
    }

    fn timing(&mut self, run: &DrillRun, attempt: &TimingRound) {
        self.rule(run.topic.name());
        self.write(run.topic.lesson(run.schedule.rules), Style::new());
        if run.reply.is_some() {
            self.rule("by frame");
            let (first, last) = attempt.window.clone().into_inner();
            let pressed = run.pressed().map_or("none".into(), |frame| frame.to_string());
            let (_, colour) = mark(run.is_right() == Some(true));
            self.line([Span::raw(format!("Space works {first} to {last}"))]);
            self.line([Span::raw("you pressed "), Span::styled(pressed, colour).bold()]);
            let window = Span::styled("⠒⠒ ◆◆", ColourRole::Alert);
            self.line([window, Span::styled(" where it works", ColourRole::Muted)]);
        }
        self.conditions(run);
    }

    fn conditions(&mut self, run: &DrillRun) {
        if run.speed < 0 {
            self.write(&format!("slow motion: 1/{}×", 1 << -run.speed), ColourRole::Accent);
        }
        if run.is_retry {
            self.write("a retry: it isn't scored", ColourRole::Accent);
        }
    }

    fn question(&mut self, question: &Prediction, chosen: Option<Answer>) {
        // In a large window, the line under the scene is far from the answers.
        if self.is_tall {
            self.page.skip(1);
            self.write(&question.text, Style::new().bold());
        }
        // However small the window, the answers keep their rows.
        let kept = self.page.area.height.min(question.choices.len() as u16 + 1);
        self.page.area.height -= kept;
        self.rule("in view");
        for measurement in &question.measurements {
            let area = self.page.area;
            let bullet = Area { width: area.width.min(2), ..area };
            self.page.at(bullet).text("·", ColourRole::Muted);
            let mut rest =
                self.page.at(Area { x: bullet.right(), width: area.width - bullet.width, ..area });
            rest.text(measurement, Style::new());
            let used = area.height - rest.area.height;
            self.page.skip(used.into());
        }
        self.page.skip((!self.is_tall).into());
        self.page.area.height += kept;
        self.rule("it will");
        for (number, &answer) in (1..).zip(question.choices) {
            match chosen {
                None => {
                    self.button(number, |panel| panel.answer(key(number), answer, Style::new()))
                }
                Some(chosen) if answer == chosen || answer == question.answer => {
                    self.marked(answer, question)
                }
                Some(_) => self.answer("   ".into(), answer, ColourRole::Muted.style()),
            }
        }
    }

    fn answer(&mut self, key: Span, answer: Answer, style: Style) {
        self.line([key, Span::styled(format!(" {}", answer.name()), style)]);
    }

    fn marked(&mut self, answer: Answer, question: &Prediction) {
        let (mark, colour) = mark(answer == question.answer);
        let mark = Span::styled(format!(" {mark} "), colour.style().reversed());
        self.answer(mark, answer, colour.style());
    }

    fn explanation(&mut self, run: &DrillRun, question: &Prediction, chosen: Answer) {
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
        self.rule(run.topic.name());
        self.write(question.lesson, Style::new());
        self.conditions(run);
    }
}

fn key(name: impl std::fmt::Display) -> Span<'static> {
    Span::styled(format!(" {name} "), ColourRole::Ghost.style().reversed().bold())
}
