//! The sets of rules that a replay can play under.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// As the article has them. Their frames never change.
    #[default]
    Article,
    /// With the five places where the game is known to differ.
    Revised,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Article, Self::Revised];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Article => "article",
            Self::Revised => "revised",
        }
    }
}

impl std::str::FromStr for Rules {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |rules: &Self| rules.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or("the rules are `article` or `revised`")
    }
}
