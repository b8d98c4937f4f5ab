//! Chooses the table for someone who wants to sit down or watch.

use super::listings::Listings;
use crate::command::Setting;
use crate::engine::message::{
    Listing, Opening, Refusal, Seek, SeekRequest, Seeker, TableId, TableNumber,
};
use crate::games::{BadOption, GameKind, OptionSpec, Options, table_options};

pub enum Choice {
    Enter {
        table: TableId,
        options: Options,
        watching: bool,
    },
    /// With no number, any that is free.
    Open {
        number: Option<TableNumber>,
        game: GameKind,
        options: Options,
        opening: Opening,
    },
}

/// `announced` is the table that the seeker was last told of.
pub fn choose(
    seek: Seek,
    seeker: &Seeker,
    announced: Option<TableNumber>,
    listings: &Listings,
) -> Result<Choice, Refusal> {
    match seek {
        Seek::Open { game, settings, opening } => match &seeker.here {
            Some(here) if here.game == game && opening == Opening::Wait && settings.is_empty() => {
                Err(Refusal::AlreadyThere(here.number))
            }
            _ => open(None, game, &settings, opening),
        },
        Seek::QuickMatch(game) => match listings.quick_match(game) {
            Some(number) => enter(number, &[], false, listings),
            None => open(None, game, &game.bounded(&[]), Opening::Quick),
        },
        Seek::Join { number: Some(number), settings } => enter(number, &settings, false, listings),
        Seek::Join { number: None, settings } => {
            enter(pick(seeker, announced, listings)?, &settings, false, listings)
        }
        Seek::Watch { number, settings } => enter(number, &settings, true, listings),
        Seek::JoinOrOpen(request) => {
            let SeekRequest { game, mut number, takes_any, least_turn_seconds, own, if_new } =
                *request;
            let suits = |listing: &Listing| {
                listing.game == game
                    && listing.turn_seconds.is_none_or(|seconds| seconds >= least_turn_seconds)
            };
            if number.is_none() && takes_any {
                number = listings
                    .open_of(game)
                    .find(|&number| listings.get(number).is_some_and(|listing| suits(listing)));
            }
            match number.and_then(|number| listings.get(number)) {
                Some(listing) if suits(listing) => enter(listing.number, &own, false, listings),
                Some(_) => Err(Refusal::NoSuchTable),
                None => open(number, game, &[own, if_new].concat(), Opening::Wait),
            }
        }
    }
}

/// The table for a bare `join`.
fn pick(
    seeker: &Seeker,
    announced: Option<TableNumber>,
    listings: &Listings,
) -> Result<TableNumber, Refusal> {
    let here = seeker.here.as_ref().map(|listing| listing.number);
    if let Some(watched) = here
        && seeker.watching
    {
        return Ok(watched);
    }
    let announced = announced.filter(|&number| listings.is_open(number));
    let other = announced.into_iter().chain(listings.open()).find(|&number| Some(number) != here);
    other.ok_or(here.map_or(Refusal::NoOpenTable, Refusal::AlreadyThere))
}

fn enter(
    number: TableNumber,
    typed: &[Setting],
    watching: bool,
    listings: &Listings,
) -> Result<Choice, Refusal> {
    let listing = listings.get(number).ok_or(Refusal::NoSuchTable)?;
    let options = parse_options(listing.game, typed, &table_options::for_entering(listing.game))?;
    Ok(Choice::Enter { table: listing.id, options, watching })
}

fn open(
    number: Option<TableNumber>,
    game: GameKind,
    typed: &[Setting],
    opening: Opening,
) -> Result<Choice, Refusal> {
    let options = parse_options(game, typed, &table_options::for_table(game))?;
    Ok(Choice::Open { number, game, options, opening })
}

fn parse_options(
    game: GameKind,
    typed: &[Setting],
    valid: &[&'static OptionSpec],
) -> Result<Options, Refusal> {
    Options::parse(typed, valid).map_err(|bad| match bad {
        BadOption::Key { valid } => Refusal::UnknownOption {
            game,
            valid: valid.iter().map(|spec| spec.name().to_owned()).collect(),
        },
        BadOption::Value(spec) => Refusal::BadOptionValue { game, key: spec.name().to_owned() },
    })
}
