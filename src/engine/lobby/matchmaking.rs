//! Chooses the table for someone who wants to sit down or watch.

use std::rc::Rc;

use super::listings::Listings;
use crate::command::{Arrival, Setting, Verb};
use crate::engine::message::{Listing, Opening, Refusal, Seek, SeekRequest, Seeker, TableNumber};
use crate::games::{GameKind, OptionSpec, Options, table_options};

pub enum Choice {
    Enter {
        table: Rc<Listing>,
        arrival: Arrival,
        options: Options,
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
        Seek::QuickMatch { game, settings } => {
            let options = match_options(game, &settings)?;
            let is_own = |listing: &&Rc<Listing>| listings.node_of(listing.number).is_none();
            match listings
                .quick_matches(game)
                .filter(is_own)
                .find(|listing| suits_match(listing, &options, seeker))
            {
                Some(listing) => enter(listing.number, &[], Arrival::Sit, listings),
                None => Ok(Choice::Open { number: None, game, options, opening: Opening::Quick }),
            }
        }
        Seek::Enter { number, arrival, settings } => {
            let number = number.map_or_else(|| pick(seeker, arrival, announced, listings), Ok)?;
            enter(number, &settings, arrival, listings)
        }
        Seek::JoinOrOpen(request) => {
            let is_own = |&number: &TableNumber| listings.node_of(number).is_none();
            let waiting =
                || suitable(&request, listings).find(is_own).filter(|_| request.takes_any);
            match request.number.or_else(waiting).and_then(|number| listings.get(number)) {
                Some(listing) if suits(listing, &request) => {
                    enter(listing.number, &request.own, Arrival::Sit, listings)
                }
                Some(_) => Err(Refusal::NoSuchTable),
                None => {
                    let SeekRequest { game, number, own, if_new, .. } = *request;
                    open(number, game, &[own, if_new].concat(), Opening::Wait)
                }
            }
        }
    }
}

/// The open tables that would do, oldest first.
pub fn suitable(request: &SeekRequest, listings: &Listings) -> impl Iterator<Item = TableNumber> {
    let open = listings.open_of(request.game);
    open.filter(|&number| listings.get(number).is_some_and(|listing| suits(listing, request)))
}

/// The oldest quick match that would do, on any node.
pub fn waiting_match(
    game: GameKind,
    settings: &[Setting],
    seeker: &Seeker,
    listings: &Listings,
) -> Option<TableNumber> {
    let options = match_options(game, settings).ok()?;
    Some(
        listings.quick_matches(game).find(|listing| suits_match(listing, &options, seeker))?.number,
    )
}

fn match_options(game: GameKind, settings: &[Setting]) -> Result<Options, Refusal> {
    parse_options(game, &game.bounded(settings), &table_options::for_matching(game))
}

fn suits(listing: &Listing, request: &SeekRequest) -> bool {
    listing.game == request.game
        && table_options::turn_seconds(&listing.options)
            .is_none_or(|seconds| seconds >= request.least_turn_seconds)
}

/// Nobody is sent back to where they were kicked from, or seated with someone when either ignores the other.
fn suits_match(listing: &Listing, wanted: &Options, seeker: &Seeker) -> bool {
    let (people, id) = (&listing.people, seeker.asker.player);
    table_options::play_alike(listing.game, &listing.options, wanted)
        && !people.barred.contains(&id)
        && !people.ignored.contains(&id)
        && !people.seated.iter().any(|seated| seeker.person.ignored.contains(seated))
}

/// The table for a bare `join` or `queue`.
pub fn pick(
    seeker: &Seeker,
    arrival: Arrival,
    announced: Option<TableNumber>,
    listings: &Listings,
) -> Result<TableNumber, Refusal> {
    let (id, here) = (seeker.asker.player, seeker.here.as_ref().map(|listing| listing.number));
    let watched = here.filter(|_| seeker.watching);
    let invited = listings.invitation(id);
    if arrival == Arrival::Queue {
        return watched.or(invited).or(here).ok_or(Refusal::BadArgument(Verb::Queue));
    }
    let announced = announced.filter(|&number| listings.is_open(number));
    let welcomes = |&number: &TableNumber| {
        Some(number) != here
            && listings.get(number).is_some_and(|it| !it.people.barred.contains(&id))
    };
    let other = || announced.into_iter().chain(listings.open()).find(welcomes);
    invited
        .or(watched)
        .or_else(other)
        .ok_or(here.map_or(Refusal::NoOpenTable, Refusal::AlreadyThere))
}

fn enter(
    number: TableNumber,
    typed: &[Setting],
    arrival: Arrival,
    listings: &Listings,
) -> Result<Choice, Refusal> {
    let listing = listings.get(number).ok_or(Refusal::NoSuchTable)?;
    let options = parse_options(listing.game, typed, &table_options::for_entering(listing.game))?;
    Ok(Choice::Enter { table: listing.clone(), arrival, options })
}

fn open(
    number: Option<TableNumber>,
    game: GameKind,
    typed: &[Setting],
    opening: Opening,
) -> Result<Choice, Refusal> {
    let options = parse_options(game, typed, &table_options::for_table(game))?;
    let asks_for_seats = options.given(table_options::seats(game)).is_some();
    table_options::check_size(game, &options, asks_for_seats).map_err(Refusal::LineupFixesSeats)?;
    let (character, cast) =
        (table_options::own_character(game, &options), table_options::cast(game, &options));
    if character.zip(cast).is_some_and(|(character, cast)| !cast.contains(&character)) {
        return Err(Refusal::CharacterIsTaken);
    }
    Ok(Choice::Open { number, game, options, opening })
}

fn parse_options(
    game: GameKind,
    typed: &[Setting],
    valid: &[&'static OptionSpec],
) -> Result<Options, Refusal> {
    Options::parse(typed, valid).map_err(|bad| Refusal::of_option(bad, game))
}
