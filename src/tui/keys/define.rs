//! The macro that turns the table into types and entries.

/// Makes an enum of commands for each section; `Command` and `Context` from them all; `SECTIONS`,
/// the same as data; and `mode_opened_by!`, which `modes` expands where its types are known.
macro_rules! define_commands {
    ($($section:ident $title:literal {$(
        $variant:ident $(($argument:ty))? $usage:literal
        $(needs($($need:ident),+))?
        $(opens($mode:path))?
        $([$($key:expr $(=> $bound:expr)?),*] $help:literal)+
        $(menu $(($preset:expr))? $menu_title:literal $menu_words:literal)*;
    )+})+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Command { $($section($section)),+ }

        /// A section of the table. Several are in force at once, and the first that has a key or a
        /// name gets it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Context { $($section),+ }

        $(
            #[derive(Clone, Debug, PartialEq)]
            pub enum $section { $($variant $(($argument))?),+ }

            impl From<$section> for Command {
                fn from(command: $section) -> Self {
                    Self::$section(command)
                }
            }

            impl std::fmt::Display for $section {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    Command::from(self.clone()).fmt(f)
                }
            }
        )+

        pub static SECTIONS: std::sync::LazyLock<Vec<Section>> = std::sync::LazyLock::new(|| {
            vec![$(Section {
                title: $title,
                context: Context::$section,
                entries: vec![$(Entry {
                    context: Context::$section,
                    usage: $usage,
                    needs: &[$($(Need::$need),+)?],
                    rows: vec![$(KeyRow {
                        keys: vec![$(($key, $section::$variant $(($bound))?.into())),*],
                        help: $help,
                    }),+],
                    menu: vec![$(MenuItem {
                        command: $section::$variant $(($preset))?.into(),
                        title: $menu_title,
                        words: $menu_words,
                    }),*],
                    parse: |_text| Ok($section::$variant $((<$argument>::parse(_text)?))?.into()),
                    completion: || None$(.or(Some(<$argument>::completion())))?,
                    is_for: |command| matches!(command, Command::$section($section::$variant { .. })),
                }),+],
            }),+]
        });

        macro_rules! mode_opened_by {
            ($command:expr) => {
                match $command {
                    $($($(
                        crate::tui::keys::Command::$section(
                            crate::tui::keys::$section::$variant { .. }
                        ) => Some(Box::<$mode>::default()),
                    )?)+)+
                    _ => None,
                }
            };
        }
        pub(in crate::tui) use mode_opened_by;
    };
}

pub(super) use define_commands;
