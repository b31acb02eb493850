//! `:`, with completion and help from the key table.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::line::LineEditor;
use super::{Done, Layer, Step};
use crate::file;
use crate::scene::ColourRole;
use crate::sim::Kind;
use crate::tui::keys::{self, Action, Command, Context, Hint, SECTIONS, Takes, Typing, argument};
use crate::tui::player::Player;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::text::{draw_lines, inset, padded, write_rule};

const MOST_REMEMBERED: usize = 100;
const MENU_ROWS: u16 = 8;

pub struct CommandLine {
    /// Those in force under it.
    contexts: Vec<Context>,
    line: LineEditor,
    /// How many commands back the arrows have gone.
    recalled: usize,
}

impl CommandLine {
    pub fn new(contexts: Vec<Context>) -> Self {
        Self { contexts, line: LineEditor::default(), recalled: 0 }
    }

    fn named(&self, name: &str) -> Option<&'static Command> {
        keys::commands(&self.contexts).find(|command| command.name().eq_ignore_ascii_case(name))
    }

    /// Those with no key come first, since this is the only place to find them.
    fn starting_with(&self, start: &str) -> Vec<&'static Command> {
        let is_first = |command: &Command| {
            self.named(command.name()).is_some_and(|it| it.action == command.action)
        };
        let fits = |command: &&Command| {
            command.name().starts_with(&start.to_lowercase()) && is_first(command)
        };
        let mut commands: Vec<_> = keys::commands(&self.contexts).filter(fits).collect();
        commands.sort_by_key(|it| (it.name() != start, it.keys().next().is_some(), it.name()));
        commands
    }

    /// By its name, or by a start that only it has.
    fn find(&self, name: &str) -> Result<&'static Command, String> {
        let elsewhere = SECTIONS.iter().filter(|section| section.context.has_commands());
        let mut elsewhere = elsewhere.filter(|it| it.commands.iter().any(|it| it.name() == name));
        match (self.named(name), elsewhere.next(), &self.starting_with(name)[..]) {
            (Some(command), ..) | (None, None, &[command]) => Ok(command),
            (None, Some(section), _) => Err(format!(
                "`{name}` doesn't work here; the help has it under \"{}\".",
                section.title
            )),
            (None, None, [_, _, ..]) => Err(format!("Several commands start with `{name}`.")),
            (None, None, []) => {
                let near = file::misspelt(name, keys::commands(&self.contexts).map(Command::name));
                let guess = near.map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default();
                Err(format!("There is no command `{name}`.{guess}"))
            }
        }
    }

    fn completions(&self, player: &Player, typed: &str) -> Vec<String> {
        let Some((name, start)) = typed.trim_start().split_once(' ') else {
            let gap = |command: &Command| if command.takes_an_argument() { " " } else { "" };
            let commands = self.starting_with(typed.trim_start()).into_iter();
            return commands.map(|command| format!("{}{}", command.name(), gap(command))).collect();
        };
        let Ok(command) = self.find(name) else {
            return Vec::new();
        };
        let words: Vec<String> = match command.action {
            // A visitor has no business with this machine's folders.
            _ if command.usage.contains("FILE") && player.access().may_write() => {
                return file::complete_path(start)
                    .iter()
                    .map(|path| format!("{name} {path}"))
                    .collect();
            }
            Action::Takes(Takes::Show | Takes::Drop | Takes::Ghost) => {
                player.document.takes().iter().map(|take| take.name.clone()).collect()
            }
            _ if command.usage.contains("ANIMAL") => {
                Kind::ALL.map(|kind| kind.name().into()).into()
            }
            _ if command.choices().next().is_some() => {
                command.choices().map(String::from).collect()
            }
            _ => command.keys().filter_map(|(_, argument)| argument.map(String::from)).collect(),
        };
        let fitting =
            words.iter().filter(|word| word.to_lowercase().starts_with(&start.to_lowercase()));
        fitting.map(|word| format!("{name} {word}")).collect()
    }

    fn accept(&self, player: &mut Player) -> Done {
        let typed = self.line.text().trim().trim_start_matches(':');
        if typed.is_empty() {
            return Ok(Step::close());
        }
        let (name, argument) =
            typed.split_once(' ').map_or((typed, None), |(name, rest)| (name, Some(rest.trim())));
        let command = self.find(name)?;
        if argument.is_some() && !command.takes_an_argument() {
            return Err(format!("Nothing follows `{}`.", command.name()));
        }
        let remembered = &mut player.settings.commands;
        remembered.retain(|earlier| earlier != typed);
        remembered.insert(0, typed.into());
        remembered.truncate(MOST_REMEMBERED);
        Ok(Step::Run(command.action, argument.map(String::from)).after_closing())
    }

    fn describe(&self, command: &Command) -> [String; 3] {
        let key = keys::keys_in_force(command.action, 2, &self.contexts).unwrap_or_default();
        [command.usage.into(), command.rows[0].help.into(), key]
    }

    /// What could be meant, and which of those Tab has got to.
    fn menu(&self) -> (Vec<[String; 3]>, Option<usize>) {
        let typed = self.line.text().trim_start();
        let entry = |line: &String| match line.trim_end().split_once(' ') {
            None => self.named(line.trim_end()).map(|it| self.describe(it)).unwrap_or_default(),
            Some((_, argument)) => [argument.into(), String::new(), String::new()],
        };
        match (self.line.completions(), typed.split_once(' ')) {
            (Some((lines, chosen)), _) => (lines.iter().map(entry).collect(), Some(chosen)),
            (None, Some((name, _))) => {
                (self.find(name).iter().map(|it| self.describe(it)).collect(), None)
            }
            (None, None) => {
                (self.starting_with(typed).iter().map(|it| self.describe(it)).collect(), None)
            }
        }
    }
}

impl Layer for CommandLine {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Typing, Context::Always]
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done {
        match action {
            Action::Typing(Typing::Cancel) => return Ok(Step::close()),
            Action::Typing(Typing::Accept) => return self.accept(player),
            Action::Typing(Typing::Complete) => {
                let lines = self.completions(player, self.line.text());
                self.line.complete(argument::is_onward(argument)?, |_| lines);
            }
            Action::Typing(Typing::Recall) => {
                let (earlier, by) = (
                    &player.settings.commands,
                    if argument::is_onward(argument)? { -1 } else { 1 },
                );
                self.recalled = self.recalled.saturating_add_signed(by).min(earlier.len());
                self.line.set(self.recalled.checked_sub(1).map_or("", |index| &earlier[index]));
            }
            Action::Typing(edit) => self.line.edit(edit),
            _ => return Ok(Step::Pass),
        }
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            (Typing::Accept.into(), 1, "run"),
            (Typing::Complete.into(), 1, "complete"),
            (Typing::Recall.into(), 1, "earlier"),
            (Typing::Cancel.into(), 1, "cancel"),
        ]
    }

    fn draw(&mut self, player: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
        let ((mut menu, chosen), room) = (self.menu(), layout.middle());
        menu.iter_mut().for_each(|[.., key]| *key = player.settings.spelt(std::mem::take(key)));
        if !menu.is_empty() && !layout.caption.is_empty() {
            let rows =
                (menu.len().min(MENU_ROWS.max(room.height / 2).into()) as u16 + 1).min(room.height);
            let area = Area { y: room.bottom() - rows, height: rows, ..room };
            Clear.render(area, buffer);
            let mut area = inset(area);
            let first = page_start(chosen.unwrap_or(0), rows.saturating_sub(1));
            let more = menu.len().saturating_sub(first + usize::from(rows.saturating_sub(1)));
            let title =
                if more > 0 { format!("commands, and {more} more") } else { "commands".into() };
            write_rule(&title, &mut area, buffer);
            let lines = menu.iter().enumerate().skip(first).map(|(index, [usage, help, key])| {
                let style =
                    if Some(index) == chosen { Style::new().reversed() } else { Style::new() };
                let usage = padded(usage, if help.is_empty() { area.width.into() } else { 24 });
                let help = Span::styled(padded(&format!(" {help}"), 42), ColourRole::Muted);
                Line::from_iter([Span::styled(usage, style), help, Span::raw(key.as_str()).bold()])
            });
            draw_lines(lines, area, buffer);
        }
        self.line.draw(":", "", layout, buffer)
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn type_text(&mut self, text: &str) {
        self.line.insert(text);
    }

    fn complain(&mut self, complaint: &str) -> bool {
        self.line.complaint = Some(complaint.into());
        true
    }
}
