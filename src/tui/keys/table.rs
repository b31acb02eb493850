//! The table. A line is an action, its command, and one or more rows of keys with their help.

use super::input::Arrow::{Down, Left, Right, Up};
use super::input::Key::{
    Alt, AltBackspace, Arrow, BackTab, Backspace, Char, Ctrl, Delete, End, Enter, Esc, Home,
    PageDown, PageUp, Shift, Tab, WordArrow,
};
use super::sections;

impl Context {
    /// Under whatever mode is active.
    pub const VIEWER: [Self; 6] =
        [Self::Play, Self::Look, Self::Edit, Self::Takes, Self::Files, Self::Always];

    /// In a prompt or a question, `:` opens no command line.
    pub fn has_commands(self) -> bool {
        !matches!(self, Self::Typing | Self::Answer)
    }
}

sections! {
    Play "Playing" {
        Toggle "play" [Char(' '), Char('p')] "play or pause";
        Step "step N" [Arrow(Left) => "-1", Arrow(Right) => "1", Char(',') => "-1", Char('.') => "1"] "one frame back or on"
            [Shift(Left) => "-10", Shift(Right) => "10", Char('<') => "-10", Char('>') => "10"] "ten frames";
        Skip "skip SECONDS" [PageUp => "-5", PageDown => "5"] "five seconds back or on";
        First "first" [Home] "the first frame";
        Last "last" [End] "the last frame";
        Event "event back|on" [Char('[') => "back", Char(']') => "on"] "previous or next event or mark";
        GoTo "go [FRAME]" [Char('g')] "go to 1234, 0:24.68, +50 or 80%";
        Reversal "reversal" [Char('n')] "next frame where Space would reverse";
        Find "find [TEXT]" [Char('/')] "search the events and captions";
        Match "match back|on" [Char('(') => "back", Char(')') => "on"] "previous or next match";
        Speed "speed slower|faster" [Char('-') => "slower", Char('+') => "faster", Char('=') => "faster"] "from 1/16 to 32 times";
        Backward "backward" [Char('r')] "play backward, or forward again";
        Loop "loop" [Char('b')] "loop: set A, set B, clear";
    }
    Look "Looking" {
        Why "why" [Char('w')] "the probes, the pixel, the reason";
        Fan "fan" [Char('F')] "fan out the paths of other seeds";
        Zoom "zoom in|out|all" [Char('z') => "in", Char('Z') => "out", Char('0') => "all"] "zoom in; zoom out; the whole map";
        Pan "pan DIRECTION" [Char('h') => "left", Char('j') => "down", Char('k') => "up", Char('l') => "right"] "pan left, down, up, right";
        Camera "camera" [Char('f')] "follow the animal again";
        Select "select" [Tab] "select the next animal";
        Timeline "timeline in|out|all" [Char('}') => "in", Char('{') => "out"] "zoom the timeline in or out";
        Panel "panel" [Char('i')] "hide or show the side panel";
        Glyphs "glyphs" [Char('G')] "braille, half blocks or ASCII";
        Hide "hide" [] "hide or show the future";
    }
    Edit "Changing a replay" {
        Record "record" [Char('R')] "record from this frame";
        Retry "retry" [Char('Y')] "release it again, with new luck";
        Inputs "inputs" [Char('e')] "edit the list of inputs and marks";
        Pencil "pencil" [Char('P')] "the pencil: add or remove land";
        Solve "solve [TARGET]" [Char('S')] "find the animal's best Space frames";
        Plan "plan [ANIMAL]" [] "show where to stand";
        Aim "aim X,Y" [] "put the aim or the pencil there";
        Target "target X,Y [HP]" [] "place a target, or change its hp";
        Mark "mark [TEXT]" [Char('m')] "caption this frame";
        Caption "caption [TEXT]" [Char('M')] "edit the caption on show";
        Title "title [TEXT]" [Char('T')] "set the title";
        Seed "seed [N]" [Char('y')] "set the seed";
        Rules "rules article|revised" [] "set the rules";
        Shift "shift N" [] "insert or remove frames here";
        Undo "undo" [Char('u')] "undo";
        Redo "redo" [Char('U')] "redo";
    }
    Takes "Takes" {
        Panel "takes" [Char('V')] "the list of takes";
        Keep "keep NAME" [] "keep a copy of this take";
        Show "take NAME" [] "switch to a take";
        Drop "drop NAME" [] "delete a take";
        Rename "rename [NAME]" [] "rename this take";
        Main "main" [] "make this take the main one";
        Ghost "ghost [NAME]" [] "play a take, or all, as ghosts";
    }
    Files "Files and sharing" {
        Next "next" [Ctrl('n')] "the next replay in the list";
        Previous "previous" [Ctrl('p')] "the previous replay in the list";
        Export "export FILE" [] "write a .png, .gif, .cast or .ron";
        Copy "copy" [] "copy the replay to the clipboard";
        Link "link" [] "copy the ssh line for this frame";
        Follow "follow" [] "go back to following the host";
        Back "back" [Esc] "stop what is running; go back";
    }
    Always "Anywhere" {
        Command "command" [Char(':')] "type a command; Tab completes it";
        Help "help" [Char('?')] "help";
        Open "open [FILE]" [Char('o')] "the list of replays, maps and drills";
        PlayAll "play-all" [] "play the list's replays in turn";
        Drill "drill [timing|predict]" [] "practise";
        Save "save" [Char('s')] "save";
        SaveAs "save-as [FILE]" [Char('A')] "save under another name";
        Recover "recover" [Char('O')] "recover work that was left unsaved";
        Suspend "suspend" [Ctrl('z')] "go back to the shell for now";
        Redraw "redraw" [Ctrl('l')] "draw the screen again";
        Quit "quit" [Char('q'), Ctrl('c')] "quit";
    }
    Record "While recording" {
        Space "space" [Char(' ')] "release it; after that, its Space";
        Release "release add|replace" [] "release it; or in place of another";
        Animal "animal NAME" [Char('1') => "sheep", Char('2') => "skunk", Char('3') => "mole", Char('4') => "old woman", Char('5') => "Sally Army", Char('6') => "cow"] "choose the animal";
        Another "another" [Char('a')] "aim another animal now";
        Stop "stop" [Esc] "stop aiming early; stop recording";
    }
    Aim "While aiming" {
        Move "move DIRECTION" [Arrow(Left) => "left", Arrow(Right) => "right", Arrow(Up) => "up", Arrow(Down) => "down"] "along the ground, or into the air";
        Nudge "nudge DIRECTION" [Char('H') => "left", Char('J') => "down", Char('K') => "up", Char('L') => "right", Shift(Left) => "left", Shift(Right) => "right", Shift(Up) => "up", Shift(Down) => "down"] "move one pixel";
        Ground "ground" [Char('d')] "down to the next ground";
        Flip "flip" [Char('x')] "face the other way";
        Herd "herd" [Char('c')] "how many cows";
        Velocity "velocity [X,Y]" [Char('v')] "the drop velocity";
        Target "target-here" [Char('t')] "place or remove a target";
    }
    Pencil "With the pencil" {
        Move "move DIRECTION" [Arrow(Left) => "left", Arrow(Right) => "right", Arrow(Up) => "up", Arrow(Down) => "down"] "move";
        Nudge "nudge DIRECTION" [Char('H') => "left", Char('J') => "down", Char('K') => "up", Char('L') => "right", Shift(Left) => "left", Shift(Right) => "right", Shift(Up) => "up", Shift(Down) => "down"] "move one pixel";
        Add "add" [Enter, Char(' ')] "add land";
        Remove "remove" [Char('x'), Delete, Backspace] "remove land";
        Brush "brush" [Char('c')] "the next size of brush";
        Size "size [SIZE]" [Char('C')] "any brush, as 7; or a box, as 7x4";
        Shape "shape" [Char('v')] "start a line; a rectangle; neither";
        Done "done" [Esc] "drop the shape; put the pencil away";
    }
    Inputs "In the list of inputs" {
        Select "row N" [Arrow(Up) => "-1", Arrow(Down) => "1", PageUp => "-20", PageDown => "20"] "select";
        Retime "retime N" [Arrow(Left) => "-1", Arrow(Right) => "1"] "one frame earlier or later"
            [Shift(Left) => "-10", Shift(Right) => "10", Char('<') => "-10", Char('>') => "10"] "ten frames";
        Together "together" [Char('t')] "a release moves with its Spaces";
        Marks "marks" [Char('\'')] "list the marks, or the inputs again";
        Jump "jump" [Enter] "go to its frame";
        Nudge "nudge DIRECTION" [Char('H') => "left", Char('J') => "down", Char('K') => "up", Char('L') => "right"] "move a release or a stroke one pixel";
        Animal "animal NAME" [Char('1') => "sheep", Char('2') => "skunk", Char('3') => "mole", Char('4') => "old woman", Char('5') => "Sally Army", Char('6') => "cow"] "change the animal";
        Flip "flip" [Char('x')] "change the facing";
        Herd "herd" [Char('c')] "change the herd";
        Velocity "velocity [X,Y]" [Char('v')] "change the velocity";
        Insert "insert space|release" [Char('i') => "space", Char('I') => "release"] "insert one at this frame";
        Delete "delete" [Char('d'), Delete, Backspace] "delete";
        Close "close" [Esc] "close the list";
    }
    TakeList "In the list of takes" {
        Select "row N" [Arrow(Up) => "-1", Arrow(Down) => "1"] "select";
        Switch "switch" [Enter] "switch to it";
        Ghost "toggle-ghost" [Char('x')] "play it as a ghost, or stop";
        Rename "name [NAME]" [Char('c')] "name it, which saves an automatic one";
        Main "make-main" [Char('!')] "make it the main take";
        Delete "delete" [Char('d'), Delete, Backspace] "delete";
        Close "close" [Esc] "close the list";
    }
    Plan "Choosing where to stand" {
        Select "row N" [Arrow(Up) => "-1", Arrow(Down) => "1"] "select a spot";
        Choose "choose" [Enter] "aim from there";
        Animal "animal NAME" [Char('1') => "sheep", Char('2') => "skunk", Char('3') => "mole", Char('4') => "old woman", Char('5') => "Sally Army", Char('6') => "cow"] "only this animal; again for all";
        Near "near" [Char('a')] "only near the aim, or anywhere";
        Target "next-target" [Char('t')] "the next target";
        Close "close" [Esc] "go back";
    }
    Drill "In a drill" {
        Space "space" [Char(' ')] "the animal's Space; the next round";
        Answer "answer N" [Char('1') => "1", Char('2') => "2", Char('3') => "3", Char('4') => "4", Char('5') => "5", Char('6') => "6", Char('7') => "7"] "give that answer";
        Next "next-round" [Enter] "the next round";
        Again "again" [Char('a')] "show the answer again";
        Retry "retry" [Char('r')] "try this round again, unscored";
        Slow "slow" [Char('-')] "half speed, a quarter, full speed";
        Open "open-round" [Char('e')] "open this round as a replay";
        Leave "leave" [Esc] "leave, with a summary";
    }
    List "In the help and the list of replays" {
        Move "row N" [Arrow(Up) => "-1", Arrow(Down) => "1", Char('k') => "-1", Char('j') => "1"] "move"
            [PageUp => "-10", PageDown => "10"] "move further"
            [Home => "-1000000", End => "1000000"] "the first or the last";
        Choose "choose" [Enter, Arrow(Right), Char(' ')] "open; the next page";
        Parent "up" [Arrow(Left), Backspace] "the folder above; the page before";
        Filter "filter [TEXT]" [Char('/')] "only the names with this in them";
        Close "close" [Esc] "close";
    }
    Typing "In a prompt" {
        Accept "accept" [Enter] "accept";
        Cancel "cancel" [Esc, Ctrl('c')] "cancel";
        Complete "complete" [Tab => "on", BackTab => "back"] "complete a command, a take or a path";
        Recall "recall" [Arrow(Up) => "back", Arrow(Down) => "on"] "earlier and later commands";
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
