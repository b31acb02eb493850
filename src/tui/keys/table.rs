//! The table of commands. An entry has:
//!
//! - its variant, with the type of its argument, and its name as typed;
//! - `needs(..)`, if it can't always run, and `opens(..)`, if it leads into a mode;
//! - one or more rows of keys, each key with its argument, and their help;
//! - a `menu` line for each thing that the menu lists: its argument, title and other search words.

use super::argument::{
    AimAt, Animals, Argument, ExportTo, FileName, NewInput, Releasing, Row, Seed, TargetAt, Tempo,
    Tip, TryName, Way, Zooming,
};
use super::define::define_commands;
use super::input::Arrow::{Down, Left, Right, Up};
use super::input::Key::{
    Alt, AltBackspace, Arrow, BackTab, Backspace, Char, Ctrl, Delete, End, Enter, Esc, Home,
    PageDown, PageUp, Shift, Tab, WordArrow,
};
use super::worm_at::WormAt;
use super::{Entry, KeyRow, MenuItem, Need, Section, input};
use crate::drill;
use crate::sim::Kind::{self, Cow, Mole, OldWoman, SallyArmy, Sheep, Skunk};
use crate::sim::{Rules, Side, Vector};
use crate::timeline::Address;

impl Context {
    /// The sections that are in force under most modes.
    pub const VIEWER: [Self; 6] =
        [Self::Play, Self::Look, Self::Edit, Self::Tries, Self::Files, Self::Always];

    /// In a prompt or a question, `:` opens no menu, so their commands can't be typed.
    pub fn has_commands(self) -> bool {
        !matches!(self, Self::Typing | Self::Answer)
    }
}

define_commands! {
    Play "Playing" {
        Toggle "play" [Char(' '), Char('p')] "play or pause" menu "Play or pause" "stop start";
        Step(i32) "step N"
            [Arrow(Left) => -1, Arrow(Right) => 1, Char(',') => -1, Char('.') => 1] "one frame back or on"
            [Shift(Left) => -10, Shift(Right) => 10, Char('<') => -10, Char('>') => 10] "ten frames";
        Skip(i32) "skip SECONDS" [PageUp => -5, PageDown => 5] "five seconds back or on";
        First "first" [Home] "the first frame" menu "Go to the start" "rewind beginning";
        Last "last" [End] "the last frame" menu "Go to the end" "result";
        Event(Way) "event back|on" [Char('[') => Way::Back, Char(']') => Way::On] "previous or next event"
            menu(Way::On) "Go to the next event" "hop caption" menu(Way::Back) "Go to the previous event" "hop caption";
        GoTo(Option<Address>) "go [FRAME]" [Char('g') => None] "go to 1234, 0:24.68, +50 or 80%"
            menu(None) "Go to a frame or a time" "jump seek scrub";
        Reversal "reversal" needs(Future) [Char('n')] "next chance to reverse"
            menu "Go to where Space turns it round" "reverse window skunk mole";
        Find(Option<String>) "find [TEXT]" [Char('/') => None] "search the events and captions"
            menu(None) "Search the events" "look caption";
        Match(Way) "match back|on" [Char('(') => Way::Back, Char(')') => Way::On] "previous or next match";
        Speed(Tempo) "speed slower|faster"
            [Char('-') => Tempo::Slower, Char('+') => Tempo::Faster, Char('=') => Tempo::Faster] "slower or faster"
            menu(Tempo::Slower) "Slow motion" "slower" menu(Tempo::Faster) "Faster" "fast forward";
        Backward "backward" [Char('r')] "play backward, or forward again" menu "Play backward" "rewind";
        Loop "loop" [Char('b')] "loop: set A, set B, clear" menu "Loop from here" "repeat clip";
    }
    Look "Looking" {
        Why "why" [Char('w')] "why it did that" menu "Why did it do that?" "explain reason probes pixel";
        Fan "fan" needs(Future) [Char('F')] "its paths with other luck" menu "Show its paths with other luck" "seeds odds chance";
        Zoom(Zooming) "zoom in|out|all"
            [Char('z') => Zooming::In, Char('Z') => Zooming::Out, Char('0') => Zooming::All] "zoom in, out, whole map"
            menu(Zooming::In) "Zoom in" "closer bigger" menu(Zooming::Out) "Zoom out" "smaller"
            menu(Zooming::All) "Show the whole map" "overview";
        Pan(input::Arrow) "pan DIRECTION"
            [Char('h') => Left, Char('j') => Down, Char('k') => Up, Char('l') => Right] "pan left, down, up, right";
        Camera "camera" [Char('f')] "follow the animal again" menu "Follow the animal" "centre";
        Select "select" needs(Animal) [Tab] "select the next animal" menu "Select the next animal" "";
        Timeline(Zooming) "timeline in|out|all" [Char('}') => Zooming::In, Char('{') => Zooming::Out] "zoom the timeline"
            menu(Zooming::In) "Zoom the timeline in" "frames" menu(Zooming::Out) "Zoom the timeline out" "frames";
        Panel "panel" [Char('i')] "hide or show the side panel" menu "Side panel on or off" "hide show";
        Numbers "numbers" [] "show or hide positions, speeds and the seed"
            menu "Numbers on or off" "details position coordinates velocity speed seed";
        Glyphs "glyphs" [Char('G')] "braille, octants, half blocks or ASCII"
            menu "Draw with other characters" "font boxes braille octants ascii";
        Plain "plain" [] "the plain look, or the painted one" menu "Plain look on or off" "colours colors sky theme";
        Hide "hide" [] "hide or show the future" menu "Hide or show the future" "spoilers practise";
    }
    Edit "Changing a replay" {
        New(Option<FileName>) "new [MAP]" [] "start a new shot, on this map or another"
            menu(None) "New shot" "record start aim map";
        TryAgain "try" needs(Release) opens(record::Recording) [Backspace] "try again, with the same luck"
            menu "Try again" "redo timing retry";
        Retry "retry" needs(Release) opens(practice::Practice) [Char('Y')] "try again, with new luck"
            menu "Try again with new luck" "practise practice";
        Record "record" opens(record::Recording) [Char('R')] "take over from this frame"
            menu "Take over from here" "steer";
        Inputs "inputs" opens(inputs::InputList) [Char('e')] "edit the inputs and captions"
            menu "Edit the inputs" "retime timing list marks";
        Pencil "pencil" opens(pencil::Drawing) [Char('P')] "add or remove land" menu "Draw or dig land" "paint erase";
        Solve(Option<usize>) "solve [WORM]" needs(Future) [Char('S') => None] "find the animal's best Spaces";
        Plan(Option<Animals>) "plan [ANIMAL]" needs(Future, Worm) opens(plan::Planning) [] "show where to stand"
            menu(Some(Animals::All)) "Find the best shot" "solve advice where stand odds";
        Aim(AimAt) "aim X,Y" opens(record::Recording) [] "put the aim or the pencil there";
        Worm(Option<WormAt>) "worm [X,Y [HP] [SIDE] [NAME]]" opens(worms::Placing) [Char('W') => None] "place and change worms"
            menu(None) "Place or change worms" "target enemy friend me side team name hp remove";
        Target(TargetAt) "target X,Y [HP]" [] "put a worm exactly there, or change its hp";
        Mark(Option<String>) "mark [TEXT]" [Char('m') => None] "caption this frame"
            menu(None) "Write a caption here" "note comment text";
        Caption(Option<String>) "caption [TEXT]" [Char('M') => None] "edit the caption on show";
        Title(Option<String>) "title [TEXT]" [Char('T') => None] "set the title" menu(None) "Change the title" "name";
        Seed(Option<Seed>) "seed [N]" [Char('y') => None] "set the seed" menu(None) "Change the luck" "random";
        Rules(Rules) "rules article|revised" [] "set the rules"
            menu(Rules::Revised) "Use the Revised rules" "game" menu(Rules::Article) "Use the Article rules" "";
        Goal(Option<String>) "goal [TEXT]" needs(Worm) [] "make this try the answer to a puzzle"
            menu(None) "Make a puzzle of this try" "homework set task";
        NoGoal "no-goal" needs(Goal) [] "make the puzzle an ordinary replay" menu "Make this puzzle an ordinary replay" "";
        Puzzle "puzzle" needs(Goal) opens(practice::Practice) [] "try this puzzle" menu "Try this puzzle" "solve hide";
        Shift(i64) "shift N" [] "insert or remove frames here";
        Undo "undo" [Char('u')] "undo" menu "Undo" "mistake back";
        Redo "redo" [Char('U')] "redo" menu "Redo" "";
    }
    Tries "Tries" {
        Panel "takes" opens(tries::TryPanel) [Char('V')] "the list of tries" menu "All my tries" "compare best delete";
        Keep(Option<String>) "keep NAME" [] "keep a copy of this try" menu(None) "Make a named copy of this try" "";
        Show(TryName) "take NAME" [] "switch to a try";
        Drop(TryName) "drop NAME" [] "delete a try";
        Rename(Option<String>) "rename [NAME]" [] "rename this try" menu(None) "Give this try a name" "";
        Main "main" needs(OtherTries) [] "make the file open on this try" menu "Make the file open on this try" "best keep choose";
        Ghost(Option<TryName>) "ghost [NAME]" needs(OtherTries) [] "play a try, or all, as ghosts"
            menu(None) "Play all tries together" "ghosts compare";
    }
    Files "Files and sharing" {
        Next "next" [Ctrl('n')] "the next replay in the list" menu "Next replay" "";
        Previous "previous" [Ctrl('p')] "the previous replay in the list" menu "Previous replay" "";
        Export(ExportTo) "export FILE" needs(Writing) [] "write a .png, .gif, .cast or .ron"
            menu(ExportTo::Ask("gif")) "Save a GIF" "animation video clip movie"
            menu(ExportTo::Ask("png")) "Save this frame as a picture" "png screenshot image gif"
            menu(ExportTo::Ask("ron")) "Save a copy with its map inside" "pack send ron"
            menu(ExportTo::Ask("cast")) "Save an asciicast" "asciinema";
        Land(Option<FileName>) "land [FILE]" needs(Writing) [] "write the land on show as a map"
            menu(None) "Save the land as a map" "convert pencil png";
        Copy "copy" [] "copy the replay to the clipboard" menu "Copy the replay" "clipboard send";
        Share(Option<String>) "share [ADDRESS:PORT]" needs(Door) [] "start or stop letting others watch over SSH"
            menu(None) "Let a friend watch" "ssh invite live host"
            menu(Some("0.0.0.0:2222".into())) "Let anyone on the network watch" "ssh friend invite other machines";
        Unshare "unshare" needs(Hosting, Door) [] "stop sharing" menu "Stop sharing" "ssh";
        Class "class" needs(Class) opens(class::ClassPanel) [] "each visitor's result at the puzzle"
            menu "See the visitors' results" "coach pupils tries ghosts";
        Link "link" needs(Server) [] "copy the ssh line for this frame" menu "Copy a link to this frame" "invite ssh";
        Follow "follow" needs(Host) [] "go back to following the host" menu "Follow the host" "rejoin live";
        Back "back" [Esc] "stop what is running; go back";
    }
    Always "Anywhere" {
        Menu "command" [Char(':')] "the menu";
        Help "help" [Char('?')] "help" menu "Help" "keys legend symbols";
        Open(Option<FileName>) "open [FILE]" [Char('o') => None] "open a replay, a map or a folder"
            menu(None) "Open a replay or a map" "list load examples files folder";
        PlayAll "play-all" [] "play the list's replays in turn";
        Course "course" [] "open the course's next unsolved puzzle" menu "Learn, with the course of puzzles" "lessons tutorial";
        Drill(Option<drill::Drill>) "drill [timing|predict]" opens(practice::Practice) [] "practise"
            menu(None) "Practise with a drill" "practice train quiz";
        Save "save" needs(Writing) [Char('s'), Ctrl('s')] "save" menu "Save" "write file";
        SaveAs(Option<FileName>) "save-as [FILE]" needs(Writing) [Char('A') => None] "save under another name"
            menu(None) "Save under another name" "as";
        Recover "recover" needs(Draft) [Char('O')] "recover unsaved work" menu "Recover unsaved work" "draft lost";
        Suspend "suspend" needs(Shell) [Ctrl('z')] "go back to the shell for now";
        Redraw "redraw" [Ctrl('l')] "draw the screen again";
        Quit "quit" [Char('q'), Ctrl('c')] "quit" menu "Quit" "exit close leave";
    }
    Ending "At the tour's end" {
        Choose(usize) "choose N" [Char('1') => 1, Char('2') => 2, Char('3') => 3, Char('4') => 4, Char('5') => 5] "what to do next";
    }
    Record "While recording" {
        Space "space" [Char(' ')] "release it; then its Space";
        Release(Releasing) "release add|replace" [] "release it; or in place of another";
        Animal(Kind) "animal NAME"
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "choose the animal";
        Another "another" [Char('a')] "aim another animal now" menu "Aim another animal" "second";
        Stop "stop" [Esc] "stop recording" menu "Stop recording" "done";
    }
    Aim "While aiming" {
        Move(input::Arrow) "move DIRECTION"
            [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "move the aim";
        Nudge(input::Arrow) "nudge DIRECTION"
            [Char('H') => Left, Char('J') => Down, Char('K') => Up, Char('L') => Right,
             Shift(Left) => Left, Shift(Right) => Right, Shift(Up) => Up, Shift(Down) => Down] "move one pixel";
        Ground "ground" [Char('d')] "down to the next ground" menu "Drop to the next ground" "cave below";
        Flip "flip" [Char('x')] "face the other way" menu "Face the other way" "turn left right direction";
        Herd "herd" [Char('c')] "how many cows" menu "More cows" "";
        Velocity(Option<Vector>) "velocity [X,Y]" [Char('v') => None] "the drop velocity" menu(None) "Throw it from a rope" "speed";
        Best "play-best" needs(Future, Worm) [Enter] "record it with its best Spaces, and play it";
        Turn "to-turn" needs(Future) [] "release it where Space can turn it round, and go there"
            menu "Turn it in mid-air" "reverse reversal skunk mole";
        Until(Address) "release-until FRAME" needs(Future) [] "release it, and go to that frame";
        Worm "target-here" [Char('t')] "place or remove a worm at the aim";
    }
    Pencil "With the pencil" {
        Move(input::Arrow) "move DIRECTION"
            [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "move";
        Nudge(input::Arrow) "nudge DIRECTION"
            [Char('H') => Left, Char('J') => Down, Char('K') => Up, Char('L') => Right,
             Shift(Left) => Left, Shift(Right) => Right, Shift(Up) => Up, Shift(Down) => Down] "move one pixel";
        Add "add" [Enter, Char(' ')] "add land";
        Remove "remove" [Char('x'), Delete, Backspace] "remove land";
        Brush "brush" [Char('c')] "the next size of brush" menu "Next size of brush" "bigger";
        Size(Option<Tip>) "size [SIZE]" [Char('C') => None] "a brush, as 7, or a box, as 7x4" menu(None) "Any brush, or a box" "gap";
        Shape "shape" [Char('v')] "a line; a rectangle; neither" menu "Line or rectangle" "slope";
        Done "done" [Esc] "put the pencil away" menu "Put the pencil away" "";
    }
    Inputs "In the list of inputs" {
        Select(Row) "row N"
            [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1), PageUp => Row::By(-20), PageDown => Row::By(20)] "select";
        Retime(i32) "retime N" [Arrow(Left) => -1, Arrow(Right) => 1] "one frame earlier or later"
            [Shift(Left) => -10, Shift(Right) => 10, Char('<') => -10, Char('>') => 10] "ten frames";
        Together "together" [Char('t')] "a release moves with its Spaces" menu "Move a release with its Spaces, or alone" "";
        Marks "marks" [Char('\'')] "list the captions, or the inputs" menu "List the captions, or the inputs" "";
        Jump "jump" [Enter] "go to its frame";
        Nudge(input::Arrow) "nudge DIRECTION"
            [Char('H') => Left, Char('J') => Down, Char('K') => Up, Char('L') => Right] "move it one pixel";
        Animal(Kind) "animal NAME"
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "change the animal";
        Flip "flip" [Char('x')] "change the facing" menu "Face the other way" "turn";
        Herd "herd" [Char('c')] "change the herd" menu "More cows" "";
        Velocity(Option<Vector>) "velocity [X,Y]" [Char('v') => None] "change the velocity" menu(None) "Throw it from a rope" "speed";
        Insert(NewInput) "insert space|release" [Char('i') => NewInput::Space, Char('I') => NewInput::Release] "insert one at this frame"
            menu(NewInput::Space) "Insert a Space here" "add" menu(NewInput::Release) "Insert a release here" "add";
        Delete "delete" [Char('d'), Delete, Backspace] "delete" menu "Delete this one" "remove";
        Close "close" [Esc] "close the list";
    }
    TryList "In the list of tries" {
        Select(Row) "row N" [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1)] "select";
        Switch "switch" [Enter] "switch to it";
        Ghost "toggle-ghost" [Char('x')] "play it as a ghost, or stop";
        Rename(Option<String>) "name [NAME]" [Char('c') => None] "name it, which keeps it for good";
        Main "make-main" [Char('!')] "make the file open on it";
        Delete "delete" [Char('d'), Delete, Backspace] "delete";
        Close "close" [Esc] "close the list";
    }
    ClassList "In the visitors' results" {
        Select(Row) "row N" [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1)] "select a visitor";
        Together "play-together" [Enter] "play their latest tries together";
        Close "close" [Esc] "close the list";
    }
    Worms "While placing worms" {
        Select(Row) "row N" [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1)] "select";
        Move(input::Arrow) "move DIRECTION" [Arrow(Left) => Left, Arrow(Right) => Right] "move it";
        Nudge(input::Arrow) "nudge DIRECTION"
            [Shift(Left) => Left, Shift(Right) => Right, Shift(Up) => Up, Shift(Down) => Down] "one pixel, or to other ground";
        Add "add" [Char('a')] "add a worm";
        Side(Side) "side enemy|friend|me" [Char('1') => Side::Enemy, Char('2') => Side::Friend, Char('3') => Side::Me] "its side";
        Name(Option<String>) "name [NAME]" [Char('c') => None] "name it";
        Hp(Option<usize>) "hp [N]" [Char('v') => None] "its hp";
        Delete "delete" [Char('d'), Delete, Backspace] "remove it";
        Close "close" [Esc, Enter] "go back";
    }
    Plan "While finding the best shot" {
        Select(Row) "row N" [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1)] "select a spot";
        Choose "choose" [Enter] "aim from there";
        Animal(Kind) "animal NAME"
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "only this animal; again for all";
        Toggle(Kind) "tick NAME" [] "add this animal, or leave it out";
        Near "near" [Char('a')] "only near the aim, or anywhere";
        Worm "next-target" [Char('t')] "the next worm";
        Close "close" [Esc] "go back";
    }
    Practice "In a puzzle or in practice" {
        Space "space" [Char(' ')] "release it; its Space; go on";
        Leave "leave" [Esc] "leave";
    }
    Puzzle "In a puzzle" {
        Animal(Kind) "animal NAME"
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "choose the animal, if there is a choice";
        TryAgain "try" [Backspace] "try again" menu "Try this puzzle again" "retry";
        Hint "hint" [Char('H')] "a hint" menu "Give me a hint" "stuck";
        ShowMe "show-me" [Char('S')] "give up, and see the answer" menu "Show me the answer" "give up solution";
        GoOn "go-on" [Enter] "as Space; once it is over, the next puzzle";
        Next "next-puzzle" [Char('N')] "the next puzzle" menu "Next puzzle" "skip";
    }
    Walk "In a puzzle that lets you walk" {
        Move(input::Arrow) "move DIRECTION"
            [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "walk or jump";
        Nudge(input::Arrow) "nudge DIRECTION" [Shift(Left) => Left, Shift(Right) => Right] "walk one pixel";
        Flip "flip" [Char('x')] "face the other way" menu "Face the other way" "turn";
    }
    Drill "In a drill" {
        Space "space" [Char(' ')] "the animal's Space; the next round";
        Answer(usize) "answer N"
            [Char('1') => 1, Char('2') => 2, Char('3') => 3, Char('4') => 4, Char('5') => 5, Char('6') => 6, Char('7') => 7] "give that answer";
        Next "next-round" [Enter] "the next round";
        Again "again" [Char('a')] "show the answer again";
        Retry "retry" [Char('r')] "try this round again, unscored";
        Slow "slow" [Char('-')] "half speed, a quarter, full speed";
        Open "open-round" [Char('e')] "open this round as a replay";
        Leave "leave" [Esc] "leave, with a summary";
    }
    List "In the help and the list of replays" {
        Move(Row) "row N"
            [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1), Char('k') => Row::By(-1), Char('j') => Row::By(1)] "move"
            [PageUp => Row::By(-10), PageDown => Row::By(10)] "move further"
            [Home => Row::By(isize::MIN), End => Row::By(isize::MAX)] "the first or the last";
        Choose "choose" [Enter, Arrow(Right), Char(' ')] "open";
        Parent "up" [Arrow(Left), Backspace] "the folder above";
        Filter(Option<String>) "filter [TEXT]" [Char('/') => None] "only the names with this in them";
        Close "close" [Esc] "close";
    }
    Typing "In the menu and in a prompt" {
        Accept "accept" [Enter] "accept";
        Cancel "cancel" [Esc, Ctrl('c')] "cancel";
        Complete(Way) "complete" [Tab => Way::On, BackTab => Way::Back] "complete a command, a try or a path";
        Select(Row) "select" [Arrow(Up) => Row::By(-1), Arrow(Down) => Row::By(1), PageUp => Row::By(-8), PageDown => Row::By(8)]
            "select in the menu; above its top, earlier commands";
        Left "left" [Arrow(Left), Ctrl('b')] "a letter back";
        Right "right" [Arrow(Right), Ctrl('f')] "a letter on";
        WordLeft "word-left" [WordArrow(Left), Alt('b')] "a word back";
        WordRight "word-right" [WordArrow(Right), Alt('f')] "a word on";
        Start "start" [Home, Ctrl('a')] "to the start";
        End "end" [End, Ctrl('e')] "to the end";
        Erase "erase" [Backspace] "erase a letter";
        Delete "delete" [Delete, Ctrl('d')] "erase the next letter";
        EraseWord "erase-word" [Ctrl('w'), AltBackspace] "cut a word";
        DeleteWord "delete-word" [Alt('d')] "cut the next word";
        EraseToStart "erase-to-start" [Ctrl('u')] "cut to the start";
        DeleteToEnd "delete-to-end" [Ctrl('k')] "cut to the end";
        PutBack "put-back" [Ctrl('y')] "put back what was cut";
    }
    Answer "In a question" {
        Yes "yes" [Char('y'), Char('Y')] "yes";
        No "no" [Char('n'), Char('N')] "no";
        Accept "accept" [Enter] "yes, where that loses nothing";
        Save "save" [Char('s'), Char('S')] "save";
        Delete "delete" [Char('d'), Char('D')] "discard it";
        Quit "quit" [Char('q'), Char('Q'), Ctrl('c')] "quit anyway; a draft is kept";
        Cancel "cancel" [Esc] "go back";
    }
}
