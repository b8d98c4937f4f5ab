//! Cards has no options of its own.

use super::rules::{Cards, Config};
use crate::games::contract::{Configure, Options};

impl Configure for Cards {
    fn config(_: &Options) -> Config {
        Config
    }
}
