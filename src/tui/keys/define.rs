//! The macro that turns the table into types and entries.

/// Makes an enum of commands for each section; `Command` and `Context` from them all; `SECTIONS`,
/// which is the table as data; and `with_handlers!`, which the viewer expands where the handlers'
/// names are in scope.
macro_rules! define_commands {
    ($($section:ident $title:literal $(for $owner:ty)? {$(
        $variant:ident $(($argument:ty))? $($usage:literal)?
        $(needs($($need:ident),+))?
        $(when($when:ident))?
        $(click($second_click:ident))?
        $([$($key:expr $(=> $bound:expr)?),*] $help:literal)*
        $(menu $(($preset:expr))? $menu_title:literal $menu_words:literal $(under $heading:ident)?)*
        => $handler:expr;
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

        pub static SECTIONS: std::sync::LazyLock<Vec<Section<Command, Context>>> =
            std::sync::LazyLock::new(|| vec![$(Section {
                title: $title,
                context: Context::$section,
                entries: vec![$(Entry {
                    context: Context::$section,
                    name: name!($section::$variant $(($argument))?, $($usage)?),
                    second_click: [$(SecondClick::$second_click,)? SecondClick::Ignored][0],
                    rows: vec![$(KeyRow {
                        keys: vec![$(($key, $section::$variant $(($bound))?.into())),*],
                        help: $help,
                    }),*],
                    menu: vec![$(MenuItem {
                        command: $section::$variant $(($preset))?.into(),
                        title: $menu_title,
                        words: $menu_words,
                        heading: [$(MenuHeading::$heading,)? MenuHeading::Rest][0],
                    }),*],
                    is_for: |command| matches!(command, Command::$section($section::$variant { .. })),
                }),+],
            }),+]);

        /// Calls the macro `$then` with each entry's needs, its rule and its handler.
        macro_rules! with_handlers {
            ($then:ident) => {
                $then! {$($section [$($owner)?] {$(
                    $variant $(($argument))? [$($($need)+)?] [$($when)?] $handler;
                )+})+}
            };
        }
        pub(in crate::tui) use with_handlers;
    };
}

/// An entry's typed name, if it has one. Only then must its argument be one that can be typed.
macro_rules! name {
    ($section:ident::$variant:ident $(($argument:ty))?,) => {
        None
    };
    ($section:ident::$variant:ident $(($argument:ty))?, $usage:literal) => {
        Some(Name {
            usage: $usage,
            parse: |_text| Ok($section::$variant $((<$argument>::parse(_text)?))?.into()),
            completion: || None$(.or(Some(<$argument>::completion())))?,
        })
    };
}

pub(super) use {define_commands, name};
